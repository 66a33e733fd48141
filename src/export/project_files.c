#include "export/project_files.h"

#include "export/credits.h"
#include "export/godot/import_settings.h"
#include "export/godot/looks.h"
#include "export/godot/materials.h"

const char *const ENTRY_KEYS_FOR_PROJECT[] = {"style", "source", "godot_import_script", NULL};

static void add_look(Arena *arena, const Project *project, const Style *style, Export *export)
{
    if (!style) return;
    json_object_set_new(json_object_at(export->entry, "looks"), style->name,
                        json_text(godot_export_look(arena, project, style, export)));
    godot_export_shaders(arena, project, style, export);
}

static void add_looks(Arena *arena, Findings *findings, const Project *project, json_t *models, Export *export)
{
    NameTable styles = {0};
    for (int i = 0; i < project->looks.count; i++)
        name_table_add(arena, &styles, project->looks.items[i]);
    int asked_for = styles.names.count;
    const char *name;
    json_t *entry;
    json_object_foreach (models, name, entry) {
        const char *style = json_string_value(json_object_get(entry, "style"));
        if (style && name_is_plain(style)) name_table_add(arena, &styles, style);
    }
    Findings reported = {.arena = arena}; // by the models that use the style
    for (int i = 0; i < styles.names.count; i++)
        add_look(arena, project,
                 style_load(arena, i < asked_for ? findings : &reported, project, styles.names.items[i],
                            source_of(project->source, "looks")),
                 export);
}

static bool any_has(json_t *models, const char *key)
{
    const char *name;
    json_t *entry;
    json_object_foreach (models, name, entry) {
        if (json_object_get(entry, key)) return true;
    }
    return false;
}

Export export_project(Arena *arena, Findings *findings, const Project *project, json_t *models)
{
    Export export = {.entry = json_object()};
    const char *credits = credits_text(arena, models);
    if (credits) LIST_PUSH(arena, export.files, {"CREDITS.md", str_bytes(credits)});
    if (project->exports_godot) add_looks(arena, findings, project, models, &export);
    if (project->godot_root && any_has(models, "godot_import_script"))
        godot_export_import_script(arena, project, &export);
    return export;
}

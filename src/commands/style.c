#include "notation/style.h"
#include "base/embedded.h"
#include "base/files.h"
#include "commands/editing.h"
#include "notation/json_schema.h"

static void list(Call *call)
{
    Arena *arena = call->arena;
    const Project *project = call_project_or_defaults(call, (StrList){0});
    if (!project) return;
    StrList names = style_names(arena, project);
    for (int i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        Findings faults = {.arena = arena};
        const Style *style = style_load(arena, &faults, project, name, (Location){0});
        const char *description = style ? style->description : "broken: `kiln style show` says why";
        bool is_own = !style || style->path;
        json_push(json_array_at(call->data, "styles"), json_pack("{sosbso}", "name", json_text(name), "project", is_own,
                                                                 "description", json_text(description)));
        buffer_print(&call->text, "%c %-16s %-9s %s\n", str_equal(name, project->default_style) ? '*' : ' ',
                     printable(arena, name), is_own ? "project" : "built in", printable(arena, description));
    }
    call_set(call, "default", json_text(project->default_style));
}

static json_t *style_json(const Call *call, const Style *style)
{
    json_t *shape = schema_values(call->arena, schema_key(&STYLE_SCHEMA, "shape")->schema, &style->shape);
    json_t *look = schema_values(call->arena, schema_key(&STYLE_SCHEMA, "look")->schema, &style->look);
    json_t *shown = json_pack("{soso}", "name", json_text(style->name), "description", json_text(style->description));
    json_object_update_new(shown, shape);
    for (int i = 0; i < style->budgets.count; i++)
        json_object_set_new(json_object_at(shown, "budgets"), style->budgets.items[i].source.name,
                            json_integer(style->budgets.items[i].triangles));
    json_object_at(shown, "budgets");
    for (int i = 0; i < style->presets.count; i++)
        json_push(json_array_at(shown, "materials"), json_text(style->presets.items[i].source.name));
    json_object_update_new(shown, json_pack("{sOsOsoso}", "shader", json_object_get(look, "shader"), "outline",
                                            json_object_get(look, "outline"), "notes", json_text(style->notes), "path",
                                            json_text(style->path ? call_path(call, style->path) : NULL)));
    json_decref(look);
    return shown;
}

static void show(Call *call)
{
    Arena *arena = call->arena;
    const Project *project = call_project_or_defaults(call, (StrList){0});
    const char *name = project ? call_text(call, "name", project->default_style) : NULL;
    if (!name || !call_expect_name(call, name)) return;
    const Style *style = style_load(arena, &call->findings, project, name, (Location){0});
    if (!style) return;

    json_t *shown = style_json(call, style), *value;
    const char *key;
    call_set(call, "style", shown);
    json_object_foreach (shown, key, value) {
        if (json_is_null(value) || str_equal(key, "notes")) continue;
        const char *text =
            json_is_string(value) ? json_string_value(value) : json_print(arena, value, JSON_DECIMAL_DIGITS);
        buffer_print(&call->text, "%-16s %s\n", key, printable(arena, str_replace(arena, text, "\"", "")));
    }
    StrList notes = str_split(arena, style->notes, '\n');
    for (int i = 0; i < notes.count; i++)
        buffer_print(&call->text, "%s%s\n", i ? "" : "\n", printable(arena, notes.items[i]));
}

static void create(Call *call)
{
    Arena *arena = call->arena;
    const Project *project = call_project_or_defaults(call, (StrList){0});
    const char *name = call_text(call, "name", ""), *base = call_text(call, "extends", "soft_toy");
    if (!project || !call_expect_name(call, name) || !call_expect_name(call, base)) return;
    const char *path = project_path(arena, project, str_format(arena, "styles/%s.style.toml", name));
    if (file_exists(path)) call_fail(call, "choose another name", "%s exists already", call_path(call, path));
    if (!style_load(arena, &call->findings, project, base, (Location){0}) || call->findings.errors_met) return;

    const char *text =
        str_format(arena, "description = %s\nextends = \"%s\"\n%s",
                   quoted_text(arena, call_text(call, "description", "")), base, embedded_text("data/new/style.toml"));
    if (!call_write(call, path, str_bytes(text))) return;
    folder_create(project_path(arena, project, str_format(arena, "styles/%s/inspiration", name)));
    call_set(call, "style", json_text(call_path(call, path)));
    buffer_print(&call->text, "Wrote %s\nTo use it for every model: kiln config set default_style %s\n",
                 call_path(call, path), name);
}

static void bump(Call *call)
{
    Arena *arena = call->arena;
    const Project *project = call_project(call);
    if (!project) return;
    int version = project->style_version + 1;
    const char *path = project_path(arena, project, "kiln.toml");
    Bytes text = call_with_key(call, path, call_read(call, path), "style_version", str_format(arena, "%d", version));
    const char *entry =
        str_format(arena, "- v%d (%s): %s", version, todays_date(arena), call_text(call, "message", ""));
    if (!text.data || !call_append_line(call, project_path(arena, project, "STYLE.md"), entry) ||
        !call_rewrite(call, path, text))
        return;
    call_set(call, "style_version", json_integer(version));
    buffer_print(&call->text, "The style is at version %d; `kiln status` lists the models to review\n", version);
}

static const Argument LIST_ARGUMENTS[] = {{0}};

static const Argument SHOW_ARGUMENTS[] = {
    {"name", ARGUMENT_TEXT, "the style (default: the project's)", .value_name = "STYLE", .positional = true},
    {0},
};

static const Argument NEW_ARGUMENTS[] = {
    {"name", ARGUMENT_TEXT, "the new style's name", .positional = true, .required = true},
    {"extends", ARGUMENT_TEXT, "the style that it starts from (default: soft_toy)", .value_name = "STYLE"},
    {"description", ARGUMENT_TEXT, "one line about it", .value_name = "TEXT"},
    {0},
};

static const Argument BUMP_ARGUMENTS[] = {
    {"message", ARGUMENT_TEXT, "what changed, for STYLE.md", .value_name = "TEXT", .required = true, .letter = 'm'},
    {0},
};

const Command STYLE_LIST_COMMAND = {"style list", "List the styles", LIST_ARGUMENTS, list};
const Command STYLE_SHOW_COMMAND = {"style show", "Show a style's budgets, materials and notes", SHOW_ARGUMENTS, show};
const Command STYLE_NEW_COMMAND = {"style new", "Start a style of the project's own", NEW_ARGUMENTS, create};
const Command STYLE_BUMP_COMMAND = {"style bump", "Record a change of look, so that models come up for review",
                                    BUMP_ARGUMENTS, bump};

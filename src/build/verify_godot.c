#include "build/verify_godot.h"

#include "base/files.h"
#include "external/godot.h"
#include "notation/model.h"

// For each attachment, the file of the character that it was made around.
static json_t *find_characters(Arena *arena, const Project *project, json_t *entries)
{
    json_t *characters = json_object(), *entry;
    const char *name;
    json_object_foreach (entries, name, entry) {
        if (!json_object_get(entry, "attach")) continue;
        Findings reported = {.arena = arena}; // by the build
        const Model *model = model_load(arena, &reported, project, project_model_path(arena, project, name));
        if (model && model->fit_to.file)
            json_object_set_new(characters, name, json_text(project_path(arena, project, model->fit_to.file)));
    }
    return characters;
}

static bool add_output(GodotProject *copy, const Project *project, json_t *job, GodotVerdict *verdict)
{
    Arena *arena = copy->arena;
    const char *folder = project_path(arena, project, project->output_dir);
    json_t *manifest = json_load_file(path_join(arena, folder, "manifest.json"), 0, NULL);
    json_t *entries = json_object_get(manifest, "models");
    verdict->models += (int)json_object_size(entries);
    json_push(job, json_pack("{soso}", "res", json_text(project->output_res), "characters",
                             find_characters(arena, project, entries)));
    json_decref(manifest);
    return godot_project_copy_output(copy, folder, project->output_res);
}

GodotVerdict verify_godot(Arena *arena, Findings *findings, const Project *const *projects, int count)
{
    GodotVerdict verdict = {.log = ""};
    GodotProject copy;
    if (!projects[0]->godot_root) {
        source_report(findings, RULE_E000, projects[0]->source, "output_dir",
                      "set it to a folder in your game, and add \"godot\" to `export`",
                      "there is nothing to verify in Godot: the output is not inside a Godot project");
        return verdict;
    }
    if (!godot_project_open(&copy, arena, findings, projects[0]->godot_root)) return verdict;
    json_t *job = json_array();
    bool copied = true;
    for (int i = 0; i < count; i++)
        copied &= add_output(&copy, projects[i], job, &verdict);
    if (copied && godot_project_add_tool(&copy, "verify", job)) {
        bool imported = godot_project_import(&copy);
        verdict.ok = godot_project_run(&copy, "verify", false) && imported; // the checks name the models at fault
    }
    verdict.log = buffer_text(&copy.log);
    json_decref(job);
    godot_project_close(&copy);
    return verdict;
}

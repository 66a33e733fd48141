#include "build/build.h"

#include "export/godot/folder.h"

#include "build/needs.h"

typedef struct Build {
    const char *folder;
    ModelOutput *outputs;
    Arena *arenas; // one per model, for what outlives its job
} Build;

static bool check_exports(Arena *arena, Findings *findings, const Project *project)
{
    static const char *const KNOWN[] = {"glb", "godot", NULL};
    bool ok = project->exports.count > 0 || !source_has(project->source, "export");
    if (!ok) source_report(findings, RULE_E000, project->source, "export", "write [\"glb\"]", "the list is empty");
    for (int i = 0; i < project->exports.count; i++) {
        const char *name = project->exports.items[i];
        if (str_list_find(str_list_of(KNOWN), name) >= 0) continue;
        source_report(findings, RULE_E000, project->source, "export",
                      names_advice(arena, str_list_of(KNOWN), name, NULL), "this version of Kiln has no export '%s'",
                      name);
        ok = false;
    }
    return ok && godot_check_output_folder(arena, findings, project);
}

static void write_model(void *context, int index, Arena *arena, Findings *findings, Compiled compiled)
{
    const Build *build = context;
    ModelOutput *output = &build->outputs[index];
    if (compiled.model && compiled.model->is_template) output->state = OUTPUT_NONE;
    if (!compiled.asset) return;
    Export export = export_model(arena, compiled.model, compiled.asset);
    output->entry = export.entry;
    if (output_write(&build->arenas[index], findings, build->folder, &export, output)) output->state = OUTPUT_WRITTEN;
}

BuildReport build_models(Arena *arena, Findings *findings, const Project *project, StrList paths, BuildOptions options)
{
    BuildReport report = {.output_dir = project_path(arena, project, project->output_dir)};
    if (!check_exports(arena, findings, project) || !output_is_ours(arena, findings, report.output_dir)) return report;

    if (!options.whole_project) paths = paths_with_needs(arena, project, paths);
    Build build = {report.output_dir, ARENA_ARRAY(arena, ModelOutput, paths.count),
                   ARENA_ARRAY(arena, Arena, paths.count)};
    for (int i = 0; i < paths.count; i++)
        build.outputs[i].name = model_name_of(arena, paths.items[i]);
    compile_models(findings, project, paths, (CompileOptions){.workers = options.workers}, write_model, &build);

    for (int i = 0; i < paths.count; i++) {
        const ModelOutput *output = &build.outputs[i];
        arena_adopt(arena, &build.arenas[i]);
        if (output->state == OUTPUT_WRITTEN)
            LIST_PUSH(arena, report.models,
                      {output->name, (int)json_integer_value(json_object_get(output->entry, "triangles"))});
    }
    report.changes = output_commit(arena, findings, project, build.outputs, paths.count, options.whole_project);
    return report;
}

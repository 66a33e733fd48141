#include "build/compile.h"

#include "base/files.h"
#include "build/geometry_cache.h"
#include "build/needs.h"
#include "check/lint.h"
#include "check/lint_rig.h"
#include "check/lint_scenery.h"
#include "compile/animation/sharing.h"
#include "compile/dress.h"
#include "compile/place/instances.h"
#include "compile/place/place.h"
#include "compile/rig/attachment.h"
#include "compile/scenery.h"
#include "notation/scenery.h"

static const Asset *mesh_and_dress(Arena *arena, Findings *findings, Compiled compiled, InputList loaded,
                                   CompileOptions options)
{
    const Model *model = compiled.model;
    Geometry geometry = {0};
    bool has_own_mesh = !box_is_empty(model->box) || model->import.file;
    if (has_own_mesh && !geometry_through_cache(arena, findings, model, loaded, options, &geometry)) return NULL;
    if (model->instances.count) instances_widen(arena, &compiled, &geometry);
    compiled.asset = geometry_dress(arena, findings, model, &geometry);
    if (compiled.asset && model->animation_library) {
        lint_shared_joints(findings, model, compiled_need(&compiled, model->animation_library)->model);
        compiled.asset = asset_with_shared_clips(arena, findings, &compiled);
    }
    if (compiled.asset) lint_geometry(findings, model, compiled.asset);
    return compiled.asset && model->instances.count ? asset_with_instances(arena, findings, &compiled) : compiled.asset;
}

static const Asset *make_scenery(Arena *arena, Findings *findings, const Compiled *compiled, InputList loaded,
                                 CompileOptions options)
{
    bool is_terrain = model_is_terrain(compiled->model);
    if (!is_terrain && options.meshed && !options.is_need) *options.meshed = true;
    const Asset *asset = is_terrain ? terrain_through_cache(arena, findings, compiled, loaded, options)
                                    : scenery_build(arena, findings, compiled, options.workers.pool);
    if (asset) lint_scenery(findings, compiled->model, asset);
    return asset;
}

Compiled compile_model(Arena *arena, Findings *findings, const Project *project, const char *path,
                       CompileOptions options)
{
    int errors = findings->errors_met;
    options.workers.progress.subject = model_name_of(arena, path);
    progress_stage(options.workers.progress, "read");
    InputLog log = {0};
    inputs_begin(&log);
    Model *model = model_load_varied(arena, findings, project, path, options.variation);
    bool is_placed =
        model && (model->is_template || (parts_settle(arena, findings, model) &&
                                         (options.text_only || attachment_read_character(arena, findings, model))));
    Compiled compiled = {.model = is_placed ? model : NULL};
    InputList loaded = cache_end_inputs(arena, &log, project);
    if (compiled.model) lint_text(findings, compiled.model);
    bool is_ready = compiled.model && !compiled.model->is_template &&
                    compile_needs(arena, findings, &compiled, options) && lint_needs(findings, &compiled) &&
                    instances_check(findings, &compiled);
    if (is_ready && !options.text_only && model_is_scenery(compiled.model)) {
        progress_stage(options.workers.progress, "scenery");
        compiled.asset = make_scenery(arena, findings, &compiled, loaded, options);
    } else if (is_ready && !options.text_only) {
        compiled.asset = mesh_and_dress(arena, findings, compiled, loaded, options);
        if (findings->errors_met > errors) compiled.asset = NULL;
    }
    if (compiled.asset && model_has_effect(compiled.model) && !options.is_need)
        compiled.asset = scenery_add_effect(arena, &compiled, options.workers.pool);
    progress_stage(options.workers.progress, NULL);
    return compiled;
}

typedef struct ModelJob {
    Arena arena;
    Findings findings;
} ModelJob;

typedef struct Batch {
    const Project *project;
    StrList paths;
    CompileOptions options;
    CompiledFunction *done;
    void *context;
    ModelJob *jobs;
} Batch;

static void compile_one(void *context, int index)
{
    const Batch *batch = context;
    ModelJob *job = &batch->jobs[index];
    job->findings.arena = &job->arena;
    Arena arena = {0};
    Compiled compiled =
        compile_model(&arena, &job->findings, batch->project, batch->paths.items[index], batch->options);
    if (batch->done) batch->done(batch->context, index, &arena, &job->findings, compiled);
    arena_release(&arena);
}

void compile_models(Findings *findings, const Project *project, StrList paths, CompileOptions options,
                    CompiledFunction *done, void *context)
{
    Batch batch = {project, paths, options, done, context, ARENA_ARRAY(findings->arena, ModelJob, paths.count)};
    jobs_run(options.workers.pool, paths.count, compile_one, &batch);
    for (ModelJob *job = batch.jobs; job < batch.jobs + paths.count; job++) {
        findings_merge(findings, &job->findings);
        arena_release(&job->arena);
    }
}

StrList find_models(Arena *arena, Findings *findings, const Project *project, const char *folder, StrList arguments)
{
    StrList names = arguments.count ? arguments : project_model_names(arena, project);
    NameTable paths = {0};
    for (int i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        bool is_path = arguments.count && str_ends_with(name, ".yaml");
        const char *path =
            is_path ? path_absolute(arena, path_join(arena, folder, name)) : project_model_path(arena, project, name);
        if (!arguments.count || file_exists(path)) {
            name_table_add(arena, &paths, path);
            continue;
        }
        const char *fix = names_advice(arena, project_model_names(arena, project), model_name_of(arena, name),
                                       "make it with `kiln new model`");
        findings_report(findings, RULE_E000, (Location){0}, fix, "there is no model '%s'", name);
    }
    return paths.names;
}

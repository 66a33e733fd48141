#include "build/needs.h"

#include "base/files.h"

enum { DEEPEST_CHAIN = 32 };

// A model that is waiting for its needs.
struct NeedChain {
    const char *name;
    const NeedChain *waiting; // the one that needs it, if any
};

typedef struct NeedJob {
    const ModelNeed *need;
    Arena arena;
    Findings findings;
    Compiled compiled;
} NeedJob;

typedef struct NeedBatch {
    const Model *model;
    CompileOptions options;
    NeedChain chain;
    LIST(NeedJob) jobs;
} NeedBatch;

static bool check_chain(Arena *arena, Findings *findings, const ModelNeed *need, const NeedChain *chain)
{
    const char *route = need->name;
    for (int depth = 1; chain; chain = chain->waiting, depth++) {
        route = str_format(arena, "%s -> %s", chain->name, route);
        if (str_equal(chain->name, need->name)) {
            source_report(findings, need->rule, need->source, need->key, "name another model",
                          "models cannot be built from each other: %s", route);
            return false;
        }
        if (depth == DEEPEST_CHAIN) {
            source_report(findings, need->rule, need->source, need->key, "nest them less deeply",
                          "over %d models are built one from the next", DEEPEST_CHAIN);
            return false;
        }
    }
    return true;
}

static bool check_exists(Arena *arena, Findings *findings, const Project *project, const ModelNeed *need)
{
    if (file_exists(project_model_path(arena, project, need->name))) return true;
    source_report(findings, need->rule, need->source, need->key,
                  names_advice(arena, project_model_names(arena, project), need->name, "make it with `kiln new model`"),
                  "there is no model '%s'", need->name);
    return false;
}

static const char *label_of(const ModelNeed *need)
{
    return need->placed ? need->placed->label : need->name;
}

static void compile_need(void *context, int index)
{
    const NeedBatch *batch = context;
    NeedJob *job = &batch->jobs.items[index];
    CompileOptions options = batch->options;
    const Model *model = batch->model;
    options.is_need = true;
    options.variation = (Variation){.without_maps = options.variation.without_maps};
    if (job->need->placed)
        options.variation =
            (Variation){job->need->placed->params, model->lods, model->budget, options.variation.without_maps};
    options.chain = job->need->is_emitted ? NULL : &batch->chain;
    options.workers.progress = (Progress){0}; // the same model may be under way in its own right
    job->findings.arena = &job->arena;
    job->compiled = compile_model(&job->arena, &job->findings, model->project,
                                  project_model_path(&job->arena, model->project, job->need->name), options);
    job->compiled.label = label_of(job->need);
}

static bool check_result(Findings *findings, const NeedJob *job)
{
    const ModelNeed *need = job->need;
    for (int i = 0; i < job->findings.list.count; i++)
        if (rule_is_error(job->findings.list.items[i].rule)) findings_add(findings, job->findings.list.items[i]);
    if (job->findings.errors_met)
        source_report(findings, need->rule, need->source, need->key, "mend that model first", "'%s' has errors",
                      need->name);
    else if (job->compiled.model->is_template)
        source_report(findings, need->rule, need->source, need->key, "name a model that extends it",
                      "'%s' is a template, which is never built", need->name);
    return !job->findings.errors_met && !job->compiled.model->is_template;
}

bool compile_needs(Arena *arena, Findings *findings, Compiled *compiled, CompileOptions options)
{
    const Model *model = compiled->model;
    NeedBatch batch = {model, options, .chain = {model->name, options.chain}};
    NameTable names = {0};
    bool ok = true;
    EACH_ITEM (need, model->needs) {
        if (need->is_emitted && options.is_need) continue;
        if (!check_exists(arena, findings, model->project, need) ||
            (!need->is_emitted && !check_chain(arena, findings, need, &batch.chain)))
            ok = false;
        else if (name_table_add(arena, &names, label_of(need)) == batch.jobs.count)
            LIST_PUSH(arena, batch.jobs, {.need = need});
    }
    jobs_run(options.workers.pool, batch.jobs.count, compile_need, &batch);
    EACH_ITEM (job, batch.jobs) {
        if (check_result(findings, job))
            LIST_PUSH(arena, compiled->needs, job->compiled);
        else
            ok = false;
        arena_adopt(arena, &job->arena);
    }
    return ok;
}

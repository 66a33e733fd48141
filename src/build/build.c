#include "build/build.h"

#include <pthread.h>

#include "base/files.h"
#include "build/keys.h"
#include "build/resources.h"
#include "export/godot/folder.h"
#include "notation/lock.h"

typedef struct Build {
    Arena *arena; // for what outlives a job; under `lock` while jobs run
    pthread_mutex_t lock;
    const Project *project;
    BuildOptions options;
    Digest program, settings;
    Output output;
    TaskList tasks;
    NameTable paths; // numbered as the tasks are
    int first;       // of the tasks now running
} Build;

static bool check_exports(Arena *arena, Findings *findings, const Project *project)
{
    static const char *const KNOWN[] = {"glb", "godot", "kmdl", "vault", "aircraft", NULL};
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

// NULL when the last build's work still stands.
static const char *why_stale(Arena *arena, const Build *build, const Task *task, Step *last)
{
    if (build->options.force) return "--force";
    if (!last) return "no earlier build of it is on record";
    if (!digest_equal(last->program, build->program)) return "Kiln's version changed";
    if (!digest_equal(last->settings, build->settings)) return "kiln.toml changed";
    const char *reason = first_changed_input(arena, last->inputs, build->project->root);
    if (!reason) reason = first_changed_output(arena, last, build->output.folder);
    if (reason || !task->model) return reason;
    Bytes entry = manifest_entry_of(&build->output.manifest, task->model);
    bool is_listed = digest_equal(last->entry, entry.size ? digest_of(entry) : (Digest){0});
    return is_listed ? NULL : "its entry in " MANIFEST_NAME " is missing or was changed";
}

static Export make_model(Arena *arena, Findings *findings, const Build *build, Task *task)
{
    InputLog log = {0};
    inputs_begin(&log);
    CompileOptions options = {build->options.workers, .force = build->options.force, .meshed = &task->meshed};
    Compiled compiled = compile_model(arena, findings, build->project, task->path, options);
    InputList sources = cache_end_inputs(arena, &log, build->project);
    for (int i = 0; compiled.model && i < compiled.model->needs.count; i++)
        LIST_PUSH(arena, task->step.needs, compiled.model->needs.items[i].name);
    if (!compiled.asset) return (Export){0};

    Export export = export_model(arena, &compiled);
    if (exports_resources(build->project)) export_model_resources(arena, compiled.asset, sources, &export);
    task->entry = manifest_print_entry(arena, export.entry);
    task->step.entry = digest_of(task->entry);
    task->step.triangles = (int)json_integer_value(json_object_get(export.entry, "triangles"));
    json_decref(export.entry);
    export.entry = NULL;
    return export;
}

// A sidecar is read and then written. As an input it would always be out of date, and as an output it is watched
// anyway.
static void drop_own_outputs(Arena *arena, const Build *build, Step *step)
{
    const char *folder = path_relative(arena, build->output.folder, build->project->root);
    NameTable outputs = {0};
    for (int i = 0; i < step->files.count; i++)
        name_table_add(arena, &outputs,
                       str_equal(folder, ".") ? step->files.items[i].path
                                              : path_join(arena, folder, step->files.items[i].path));
    int kept = 0;
    for (int i = 0; i < step->inputs.count; i++)
        if (name_table_find(&outputs, step->inputs.items[i].path) < 0)
            step->inputs.items[kept++] = step->inputs.items[i];
    step->inputs.count = kept;
}

static void make(Arena *arena, const Build *build, Task *task)
{
    Findings findings = {.arena = arena};
    InputLog log = {0};
    inputs_begin(&log);
    Export export = task->model ? make_model(arena, &findings, build, task)
                                : export_loose_texture(arena, &findings, build->project, task->path);
    task->step.inputs = cache_end_inputs(arena, &log, build->project);
    bool made = !findings.errors_met && output_stage(arena, &findings, &build->output, &export, &task->step);
    task->state = made ? TASK_MADE : TASK_FAILED;
    drop_own_outputs(arena, build, &task->step);
    step_keep_findings(arena, &task->step, &findings, build->project->root);
}

static void run_task(void *context, int index)
{
    Build *build = context;
    Task *task = &build->tasks.items[build->first + index];
    Arena scratch = {0};
    const char *source = path_relative(&scratch, task->path, build->project->root);
    Step *last = ledger_find(&build->output.ledger, source);
    const char *reason = why_stale(&scratch, build, task, last);
    if (reason) {
        task->state = TASK_STALE;
        task->step = (Step){source, build->program, .settings = build->settings};
        if (!build->options.dry_run)
            make(&scratch, build, task);
        else if (last)
            task->step.needs = last->needs;
        pthread_mutex_lock(&build->lock);
        task->reason = str_copy(build->arena, reason);
        task->step = step_copy(build->arena, &task->step);
        task->entry.data = ARENA_COPY(build->arena, task->entry.data, task->entry.size);
        pthread_mutex_unlock(&build->lock);
    } else {
        task->state = TASK_CURRENT;
        task->step = *last;
        if (task->model) task->entry = manifest_entry_of(&build->output.manifest, task->model);
    }
    arena_release(&scratch);
}

static void add_task(Build *build, const char *path, bool is_model)
{
    if (name_table_add(build->arena, &build->paths, path) == build->tasks.count)
        LIST_PUSH(build->arena, build->tasks, {path, .model = is_model ? model_name_of(build->arena, path) : NULL});
}

static void add_dependents(Build *build)
{
    const Ledger *ledger = &build->output.ledger;
    for (int t = 0; t < build->tasks.count; t++) {
        EACH_ITEM (step, ledger->steps) {
            if (str_list_find(step->needs, build->tasks.items[t].model) < 0) continue;
            const char *path = project_path(build->arena, build->project, step->source);
            if (file_exists(path)) add_task(build, path, true);
        }
    }
}

// Each round runs the models that the last round turned out to need.
static void run_tasks(Build *build)
{
    while (build->first < build->tasks.count) {
        int end = build->tasks.count;
        jobs_run(build->options.workers.pool, end - build->first, run_task, build);
        for (; build->first < end; build->first++) {
            StrList needs = build->tasks.items[build->first].step.needs;
            for (int i = 0; !build->options.whole_project && i < needs.count; i++) {
                const char *path = project_model_path(build->arena, build->project, needs.items[i]);
                if (file_exists(path)) add_task(build, path, true);
            }
        }
    }
}

BuildReport build_models(Arena *arena, Findings *findings, const Project *project, StrList paths, BuildOptions options)
{
    BuildReport report = {.output_dir = project_path(arena, project, project->output_dir)};
    Build build = {arena,         PTHREAD_MUTEX_INITIALIZER,        project, options,
                   program_key(), .settings = settings_key(project)};
    if (!check_exports(arena, findings, project) || !lock_check(findings, project) ||
        !output_open(arena, findings, project, &build.output))
        return report;

    StrList textures =
        options.whole_project && exports_resources(project) ? find_textures(arena, findings, project) : (StrList){0};
    for (int i = 0; i < paths.count; i++)
        add_task(&build, paths.items[i], true);
    if (options.with_dependents) add_dependents(&build);
    for (int i = 0; i < textures.count; i++)
        add_task(&build, textures.items[i], false);
    run_tasks(&build);
    for (int i = 0; i < build.tasks.count; i++)
        step_replay_findings(findings, &build.tasks.items[i].step, project->root);

    report.tasks = build.tasks;
    if (!options.dry_run)
        report.changes = output_commit(arena, findings, &build.output, build.tasks,
                                       (CommitOptions){options.workers.pool, options.whole_project});
    else if (options.whole_project)
        report.changes.removed = output_orphans(arena, &build.output, build.tasks);
    return report;
}

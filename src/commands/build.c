#include "commands/build.h"

#include "base/files.h"
#include "base/system.h"
#include "build/depfile.h"
#include "build/verify_godot.h"

enum { MOST_JOBS = 256 };

static const char *task_name(const Task *task)
{
    return task->model ? task->model : task->step.source;
}

// The models that were rebuilt, or in a dry run would be, and why.
static void describe_tasks(Call *call, TaskList tasks, bool explains)
{
    json_t *models = json_array(), *rebuilt = json_array();
    EACH_ITEM (task, tasks) {
        if (task_has_model(task)) json_push(models, json_text(task->model));
        if (task->state != TASK_STALE && (task->state != TASK_MADE || !task->step.files.count)) continue;
        json_t *entry = json_pack("{soso}", "name", json_text(task_name(task)), "reason", json_text(task->reason));
        json_push(rebuilt, entry);
        buffer_print(&call->text, "  %-24s", task_name(task));
        if (task_has_model(task)) {
            json_object_set_new(entry, "meshed", json_boolean(task->meshed));
            if (task->step.triangles) buffer_print(&call->text, " %7d triangles", task->step.triangles);
        }
        if (explains)
            buffer_print(&call->text, "  %s%s", task->reason,
                         task_has_model(task) && !task->meshed ? "; its mesh was in the cache" : "");
        buffer_print(&call->text, "\n");
    }
    call_set(call, "models", models);
    call_set(call, "rebuilt", rebuilt);
}

static void describe(Call *call, const BuildReport *report, bool dry_run)
{
    const OutputChanges *changes = &report->changes;
    describe_tasks(call, report->tasks, dry_run || call_flag(call, "explain"));
    call->lists_findings = true;
    call_set(call, "output_dir", json_text(call_path(call, report->output_dir)));
    call_set(call, "written", call_paths(call, changes->written));
    call_set(call, "unchanged", json_integer(changes->unchanged));
    call_set(call, "removed", call_paths(call, changes->removed));

    int built = 0, current = 0, stale = 0;
    EACH_ITEM (task, report->tasks) {
        built += task_has_model(task);
        current += task_has_model(task) && task->state == TASK_CURRENT;
        stale += task->state == TASK_STALE;
    }
    if (dry_run) {
        call_set(call, "dry_run", json_true());
        buffer_print(&call->text, "Would rebuild %d and remove %s; %s up to date\n", stale,
                     counted(call->arena, changes->removed.count, "file"), counted(call->arena, current, "model"));
        return;
    }
    buffer_print(
        &call->text, "Built %s%s into %s: %s written, %d unchanged, %d removed\n", counted(call->arena, built, "model"),
        current ? str_format(call->arena, " (%d up to date)", current) : "", call_path(call, report->output_dir),
        counted(call->arena, changes->written.count, "file"), changes->unchanged, changes->removed.count);
}

static void verify(Call *call, const Project *project)
{
    Progress progress = call->workers.progress;
    progress.subject = "Godot";
    progress_stage(progress, "verify");
    GodotVerdict verdict = verify_godot(call->arena, &call->findings, &project, 1);
    progress_stage(progress, NULL);
    call_set(call, "godot", json_pack("{sbsi}", "ok", verdict.ok, "models", verdict.models));
    if (verdict.ok)
        buffer_print(&call->text, "Verified %s in Godot\n", counted(call->arena, verdict.models, "model"));
    else
        call_set(call, "godot_output", json_text(verdict.log));
}

BuildReport call_build(Call *call)
{
    double started = system_seconds(), jobs = call_number(call, "jobs", 1);
    if (jobs < 1 || jobs > MOST_JOBS || jobs != floor(jobs)) {
        call_fail(call, "write -j 4, say", "--jobs takes a whole number from 1 to %d", MOST_JOBS);
        return (BuildReport){0};
    }
    const Project *project = call_project(call);
    if (!project) return (BuildReport){0};
    StrList names = call_texts(call, "models"),
            paths = find_models(call->arena, &call->findings, project, call->folder, names);
    if (call->findings.errors_met) return (BuildReport){0};

    BuildOptions options = {call->workers, !names.count, call_flag(call, "force"), call_flag(call, "dry-run"),
                            .with_dependents = names.count && !call_flag(call, "no-dependents")};
    bool has_own_pool = json_object_get(call->arguments, "jobs");
    if (has_own_pool) options.workers.pool = job_pool_create((int)jobs);
    BuildReport report = build_models(call->arena, &call->findings, project, paths, options);
    if (has_own_pool) job_pool_destroy(options.workers.pool);

    const char *depfile = call_text(call, "depfile", NULL);
    if (depfile && !options.dry_run && !call->findings.errors_met)
        call_write(call, path_join(call->arena, call->folder, depfile),
                   depfile_of(call->arena, project, &report, names.count ? paths.count : 0, call->folder));
    describe(call, &report, options.dry_run);
    if (call_flag(call, "verify-godot") && !options.dry_run && !call->findings.errors_met) verify(call, project);
    call_set_cost(call, started);
    return report;
}

static void run(Call *call)
{
    call_build(call);
}

static const Argument ARGUMENTS[] = {
    BUILD_MODELS_ARGUMENT,
    BUILD_EXPLAIN_ARGUMENT,
    {"dry-run", ARGUMENT_FLAG, "list what would be rebuilt, and write nothing", .letter = 'n'},
    {"force", ARGUMENT_FLAG, .help = "rebuild everything, without the cache"},
    {"no-dependents", ARGUMENT_FLAG, .help = "leave the scenes that place the named models as they are"},
    BUILD_JOBS_ARGUMENT,
    {"depfile", ARGUMENT_TEXT, "write what the build read, for Make or Ninja", .value_name = "FILE"},
    {"verify-godot", ARGUMENT_FLAG, .help = "then check a copy of the output in real Godot"},
    {0},
};

const Command BUILD_COMMAND = {"build", "Write .glb files and manifest.json, for what has changed", ARGUMENTS, run};

// Builds again whenever anything that the last build read or looked for changes.
#include "commands/watch.h"

#include <errno.h>

#include "base/files.h"
#include "base/system.h"
#include "base/watcher.h"
#include "commands/build.h"

extern const Command PREVIEW_COMMAND;

static void add_preview(Call *call, const Task *task)
{
    json_t *arguments = json_pack("{so}", "model", json_string_nocheck(task->path));
    Call preview = command_run(call->arena, &PREVIEW_COMMAND, arguments, call->folder, call->workers);
    findings_merge(&call->findings, &preview.findings);
    buffer_print(&call->text, "%s", buffer_text(&preview.text));
    json_object_set_new(json_object_at(call->data, "previews"), task->model, preview.data);
    json_decref(arguments);
}

// What the round read, apart from its own output. Paths are from "/".
static InputList run_round(Call *call)
{
    InputLog log = {0};
    inputs_begin(&log);
    BuildReport report = call_build(call);
    InputList inputs = inputs_end(call->arena, &log, "/"), sources = {0};
    EACH_ITEM (task, report.tasks)
        if (call_flag(call, "preview") && task_has_model(task) && task->state == TASK_MADE) add_preview(call, task);

    const char *output = report.output_dir ? str_format(call->arena, "%s/", report.output_dir + 1) : NULL;
    // When the output folder holds the sources too, its changes only cause a round that finds nothing to do.
    bool holds_sources = !output || (report.tasks.count && str_starts_with(report.tasks.items[0].path + 1, output));
    EACH_ITEM (input, inputs)
        if (holds_sources || !str_starts_with(str_format(call->arena, "%s/", input->path), output))
            LIST_PUSH(call->arena, sources, *input);
    return sources;
}

bool watch_inputs(Call *call, Watcher *watcher, InputList inputs)
{
    EACH_ITEM (input, inputs) {
        const char *path = path_join(call->arena, "/", input->path);
        bool watched = watcher && watcher_add_file(watcher, path) &&
                       (input->kind != INPUT_LISTING || watcher_add_tree(watcher, path, (StrList){0}));
        if (watcher && (watched || errno != ENOSPC)) continue;
        call_fail(call, SYSTEM_WATCH_LIMIT_FIX, "the system will not watch any more files");
        return false;
    }
    return true;
}

bool watch_project(const json_t *arguments, const char *folder, Workers workers, WatchListener *listener, void *context)
{
    Watcher *watcher = watcher_create();
    bool can_watch = true, goes_on = true;
    for (bool is_first = true; can_watch && goes_on; is_first = false) {
        Arena arena = {0};
        Call call = call_begin(&arena, arguments, folder, workers);
        InputList inputs = run_round(&call);
        can_watch =
            watch_inputs(&call, watcher, inputs) && (!is_first || path_find_upwards(&arena, folder, "kiln.toml"));
        if (is_first && can_watch) buffer_print(&call.text, "Watching for changes; Ctrl-C stops.\n");
        findings_sort(&call.findings);
        goes_on = listener(context, &call);
        json_decref(call.data);
        // A file may have changed after it was read and before it was watched.
        bool is_stale = first_changed_input(&arena, inputs, "/");
        if (can_watch && goes_on) watcher_wait(&arena, watcher, is_stale ? 0 : -1);
        arena_release(&arena);
    }
    watcher_destroy(watcher);
    return can_watch;
}

// A front end that cannot stay gets one round.
static void run(Call *call)
{
    run_round(call);
}

static const Argument ARGUMENTS[] = {
    BUILD_MODELS_ARGUMENT,
    {"preview", ARGUMENT_FLAG, .help = "also draw the previews of what was rebuilt"},
    BUILD_EXPLAIN_ARGUMENT,
    BUILD_JOBS_ARGUMENT,
    {0},
};

const Command WATCH_COMMAND = {"watch", "Build, and build again at every change", ARGUMENTS, run};

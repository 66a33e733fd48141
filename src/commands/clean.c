#include <errno.h>

#include "base/files.h"
#include "build/output.h"
#include "commands/command.h"

// The project's own cache folder goes whole. One that KILN_CACHE names may hold other things, and serve other projects.
static void clean_caches(Call *call, const Project *project, bool dry_run)
{
    const char *own = project_path(call->arena, project, CACHE_FOLDER_NAME), *used = cache_folder(call->arena, project);
    StrList emptied = {0};
    if (!str_equal(own, used) && call_flag(call, "shared") && folder_exists(used)) {
        if (!dry_run) cache_empty(used);
        LIST_PUSH(call->arena, emptied, used);
    }
    if (folder_exists(own)) {
        if (dry_run || folder_remove(own))
            LIST_PUSH(call->arena, emptied, own);
        else
            call_fail(call, "check its permissions", "cannot delete %s: %s", call_path(call, own), strerror(errno));
    }
    for (int i = 0; i < emptied.count; i++)
        buffer_print(&call->text, "%s the cache %s\n", dry_run ? "Would empty" : "Emptied",
                     call_path(call, emptied.items[i]));
    call_set(call, "caches", call_paths(call, emptied));
}

static void run(Call *call)
{
    const Project *project = call_project(call);
    bool dry_run = call_flag(call, "dry-run");
    if (!project) return;
    StrList removed = {0};
    Output output;
    if (!call_flag(call, "cache") && output_open(call->arena, &call->findings, project, &output)) {
        removed = output_clean(call->arena, &call->findings, &output, dry_run);
        buffer_print(&call->text, "%s %s from %s\n", dry_run ? "Would remove" : "Removed",
                     counted(call->arena, removed.count, "file"), call_path(call, output.folder));
    }
    call_set(call, "removed", call_paths(call, removed));
    clean_caches(call, project, dry_run);
}

static const Argument ARGUMENTS[] = {
    {"cache", ARGUMENT_FLAG, .help = "only the cache; keep the output"},
    {"shared", ARGUMENT_FLAG, .help = "also empty the cache that KILN_CACHE names"},
    {"dry-run", ARGUMENT_FLAG, "say what would go, and delete nothing", .letter = 'n'},
    {0},
};

const Command CLEAN_COMMAND = {"clean", "Delete the built files and the cache", ARGUMENTS, run};

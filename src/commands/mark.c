#include "build/compile.h"
#include "commands/editing.h"

static Bytes marked_text(Call *call, const Project *project, const char *path)
{
    Bytes text = call_read(call, path);
    if (call_flag(call, "approved")) text = call_with_key(call, path, text, "status", "approved");
    if (call_flag(call, "draft")) text = call_with_key(call, path, text, "status", "draft");
    if (call_flag(call, "current"))
        text = call_with_key(call, path, text, "style_version", str_format(call->arena, "%d", project->style_version));
    return text;
}

static void run(Call *call)
{
    int statuses = call_flag(call, "approved") + call_flag(call, "draft");
    if (statuses == 2) call_fail(call, "choose one", "a model cannot be both approved and a draft");
    if (!statuses && !call_flag(call, "current"))
        call_fail(call, "add --approved, --draft or --current", "nothing says how to mark them");
    const Project *project = call_project(call);
    if (call->findings.errors_met) return;

    // Every edit is worked out first, so that one bad file leaves them all as they were.
    StrList paths = find_models(call->arena, &call->findings, project, call->folder, call_texts(call, "models"));
    Bytes *texts = ARENA_ARRAY(call->arena, Bytes, paths.count);
    for (int i = 0; i < paths.count; i++)
        texts[i] = marked_text(call, project, paths.items[i]);
    if (call->findings.errors_met) return;

    StrList names = {0};
    for (int i = 0; i < paths.count && call_rewrite(call, paths.items[i], texts[i]); i++)
        LIST_PUSH(call->arena, names, model_name_of(call->arena, paths.items[i]));
    call_set(call, "marked", json_texts(names));
    if (names.count)
        buffer_print(&call->text, "Marked %s\n", printable(call->arena, str_join(call->arena, names, ", ")));
}

static const Argument ARGUMENTS[] = {
    {"models", ARGUMENT_TEXTS, "names or .yaml files", .positional = true, .required = true},
    {"approved", ARGUMENT_FLAG, .help = "they are finished"},
    {"draft", ARGUMENT_FLAG, .help = "they need more work"},
    {"current", ARGUMENT_FLAG, .help = "they were reviewed under the project's style version"},
    {0},
};

const Command MARK_COMMAND = {"mark", "Mark models as approved, drafts or reviewed", ARGUMENTS, run};

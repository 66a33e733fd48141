#include "base/system.h"
#include "build/compile.h"
#include "commands/command.h"
#include "notation/lock.h"

static void run(Call *call)
{
    double started = system_seconds();
    StrList names = call_texts(call, "models");
    const Project *project = call_project_or_defaults(call, names);
    if (!project) return;
    bool fast = call_flag(call, "fast");
    StrList paths = find_models(call->arena, &call->findings, project, call->folder, names);
    lock_check(&call->findings, project);
    compile_models(&call->findings, project, paths, (CompileOptions){call->workers, .text_only = fast}, NULL, NULL);

    int errors = findings_error_count(&call->findings), warnings = call->findings.list.count - errors;
    call->lists_findings = true;
    call_set(call, "models", json_integer(paths.count));
    call_set(call, "errors", json_integer(errors));
    call_set(call, "warnings", json_integer(warnings));
    call_set(call, "geometry", json_boolean(!fast));
    call_set_cost(call, started);
    if (fast)
        buffer_print(&call->text,
                     "Not meshed, so not checked: hidden, thin, loose and lost parts, size, footing and budgets\n");
    buffer_print(&call->text, "%s: %s, %s\n", counted(call->arena, paths.count, "model"),
                 counted(call->arena, errors, "error"), counted(call->arena, warnings, "warning"));
}

static const Argument ARGUMENTS[] = {
    {"models", ARGUMENT_TEXTS, "names or .yaml files (default: every model)", .positional = true},
    {"fast", ARGUMENT_FLAG, .help = "check the text only, without meshing"},
    {0},
};

const Command LINT_COMMAND = {"lint", "Check models, and say how to mend what is wrong", ARGUMENTS, run};

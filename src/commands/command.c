#include "commands/command.h"

#include <errno.h>

#include "base/files.h"
#include "base/system.h"

#define COMMAND(name) extern const Command name##_COMMAND;
#include "commands/commands.def"
#undef COMMAND

const Command *const COMMANDS[] = {
#define COMMAND(name) &name##_COMMAND,
#include "commands/commands.def"
#undef COMMAND
    NULL,
};

Call call_begin(Arena *arena, const json_t *arguments, const char *folder, Workers workers)
{
    return (Call){arena, folder, workers, arguments, json_object(), .text.arena = arena, .findings.arena = arena};
}

Call command_run(Arena *arena, const Command *command, const json_t *arguments, const char *folder, Workers workers)
{
    Call call = call_begin(arena, arguments, folder, workers);
    command->run(&call);
    findings_sort(&call.findings);
    return call;
}

static json_t *finding_json(const Call *call, const Finding *finding)
{
    const char *message =
        finding->fix ? str_format(call->arena, "%s; %s", finding->cause, finding->fix) : finding->cause;
    return json_pack("{sssssosososo}", "rule", rule_code(finding->rule), "severity",
                     rule_is_error(finding->rule) ? "error" : "warning", "message", json_text(message), "path",
                     json_text(finding->at.path ? call_path(call, finding->at.path) : NULL), "line",
                     finding->at.line ? json_integer(finding->at.line) : json_null(), "where",
                     json_text(finding->where));
}

json_t *call_json(const Call *call)
{
    json_t *result = json_pack("{sb}", "ok", findings_error_count(&call->findings) == 0);
    json_object_update(result, call->data);
    if (call->lists_findings) json_array_at(result, "findings");
    for (int i = 0; i < call->findings.list.count; i++)
        json_push(json_array_at(result, "findings"), finding_json(call, &call->findings.list.items[i]));
    return result;
}

bool call_flag(const Call *call, const char *name)
{
    return json_is_true(json_object_get(call->arguments, name));
}

const char *call_text(const Call *call, const char *name, const char *otherwise)
{
    const char *text = json_string_value(json_object_get(call->arguments, name));
    return text ? text : otherwise;
}

double call_number(const Call *call, const char *name, double otherwise)
{
    const json_t *number = json_object_get(call->arguments, name);
    return json_is_number(number) ? json_number_value(number) : otherwise;
}

StrList call_texts(const Call *call, const char *name)
{
    const json_t *array = json_object_get(call->arguments, name);
    StrList texts = {0};
    for (size_t i = 0; i < json_array_size(array); i++)
        LIST_PUSH(call->arena, texts, json_string_value(json_array_get(array, i)));
    return texts;
}

void call_set(Call *call, const char *key, json_t *value)
{
    json_object_set_new(call->data, key, value);
}

void call_set_cost(Call *call, double started)
{
    call_set(call, "seconds", json_rounded(system_seconds() - started, 4));
    call_set(call, "peak_memory_gb", json_rounded((double)system_peak_memory() / 1e9, 4));
}

void call_fail(Call *call, const char *fix, const char *cause, ...)
{
    va_list arguments;
    va_start(arguments, cause);
    findings_add(&call->findings,
                 (Finding){RULE_E000, .cause = str_vformat(call->arena, cause, arguments), .fix = fix});
    va_end(arguments);
}

const char *call_path(const Call *call, const char *path)
{
    return path[0] == '/' ? path_relative(call->arena, path, call->folder) : path;
}

json_t *call_paths(const Call *call, StrList paths)
{
    json_t *shown = json_array();
    for (int i = 0; i < paths.count; i++)
        json_push(shown, json_text(call_path(call, paths.items[i])));
    return shown;
}

const Project *call_project(Call *call)
{
    const Project *project = project_open(call->arena, &call->findings, call->folder);
    if (!project || project->has_settings) return project;
    call_fail(call, "run `kiln init`, or change to a project's folder",
              "there is no kiln.toml here or in any folder above");
    return NULL;
}

const Project *call_project_or_defaults(Call *call, StrList models)
{
    const char *start = call->folder;
    for (int i = models.count - 1; i >= 0; i--)
        if (str_ends_with(models.items[i], ".yaml"))
            start = path_parent(call->arena,
                                path_absolute(call->arena, path_join(call->arena, call->folder, models.items[i])));
    return project_open(call->arena, &call->findings, start);
}

bool call_write(Call *call, const char *path, Bytes content)
{
    if (file_write(path, content)) return true;
    findings_report(&call->findings, RULE_E000, (Location){.path = path},
                    "check the folder's permissions and the free space", "cannot write the file: %s", strerror(errno));
    return false;
}

const char *printable(Arena *arena, const char *text)
{
    char *copy = str_copy(arena, text);
    for (char *at = copy; *at; at++)
        if ((unsigned char)*at < ' ' || *at == 0x7F) *at = ' ';
    return copy;
}

const char *counted(Arena *arena, int count, const char *noun)
{
    return str_format(arena, "%d %s%s", count, noun, count == 1 ? "" : "s");
}

#include "support/support.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/wait.h>

#include "base/files.h"

static Arena arena;
Arena *const test_arena = &arena;
static json_t *kept_json;

void assert_vec3_near(Vec3 value, Vec3 expected, float tolerance)
{
    if (vec3_distance(value, expected) <= tolerance) return;
    fail_msg("[%g, %g, %g] is not [%g, %g, %g]", value.x, value.y, value.z, expected.x, expected.y, expected.z);
}

const char *format(const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    const char *text = str_vformat(test_arena, pattern, arguments);
    va_end(arguments);
    return text;
}

static const char *own_scratch(void)
{
    const char *folder = format("%s/%s", KILN_SCRATCH, program_invocation_short_name);
    assert_true(folder_create(folder));
    return folder;
}

static Run run_command(const char *folder, const char *command)
{
    const char *logs = own_scratch(), *programs = path_parent(test_arena, KILN_PROGRAM);
    int status = system(format("cd '%s' && export PATH='%s':\"$PATH\" && { %s\n} >'%s/stdout' 2>'%s/stderr' </dev/null",
                               folder, programs, command, logs, logs));
    return (Run){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                 (const char *)get_file(logs, "stdout").data, (const char *)get_file(logs, "stderr").data};
}

Run run_in(const char *folder, const char *command, ...)
{
    va_list arguments;
    va_start(arguments, command);
    const char *text = str_vformat(test_arena, command, arguments);
    va_end(arguments);
    return run_command(folder, text);
}

Run run_ok(const char *folder, const char *command, ...)
{
    va_list arguments;
    va_start(arguments, command);
    const char *text = str_vformat(test_arena, command, arguments);
    va_end(arguments);
    Run run = run_command(folder, text);
    if (run.status) fail_msg("`%s` ended with %d:\n%s%s", text, run.status, run.out, run.err);
    return run;
}

const char *new_folder(const char *name)
{
    run_ok(own_scratch(), "rm -rf './%s' && mkdir './%s'", name, name);
    return format("%s/%s", own_scratch(), name);
}

const char *new_project(const char *name)
{
    const char *folder = new_folder(name);
    run_ok(folder, "kiln init");
    return folder;
}

const char *copy_project(const char *name, const char *from)
{
    const char *folder = new_folder(name);
    run_ok(folder, "cp -r '%s/.' . && chmod -R u+w . && rm -rf build previews .kiln-cache", from);
    return folder;
}

const char *copy_examples(const char *name)
{
    const char *folder = copy_project(name, KILN_SOURCE "/examples");
    run_ok(folder, "sed -i 's/^resolution:.*/resolution: 0.007/; s/^normal_map:.*/normal_map: 512/; "
                   "s/^budget:.*/budget: 16000/' models/dragon.kiln.yaml");
    return folder;
}

const char *shared_path(const char *relative)
{
    const char *path = format("%s/../shared/%s", KILN_SOURCE, relative);
    if (file_exists(path) || folder_exists(path)) return path;
    print_message("skipped: there is no ../shared/%s\n", relative);
    skip();
    return path;
}

void put_file(const char *folder, const char *relative, const char *text)
{
    assert_true(file_write(path_join(test_arena, folder, relative), str_bytes(text)));
}

void put_model(const char *project, const char *name, const char *text)
{
    put_file(project, format("models/%s.kiln.yaml", name), text);
}

Bytes get_file(const char *folder, const char *relative)
{
    Bytes content = {0};
    if (!file_read(test_arena, path_join(test_arena, folder, relative), 1 << 30, &content))
        fail_msg("cannot read %s/%s", folder, relative);
    return content;
}

bool has_file(const char *folder, const char *relative)
{
    return file_exists(path_join(test_arena, folder, relative));
}

bool same_bytes(Bytes a, Bytes b)
{
    return a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
}

json_t *parse_json(const char *text)
{
    json_t *value = json_loads(text, 0, NULL);
    if (!value) fail_msg("not JSON: %.400s", text);
    if (!kept_json) kept_json = json_array();
    json_push(kept_json, value);
    return value;
}

json_t *glb_json(Bytes file)
{
    uint32_t length;
    memcpy(&length, file.data + 12, sizeof length);
    return parse_json(str_slice(test_arena, (const char *)file.data + 20, length));
}

json_t *json_at(const json_t *root, const char *path)
{
    StrList steps = str_split(test_arena, path, '.');
    json_t *value = (json_t *)root;
    for (int i = 0; i < steps.count; i++) {
        value = json_is_array(value) ? json_array_get(value, strtoul(steps.items[i], NULL, 10))
                                     : json_object_get(value, steps.items[i]);
        if (!value) fail_msg("no %s in %.600s", path, json_print(test_arena, root, JSON_COMPACT));
    }
    return value;
}

const char *json_printed(const json_t *root, const char *path)
{
    return json_print(test_arena, json_at(root, path), JSON_COMPACT | JSON_SORT_KEYS | JSON_DECIMAL_DIGITS);
}

Vec3 json_vec3(const json_t *root, const char *path)
{
    Vec3 v;
    for (int axis = 0; axis < 3; axis++)
        v.axis[axis] = (float)json_number_value(json_at(root, format("%s.%d", path, axis)));
    return v;
}

const char *shared_project(void)
{
    static const char *folder;
    if (!folder) folder = new_project("in_process");
    return folder;
}

Built try_model(const char *text)
{
    Built built = {.findings.arena = test_arena};
    put_model(shared_project(), "m", text);
    const Project *project = project_open(test_arena, &built.findings, shared_project());
    assert_non_null(project);
    Compiled compiled = compile_model(test_arena, &built.findings, project,
                                      project_model_path(test_arena, project, "m"), (CompileOptions){0});
    built.model = compiled.model;
    built.asset = compiled.asset;
    findings_sort(&built.findings);
    return built;
}

Built build_model(const char *text)
{
    Built built = try_model(text);
    for (const Finding *finding = built.findings.list.items;
         finding < built.findings.list.items + built.findings.list.count; finding++)
        if (rule_is_error(finding->rule))
            fail_msg("line %d: %s %s\n%s", finding->at.line, rule_code(finding->rule), finding->cause, text);
    return built;
}

const char *finding_codes(const Findings *findings)
{
    StrList codes = {0};
    for (int i = 0; i < findings->list.count; i++)
        LIST_PUSH(test_arena, codes, rule_code(findings->list.items[i].rule));
    return str_join(test_arena, codes, " ");
}

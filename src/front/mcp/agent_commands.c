// What a person does in an editor, as commands. The tool table has already kept their arguments inside the project.
#include <unistd.h>

#include "base/embedded.h"
#include "base/files.h"
#include "build/compile.h"
#include "commands/editing.h"
#include "front/mcp/tools.h"

static const char *const DOCUMENTS[] = {"BRIEF.md", "STYLE.md", NULL};

// Runs another command as a step of this one. Takes the reference to `arguments`.
static Call run_step(Call *call, const char *command, json_t *arguments)
{
    Call step = command_run(call->arena, command_named(command), arguments, call->folder, call->workers);
    json_decref(arguments);
    return step;
}

static void adopt(Call *call, Call step)
{
    json_object_update_new(call->data, step.data);
    findings_merge(&call->findings, &step.findings);
    call->lists_findings |= step.lists_findings;
}

static const char *document_path(Call *call, const char *name)
{
    const Project *project = call_project(call);
    return project && call_expect_inside(call, name) ? project_path(call->arena, project, name) : NULL;
}

static void read_docs(Call *call)
{
    for (const char *const *name = DOCUMENTS; *name; name++) {
        const char *path = document_path(call, *name);
        if (path) call_set(call, *name, json_text(file_exists(path) ? (const char *)call_read(call, path).data : NULL));
    }
}

static void write_doc(Call *call)
{
    const char *path = document_path(call, call_text(call, "doc", ""));
    if (path && call_rewrite(call, path, str_bytes(call_text(call, "text", ""))))
        call_set(call, "written", json_text(call_path(call, path)));
}

static void log_feedback(Call *call)
{
    const char *path = document_path(call, "BRIEF.md");
    const char *entry = str_format(call->arena, "- %s: %s", todays_date(call->arena), call_text(call, "note", ""));
    if (path && call_append_line(call, path, entry)) call_set(call, "written", json_text(call_path(call, path)));
}

static void bump_style(Call *call)
{
    if (document_path(call, "STYLE.md")) adopt(call, run_step(call, "style bump", json_deep_copy(call->arguments)));
}

static void read_style(Call *call)
{
    adopt(call, run_step(call, "style show", json_pack("{ss*}", "name", call_text(call, "name", NULL))));
    const json_t *style = json_object_get(call->data, "style");
    const char *name = json_string_value(json_object_get(style, "name"));
    const char *own = json_string_value(json_object_get(style, "path"));
    if (!name || (own && !call_expect_inside(call, own))) return;
    Bytes text = own ? call_read(call, path_join(call->arena, call->folder, own))
                     : embedded_file(str_format(call->arena, "data/styles/%s.style.toml", name));
    call_set(call, "text", json_text((const char *)text.data));
}

// A bad style would break every model that uses it, so it is taken back.
static void write_style(Call *call)
{
    const char *name = call_text(call, "name", "");
    if (!call_expect_name(call, name)) return;
    const char *path = document_path(call, str_format(call->arena, "styles/%s.style.toml", name));
    Bytes old = path && file_exists(path) ? call_read(call, path) : (Bytes){0};
    if (call->findings.errors_met || !call_rewrite(call, path, str_bytes(call_text(call, "text", "")))) return;
    adopt(call, run_step(call, "style show", json_pack("{ss}", "name", name)));
    if (!findings_error_count(&call->findings))
        call_set(call, "written", json_text(call_path(call, path)));
    else if (old.data)
        call_rewrite(call, path, old);
    else
        unlink(path);
}

static void read_model(Call *call)
{
    const char *name = call_text(call, "name", "");
    const Project *project = call_project(call);
    if (!project || !call_expect_name(call, name)) return;
    StrList paths = find_models(call->arena, &call->findings, project, call->folder, (StrList){&name, 1, 1});
    if (!paths.count) return;
    call_set(call, "name", json_text(name));
    call_set(call, "text", json_text((const char *)call_read(call, paths.items[0]).data));
}

static void gather_files(Arena *arena, const Node *node, bool is_file, NameTable *files)
{
    static const char *const FILE_KEYS[] = {"file", "font", "image", "images", "import", NULL};
    if (is_file && node->kind == NODE_SCALAR) name_table_add(arena, files, node->text);
    for (int i = 0; i < node->count; i++) {
        const char *key = node->entries[i].key;
        gather_files(arena, node->entries[i].value, key ? str_list_find(str_list_of(FILE_KEYS), key) >= 0 : is_file,
                     files);
    }
}

static void add_named_files(Arena *arena, const char *path, Bytes text, NameTable *files)
{
    Findings ignored = {.arena = arena};
    const Node *document = document_parse(arena, &ignored, RULE_E001, path, text);
    if (document) gather_files(arena, document, false, files);
}

// A preview would show an agent any picture or mesh that its text names. Those that the user named may stay.
static bool names_no_new_outside_file(Call *call, const char *path, Bytes text)
{
    NameTable files = {0};
    if (file_exists(path)) add_named_files(call->arena, path, call_read(call, path), &files);
    int known = files.names.count;
    add_named_files(call->arena, path, text, &files);
    for (int i = known; i < files.names.count; i++)
        if (!call_expect_inside(call, files.names.items[i])) return false;
    return true;
}

static void write_model(Call *call)
{
    const char *name = call_text(call, "name", "");
    const Project *project = call_project(call);
    if (!project || !call_expect_name(call, name)) return;
    const char *path = project_model_path(call->arena, project, name);
    Bytes text = str_bytes(call_text(call, "text", ""));
    if (!names_no_new_outside_file(call, path, text) || !call_rewrite(call, path, text)) return;
    Call lint = run_step(call, "lint", json_pack("{s[s]}", "models", name));
    if (findings_error_count(&lint.findings) || json_is_false(json_object_get(call->arguments, "preview"))) {
        adopt(call, lint);
        return;
    }
    Call preview = run_step(call, "preview", json_pack("{ss}", "model", name));
    json_t *drawn = call_json(&preview);
    if (!findings_error_count(&preview.findings)) json_object_del(drawn, "findings"); // lint has told them already
    call_set(call, "lint", call_json(&lint));
    call_set(call, "preview", drawn);
    json_decref(lint.data);
    json_decref(preview.data);
}

#define COMMAND(name, summary, run, ...)                    \
    &(const Command)                                        \
    {                                                       \
        name, summary, (const Argument[]){__VA_ARGS__}, run \
    }

const Command *const AGENT_COMMANDS[] = {
    COMMAND("read docs", "Read BRIEF.md and STYLE.md: what the game needs, and how it looks", read_docs, {0}),
    COMMAND("write doc", "Replace BRIEF.md or STYLE.md", write_doc,
            {"doc", ARGUMENT_TEXT, "which one", .choices = DOCUMENTS, .required = true},
            {"text", ARGUMENT_TEXT, "the whole file, in Markdown", .required = true}, {0}),
    COMMAND("log feedback", "Add what the user said to BRIEF.md, so that later models follow it", log_feedback,
            {"note", ARGUMENT_TEXT, "one line", .required = true}, {0}),
    COMMAND("bump style", "Record a change of look in STYLE.md, so that models come up for review", bump_style,
            {"message", ARGUMENT_TEXT, "what changed", .required = true}, {0}),
    COMMAND("read style", "Show a style's budgets, materials, notes and text", read_style,
            {"name", ARGUMENT_TEXT, .help = "the style (default: the project's)"}, {0}),
    COMMAND("write style", "Check and save a style of the project's own", write_style,
            {"name", ARGUMENT_TEXT, "the style's name", .required = true},
            {"text", ARGUMENT_TEXT, "the whole file, in TOML", .required = true}, {0}),
    COMMAND("read model", "Read a model's text", read_model,
            {"name", ARGUMENT_TEXT, "the model's name", .required = true}, {0}),
    COMMAND("write model", "Save a model, lint it, and return its picture. The `docs` tool has the notation",
            write_model, {"name", ARGUMENT_TEXT, "the model's name", .required = true},
            {"text", ARGUMENT_TEXT, "the whole file, in YAML", .required = true},
            {"preview", ARGUMENT_FLAG, .help = "whether to draw it (default: true)"}, {0}),
    NULL,
};

#include "base/files.h"
#include "commands/editing.h"
#include "formats/edit.h"
#include "notation/json_schema.h"
#include "notation/palette.h"
#include "notation/style.h"

static const char *printed(Arena *arena, const json_t *value)
{
    return json_is_null(value) ? "(none)" : json_print(arena, value, JSON_DECIMAL_DIGITS);
}

// The setting that the call names, or NULL.
static const json_t *find_setting(Call *call, json_t *settings)
{
    const char *name = call_text(call, "key", ""), *key;
    json_t *found = json_object_get(settings, name), *value;
    if (found) return found;
    StrList keys = {0};
    json_object_foreach (settings, key, value)
        LIST_PUSH(call->arena, keys, key);
    call_fail(call, names_advice(call->arena, keys, name, NULL), "there is no setting '%s'", name);
    return NULL;
}

static void show(Call *call)
{
    const Project *project = call_project(call);
    if (!project) return;
    json_t *settings = schema_values(call->arena, &PROJECT_SCHEMA, project), *value;
    const char *key;
    call_set(call, "settings", settings);
    json_object_foreach (settings, key, value)
        buffer_print(&call->text, "%s = %s\n", key, printed(call->arena, value));
}

static void get(Call *call)
{
    const Project *project = call_project(call);
    if (!project) return;
    json_t *settings = schema_values(call->arena, &PROJECT_SCHEMA, project);
    const json_t *value = find_setting(call, settings);
    if (value) {
        call_set(call, "key", json_text(call_text(call, "key", "")));
        call_set(call, "value", json_deep_copy(value));
        buffer_print(&call->text, "%s\n",
                     json_is_string(value) ? printable(call->arena, json_string_value(value))
                                           : printed(call->arena, value));
    }
    json_decref(settings);
}

// TOML where it reads as TOML, and else a bare string. Where text is due, a word such as 2024 or true is text.
static const char *as_toml(Arena *arena, const Key *key, const char *value)
{
    const Node *node = strpbrk(value, "\r\n") ? NULL : edit_parse_value(arena, "kiln.toml", value);
    bool wants_text = key->type == KEY_TEXT || key->type == KEY_NAME;
    if (node && !(wants_text && node->kind == NODE_SCALAR && !node->quoted)) return value;
    return str_format(arena, key->type == KEY_TEXTS ? "[%s]" : "%s", quoted_text(arena, value));
}

static bool names_what_exists(Call *call, const Project *project, const char *key)
{
    Location at = {0};
    if (str_equal(key, "default_style"))
        return style_load(call->arena, &call->findings, project, project->default_style, at);
    return !str_equal(key, "default_palette") ||
           palette_load(call->arena, &call->findings, project, project->default_palette, at);
}

static void change(Call *call, const char *root, const char *name, const json_t *old)
{
    Arena *arena = call->arena;
    const char *path = path_join(arena, root, "kiln.toml");
    const char *value = as_toml(arena, schema_key(&PROJECT_SCHEMA, name), call_text(call, "value", ""));
    Bytes text = call_with_key(call, path, call_read(call, path), name, value);
    const Node *document = text.data ? document_parse(arena, &call->findings, RULE_E000, path, text) : NULL;
    const Project *project = project_read(arena, &call->findings, root, document);
    if (!project || !names_what_exists(call, project, name) || !call_rewrite(call, path, text)) return;

    json_t *settings = schema_values(arena, &PROJECT_SCHEMA, project), *new = json_object_get(settings, name);
    call_set(call, "key", json_text(name));
    call_set(call, "old", json_deep_copy(old));
    call_set(call, "new", json_incref(new));
    buffer_print(&call->text, "%s = %s (it was %s)\n", name, printed(arena, new), printed(arena, old));
    json_decref(settings);
}

// Only the result has to be valid, so this can mend a bad value.
static void set(Call *call)
{
    const char *root = path_find_upwards(call->arena, call->folder, "kiln.toml");
    if (!root) {
        call_project(call);
        return;
    }
    Findings faults = {.arena = call->arena};
    const Project *project = project_open(call->arena, &faults, root);
    json_t *settings = schema_values(call->arena, &PROJECT_SCHEMA, project ? project : PROJECT_SCHEMA.defaults);
    const json_t *old = find_setting(call, settings);
    if (old) change(call, root, call_text(call, "key", ""), project ? old : json_null());
    json_decref(settings);
}

#define KEY_ARGUMENT                                                                                          \
    {                                                                                                         \
        "key", ARGUMENT_TEXT, "a key of kiln.toml", .value_name = "KEY", .positional = true, .required = true \
    }

static const Argument SHOW_ARGUMENTS[] = {{0}};
static const Argument GET_ARGUMENTS[] = {KEY_ARGUMENT, {0}};
static const Argument SET_ARGUMENTS[] = {
    KEY_ARGUMENT,
    {"value", ARGUMENT_TEXT, "a TOML value, or else plain text", .positional = true, .required = true},
    {0},
};

const Command CONFIG_SHOW_COMMAND = {"config show", "Show the project's settings", SHOW_ARGUMENTS, show};
const Command CONFIG_GET_COMMAND = {"config get", "Print one setting", GET_ARGUMENTS, get};
const Command CONFIG_SET_COMMAND = {"config set", "Check and change one setting", SET_ARGUMENTS, set};

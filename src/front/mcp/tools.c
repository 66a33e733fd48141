#include "front/mcp/tools.h"

#include "base/files.h"
#include "front/mcp/pictures.h"

enum { LONGEST_TEXT = 2 << 20 };

const Command *command_named(const char *name)
{
    const Command *const *lists[] = {COMMANDS, AGENT_COMMANDS};
    for (int i = 0; i < COUNT_OF(lists); i++)
        for (const Command *const *command = lists[i]; *command; command++)
            if (str_equal((*command)->name, name)) return *command;
    return NULL;
}

const Tool *tool_named(const char *name)
{
    for (const Tool *tool = TOOLS; tool->name; tool++)
        if (str_equal(tool->name, name) && command_named(tool->command)) return tool;
    return NULL;
}

static const char *argument_name(const Parameter *parameter)
{
    return parameter->argument ? parameter->argument : parameter->name;
}

static json_t *argument_form(const Argument *argument)
{
    const char *type = argument->kind == ARGUMENT_FLAG     ? "boolean"
                       : argument->kind == ARGUMENT_NUMBER ? "number"
                                                           : "string";
    json_t *form = json_pack("{ss}", "type", type);
    if (argument->choices) json_object_set_new(form, "enum", json_texts(str_list_of(argument->choices)));
    if (argument->kind == ARGUMENT_TEXTS) form = json_pack("{ssso}", "type", "array", "items", form);
    json_object_set_new(form, "description", json_text(argument->help));
    return form;
}

static json_t *input_schema(const Tool *tool)
{
    json_t *schema = json_pack("{sss{}sb}", "type", "object", "properties", "additionalProperties", false);
    json_t *properties = json_object_get(schema, "properties");
    for (const Parameter *parameter = tool->parameters; parameter->name; parameter++) {
        const Argument *argument = command_named(tool->command)->arguments;
        while (argument->name && !str_equal(argument->name, argument_name(parameter)))
            argument++;
        if (parameter->form)
            json_object_set_new(properties, parameter->name, json_loads(parameter->form, 0, NULL));
        else if (argument->name)
            json_object_set_new(properties, parameter->name, argument_form(argument));
        if (argument->required) json_push(json_array_at(schema, "required"), json_string(parameter->name));
    }
    return schema;
}

json_t *tools_list(Arena *arena)
{
    json_t *tools = json_array();
    for (const Tool *tool = TOOLS; tool->name; tool++) {
        const Command *command = command_named(tool->command);
        if (!command) continue;
        json_t *hints = json_pack("{sbsbsb}", "readOnlyHint", tool->effect == TOOL_READS, "destructiveHint",
                                  tool->effect == TOOL_REPLACES, "openWorldHint", false);
        json_push(tools,
                  json_pack("{sssssoso}", "name", tool->name, "description", str_format(arena, "%s.", command->summary),
                            "inputSchema", input_schema(tool), "annotations", hints));
    }
    return tools;
}

static bool has_type(const json_t *value, const char *type)
{
    return str_equal(type, json_is_string(value)    ? "string"
                           : json_is_number(value)  ? "number"
                           : json_is_boolean(value) ? "boolean"
                           : json_is_array(value)   ? "array"
                                                    : "other");
}

static void check_value(Call *call, const char *name, const json_t *value, const json_t *form)
{
    const char *type = json_string_value(json_object_get(form, "type")), *text = json_string_value(value);
    const json_t *allowed = json_object_get(form, "enum");
    StrList choices = {0};
    for (size_t i = 0; i < json_array_size(allowed); i++)
        LIST_PUSH(call->arena, choices, json_string_value(json_array_get(allowed, i)));

    if (!has_type(value, type))
        call_fail(call, str_format(call->arena, "give a JSON %s", type), "`%s` has the wrong type", name);
    else if (json_string_length(value) > LONGEST_TEXT)
        call_fail(call, "keep it under 2 MB", "`%s` is too long", name);
    else if (text && strlen(text) != json_string_length(value))
        call_fail(call, "remove it", "`%s` holds a NUL character", name);
    else if (allowed && str_list_find(choices, text) < 0)
        call_fail(call, names_advice(call->arena, choices, text, NULL), "`%s` cannot be '%.60s'", name, text);
    for (size_t i = 0; i < json_array_size(value) && !call->findings.errors_met; i++)
        check_value(call, name, json_array_get(value, i), json_object_get(form, "items"));
}

// Checks against the very schema that the agent was shown. A null counts as left out.
static void check_arguments(Call *call, const Tool *tool, json_t *arguments)
{
    json_t *schema = input_schema(tool), *properties = json_object_get(schema, "properties"), *value;
    const char *name;
    StrList names = {0};
    json_object_foreach (properties, name, value)
        LIST_PUSH(call->arena, names, name);
    json_object_foreach (arguments, name, value) {
        const json_t *form = json_object_get(properties, name);
        if (!form)
            call_fail(call, names_advice(call->arena, names, name, "it takes none"), "%s has no argument `%.60s`",
                      tool->name, name);
        else if (!json_is_null(value))
            check_value(call, name, value, form);
    }
    const json_t *required = json_object_get(schema, "required");
    for (size_t i = 0; i < json_array_size(required); i++) {
        name = json_string_value(json_array_get(required, i));
        value = json_object_get(arguments, name);
        if (!value || json_is_null(value) || (json_is_array(value) && !json_array_size(value)))
            call_fail(call, "add it", "%s needs `%s`", tool->name, name);
    }
    json_decref(schema);
}

static bool is_inside_project(Call *call, const char *path)
{
    if (path_is_inside(path, call->folder)) return true;
    Findings ignored = {.arena = call->arena};
    const Project *project = project_open(call->arena, &ignored, call->folder);
    return project && (path_is_inside(path, project_path(call->arena, project, project->output_dir)) ||
                       path_is_inside(path, project_path(call->arena, project, project->preview_dir)));
}

bool call_expect_inside(Call *call, const char *path)
{
    // After a link, ".." leads one way by name and another way on disk. Both must stay inside.
    const char *on_disk = path_join(call->arena, call->folder, path);
    if (is_inside_project(call, on_disk) && is_inside_project(call, path_absolute(call->arena, on_disk))) return true;
    call_fail(call, "copy the file into the project", "'%.200s' is outside the project", path);
    return false;
}

static void check_place(Call *call, const char *place, const json_t *value)
{
    const char *text = json_string_value(value);
    for (size_t i = 0; i < json_array_size(value); i++)
        check_place(call, place, json_array_get(value, i));
    if (!text) return;
    if (str_ends_with(text, ".yaml") && !call_expect_inside(call, text)) return; // a model may be given as a path
    call_expect_inside(call, str_replace(call->arena, place, "*", text));
}

static void translate(Call *call, const ToolSession *session, const Tool *tool, const json_t *given, json_t *arguments)
{
    for (const Parameter *parameter = tool->parameters; parameter->name; parameter++) {
        json_t *value = json_object_get(given, parameter->name);
        if (!value || json_is_null(value)) continue;
        if (parameter->place) check_place(call, parameter->place, value);
        json_object_set(arguments, argument_name(parameter), value);
    }
    if (tool->adapt && !call->findings.errors_met) tool->adapt(call, arguments);
    if (!session->allows_godot && (call_flag(call, "engine") || call_flag(call, "verify-godot")))
        call_fail(call, "ask the user to start `kiln mcp` with --allow-godot", "this would run Godot");
}

json_t *tool_call(Arena *arena, const ToolSession *session, const Tool *tool, json_t *arguments)
{
    const char *root = path_find_upwards(arena, session->folder, "kiln.toml");
    json_t *translated = json_object();
    Call call = {arena, root ? root : session->folder, .arguments = translated, .findings.arena = arena};
    check_arguments(&call, tool, arguments);
    if (!call.findings.errors_met) translate(&call, session, tool, arguments, translated);
    if (!call.findings.errors_met)
        call = session->run(arena, command_named(tool->command), translated, call.folder, session->workers);

    json_t *result = call_json(&call);
    json_t *content = json_pack("[{ssss}]", "type", "text", "text", json_print(arena, result, JSON_DECIMAL_DIGITS));
    if (tool->shows_pictures) pictures_attach(arena, content, call.folder, call.data);
    json_decref(result);
    json_decref(call.data);
    json_decref(translated);
    return json_pack("{sosb}", "content", content, "isError", findings_error_count(&call.findings) > 0);
}

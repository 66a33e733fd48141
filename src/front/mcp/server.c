// The Model Context Protocol on stdio: one JSON-RPC message a line. A request that names its version in `_meta` is
// served under the stateless revision, and any other under the earlier ones, which begin with `initialize`.
#include "front/mcp/server.h"

#include <stdio.h>

#include "base/embedded.h"
#include "base/files.h"
#include "base/version.h"
#include "front/mcp/texts.h"

enum { LONGEST_MESSAGE = 16 << 20, CACHE_MILLISECONDS = 3600000 };

typedef enum ErrorCode {
    PARSE_ERROR = -32700,
    INVALID_REQUEST = -32600,
    METHOD_NOT_FOUND = -32601,
    INVALID_PARAMS = -32602,
    RESOURCE_NOT_FOUND = -32002, // in the earlier revisions only
    UNSUPPORTED_VERSION = -32022,
} ErrorCode;

#define META_KEY(name) "io.modelcontextprotocol/" name

static const char STATELESS_VERSION[] = "2026-07-28";
static const char *const EARLIER_VERSIONS[] = {"2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05", NULL};

typedef struct Request {
    Arena *arena;
    const ToolSession *session;
    json_t *params;
    bool is_stateless;
    json_t *error;
} Request;

// Gives NULL, for a method to return. Takes the reference to `data`, which may be NULL.
static json_t *fail(Request *request, ErrorCode code, const char *message, json_t *data)
{
    request->error = json_pack("{sisoso*}", "code", code, "message", json_text(message), "data", data);
    return NULL;
}

static const char *text_param(const Request *request, const char *name)
{
    const char *text = json_string_value(json_object_get(request->params, name));
    return text ? text : "";
}

static json_t *server_info(void)
{
    return json_pack("{ssss}", "name", "kiln", "version", KILN_VERSION);
}

static json_t *introduction(void)
{
    return json_pack("{s{s{}s{}s{}}ss}", "capabilities", "tools", "resources", "prompts", "instructions",
                     embedded_text("data/prompts/instructions.md"));
}

static json_t *discover(Request *request)
{
    (void)request;
    json_t *result = introduction();
    json_push(json_array_at(result, "supportedVersions"), json_string(STATELESS_VERSION));
    return result;
}

static json_t *initialize(Request *request)
{
    int version = str_list_find(str_list_of(EARLIER_VERSIONS), text_param(request, "protocolVersion"));
    json_t *result = introduction();
    json_object_set_new(result, "protocolVersion", json_string(EARLIER_VERSIONS[max_int(version, 0)]));
    json_object_set_new(result, "serverInfo", server_info());
    return result;
}

static json_t *ping(Request *request)
{
    (void)request;
    return json_object();
}

static json_t *list_tools(Request *request)
{
    return json_pack("{so}", "tools", tools_list(request->arena));
}

static json_t *call_tool(Request *request)
{
    const char *name = text_param(request, "name");
    const Tool *tool = tool_named(name);
    json_t *arguments = json_object_get(request->params, "arguments");
    if (!tool) return fail(request, INVALID_PARAMS, str_format(request->arena, "there is no tool '%.60s'", name), NULL);
    if (arguments && !json_is_object(arguments) && !json_is_null(arguments))
        return fail(request, INVALID_PARAMS, "`arguments` must be an object", NULL);
    return tool_call(request->arena, request->session, tool, arguments);
}

static json_t *list_resources(Request *request)
{
    return json_pack("{so}", "resources", resources_list(request->arena));
}

static json_t *list_templates(Request *request)
{
    (void)request;
    return json_pack("{s[{ssssssss}]}", "resourceTemplates", "uriTemplate", "kiln://docs/{topic}", "name", "docs",
                     "description", "A page of the manual", "mimeType", "text/markdown");
}

static json_t *read_resource(Request *request)
{
    const char *uri = text_param(request, "uri"), *text = resource_text(request->arena, uri);
    if (!text)
        return fail(request, request->is_stateless ? INVALID_PARAMS : RESOURCE_NOT_FOUND, "there is no such resource",
                    json_pack("{ss}", "uri", uri));
    return json_pack("{s[{ssssss}]}", "contents", "uri", uri, "mimeType", "text/markdown", "text", text);
}

static json_t *list_prompts(Request *request)
{
    (void)request;
    return json_pack("{so}", "prompts", prompts_list());
}

static json_t *get_prompt(Request *request)
{
    const Prompt *prompt = prompt_named(text_param(request, "name"));
    if (!prompt) return fail(request, INVALID_PARAMS, "there is no such prompt", NULL);
    const char *value =
        json_string_value(json_object_get(json_object_get(request->params, "arguments"), prompt->argument));
    if (!value) return fail(request, INVALID_PARAMS, str_format(request->arena, "give `%s`", prompt->argument), NULL);
    return json_pack("{sss[{sss{ssss}}]}", "description", prompt->description, "messages", "role", "user", "content",
                     "type", "text", "text", prompt_text(request->arena, prompt, value));
}

typedef enum Era { ERA_ANY, ERA_EARLIER, ERA_STATELESS } Era;

typedef struct Method {
    const char *name;
    json_t *(*answer)(Request *request);
    Era era;
    bool is_cacheable;
} Method;

static const Method METHODS[] = {
    {"server/discover", discover, ERA_STATELESS, true},
    {"initialize", initialize, ERA_EARLIER, false},
    {"ping", ping, ERA_EARLIER, false},
    {"tools/list", list_tools, ERA_ANY, true},
    {"tools/call", call_tool, ERA_ANY, false},
    {"resources/list", list_resources, ERA_ANY, true},
    {"resources/templates/list", list_templates, ERA_ANY, true},
    {"resources/read", read_resource, ERA_ANY, true},
    {"prompts/list", list_prompts, ERA_ANY, true},
    {"prompts/get", get_prompt, ERA_ANY, false},
};

static json_t *answer_statelessly(Request *request, const Method *method, const json_t *meta)
{
    const char *version = json_string_value(json_object_get(meta, META_KEY("protocolVersion")));
    if (version && !str_equal(version, STATELESS_VERSION))
        return fail(request, UNSUPPORTED_VERSION, "unsupported protocol version",
                    json_pack("{s[s]ss}", "supported", STATELESS_VERSION, "requested", version));
    if (!version || !json_is_object(json_object_get(meta, META_KEY("clientCapabilities"))))
        return fail(request, INVALID_PARAMS, "`_meta` needs the protocol version and the client's capabilities", NULL);

    json_t *result = method->answer(request);
    if (!result) return NULL;
    json_object_set_new(result, "resultType", json_string("complete"));
    json_object_set_new(json_object_at(result, "_meta"), META_KEY("serverInfo"), server_info());
    if (method->is_cacheable)
        json_object_update_new(result, json_pack("{siss}", "ttlMs", CACHE_MILLISECONDS, "cacheScope", "public"));
    return result;
}

static json_t *answer(Request *request, const char *name)
{
    if (request->params && !json_is_object(request->params))
        return fail(request, INVALID_PARAMS, "`params` must be an object", NULL);
    const json_t *meta = json_object_get(request->params, "_meta");
    request->is_stateless = json_object_get(meta, META_KEY("protocolVersion")) != NULL;
    for (const Method *method = METHODS; method < METHODS + COUNT_OF(METHODS); method++) {
        if (!str_equal(method->name, name) || (request->is_stateless && method->era == ERA_EARLIER)) continue;
        bool is_stateless = request->is_stateless || method->era == ERA_STATELESS;
        return is_stateless ? answer_statelessly(request, method, meta) : method->answer(request);
    }
    return fail(request, METHOD_NOT_FOUND, str_format(request->arena, "there is no method '%.60s'", name), NULL);
}

static json_t *response(json_t *id, json_t *result, json_t *error)
{
    return json_pack("{sssO*so*so*}", "jsonrpc", "2.0", "id", id, "result", result, "error", error);
}

// NULL for a notification or a response, which get no reply.
static json_t *reply_to(Request request, json_t *message)
{
    json_t *id = json_object_get(message, "id"), *result = NULL;
    const char *method = json_string_value(json_object_get(message, "method"));
    bool has_id = json_is_string(id) || json_is_integer(id);
    bool is_rpc = str_equal(json_string_value(json_object_get(message, "jsonrpc")), "2.0");
    if (is_rpc && (method ? !id : json_object_get(message, "result") || json_object_get(message, "error"))) return NULL;

    request.params = json_object_get(message, "params");
    if (is_rpc && method && has_id)
        result = answer(&request, method);
    else
        fail(&request, INVALID_REQUEST, "a request needs `jsonrpc`, `method`, and a string or integer `id`", NULL);
    return response(has_id ? id : NULL, result, request.error);
}

// Revision 2025-03-26 lets a client send a list of messages.
static json_t *reply_to_batch(Request request, const json_t *messages)
{
    json_t *replies = NULL;
    for (size_t i = 0; i < json_array_size(messages); i++) {
        json_t *reply = reply_to(request, json_array_get(messages, i));
        if (reply && !replies) replies = json_array();
        if (reply) json_push(replies, reply);
    }
    return replies;
}

json_t *mcp_reply(Arena *arena, const ToolSession *session, Bytes line)
{
    Request request = {arena, .session = session};
    json_error_t error = {.text = "the message is over 16 MB"};
    json_t *message = line.size > LONGEST_MESSAGE
                          ? NULL
                          : json_loadb((const char *)line.data, line.size, JSON_DECODE_ANY | JSON_ALLOW_NUL, &error);
    if (!message) {
        fail(&request, PARSE_ERROR, error.text, NULL);
        return response(NULL, NULL, request.error);
    }
    json_t *reply = json_array_size(message) ? reply_to_batch(request, message) : reply_to(request, message);
    json_decref(message);
    return reply;
}

// Keeps no more of a line than shows that it is too long. False at the end of the input.
static bool read_line(Buffer *line)
{
    int byte;
    while ((byte = getchar_unlocked()) != EOF && byte != '\n')
        if (line->size <= LONGEST_MESSAGE) *(char *)buffer_extend(line, 1) = (char)byte;
    return byte != EOF || line->size;
}

static void run(Call *call)
{
    const char *folder = path_join(call->arena, call->folder, call_text(call, "project", "."));
    ToolSession session = {path_absolute(call->arena, folder), call_flag(call, "allow-godot"),
                           .workers.pool = call->workers.pool, .run = command_run};
    for (bool goes_on = true; goes_on;) {
        Arena arena = {0};
        Buffer line = {.arena = &arena};
        goes_on = read_line(&line);
        bool is_blank = strspn(buffer_text(&line), " \t\r") == line.size;
        json_t *reply = is_blank ? NULL : mcp_reply(&arena, &session, buffer_bytes(&line));
        if (reply) goes_on &= puts(json_print(&arena, reply, JSON_COMPACT)) != EOF && fflush(stdout) == 0;
        json_decref(reply);
        arena_release(&arena);
    }
}

static const Argument ARGUMENTS[] = {
    {"project", ARGUMENT_TEXT, "the project's folder (default: this one)", .value_name = "DIR"},
    {"allow-godot", ARGUMENT_FLAG, .help = "let tools run Godot"},
    {0},
};

const Command MCP_COMMAND = {"mcp", "Serve the Model Context Protocol on stdin and stdout", ARGUMENTS, run};

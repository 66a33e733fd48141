// Takes a text as an MCP message, and as a command line with a word on each line.
#include <assert.h>

#include "front/arguments.h"
#include "front/mcp/server.h"
#include "fuzz.h"
#include "scratch.h"

// Only these are run. The others could write files, or start other programs.
static const char *const READING_COMMANDS[] = {"docs", "examples", "library", "read model", "read style", NULL};

static Call run_if_reading(Arena *arena, const Command *command, const json_t *arguments, const char *folder,
                           Workers workers)
{
    if (str_list_find(str_list_of(READING_COMMANDS), command->name) < 0)
        return call_begin(arena, arguments, folder, workers);
    return command_run(arena, command, arguments, folder, workers);
}

static void check_reply(Arena *arena, const json_t *reply)
{
    for (size_t i = 0; i < json_array_size(reply); i++)
        check_reply(arena, json_array_get(reply, i));
    if (!json_is_array(reply)) assert(!json_object_get(reply, "result") != !json_object_get(reply, "error"));
    const char *line = json_print(arena, reply, JSON_COMPACT);
    assert(*line && !strchr(line, '\n'));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    ToolSession session = {scratch_project()->root, .run = run_if_reading};
    json_t *reply = mcp_reply(&arena, &session, (Bytes){data, size});
    if (reply) check_reply(&arena, reply);
    json_decref(reply);

    CommandLine line = command_line_parse(&arena, str_split(&arena, str_slice(&arena, (const char *)data, size), '\n'));
    assert(line.command || line.error || line.wants_help || line.wants_version);
    json_decref(line.arguments);
    arena_release(&arena);
    return 0;
}

// MCP tools: commands under the names that agents know, with only the arguments that are safe to hand to one.
#pragma once

#include "commands/command.h"

// Its type and help come from the command's own table, and it is left out where the command has no such argument.
typedef struct Parameter {
    const char *name;
    const char *argument; // the command's name for it, when that differs
    const char *place;    // the file that it names, from the project's root, with * for the value
    const char *form;     // a JSON Schema, for one that only the tool's `adapt` knows
} Parameter;

typedef enum ToolEffect { TOOL_READS, TOOL_ADDS, TOOL_REPLACES } ToolEffect;

typedef struct ToolSession {
    const char *folder; // absolute: the project, or somewhere inside it
    bool allows_godot;
    Workers workers;
    Call (*run)(Arena *arena, const Command *command, const json_t *arguments, const char *folder, Workers workers);
} ToolSession;

typedef struct Tool {
    const char *name;
    const char *command;         // a name in COMMANDS or AGENT_COMMANDS
    const Parameter *parameters; // ended by one without a name
    ToolEffect effect;
    bool shows_pictures;
    void (*adapt)(Call *call, json_t *arguments); // changes checked arguments into the command's, or fails the call
} Tool;

extern const Tool TOOLS[]; // ended by one without a name

// For agents that cannot reach the project's files themselves. Ended by NULL.
extern const Command *const AGENT_COMMANDS[];

const Command *command_named(const char *name); // in either list, or NULL
const Tool *tool_named(const char *name);

json_t *tools_list(Arena *arena);

// A tool's result. A call that is refused or fails is a result too, so that the agent can read why.
json_t *tool_call(Arena *arena, const ToolSession *session, const Tool *tool, json_t *arguments);

// Fails the call unless `path`, from the root, is in the project, output or preview folder once links are followed.
bool call_expect_inside(Call *call, const char *path);

// From the words of a command line to a command and its arguments.
#pragma once

#include "commands/command.h"

typedef struct CommandLine {
    const Command *command; // NULL when none was named
    const char *group;      // the first word of two, when the second is missing
    json_t *arguments;      // the caller's to release
    bool wants_json, wants_help, wants_version;
    const char *error; // why the words do not parse, or NULL
} CommandLine;

CommandLine command_line_parse(Arena *arena, StrList words);

// Usage and help, from the command table.
#pragma once

#include "commands/command.h"

// One line, such as "kiln lint [MODELS...] [options]".
const char *help_usage(Arena *arena, const Command *command);
const char *help_argument_label(Arena *arena, const Argument *argument); // such as "-m, --message TEXT"
const char *help_for_command(Arena *arena, const Command *command);

// The commands whose first word is `group`, or all of them when it is NULL.
const char *help_overview(Arena *arena, const char *group);

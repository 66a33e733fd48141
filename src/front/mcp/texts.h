// MCP resources and prompts: the manual, and the requests that users often make.
#pragma once

#include "formats/json.h"

json_t *resources_list(Arena *arena);
const char *resource_text(Arena *arena, const char *uri); // NULL when there is no such resource

typedef struct Prompt {
    const char *name, *description; // its text is data/prompts/<name>.md
    const char *argument, *argument_help;
} Prompt;

json_t *prompts_list(void);
const Prompt *prompt_named(const char *name);
const char *prompt_text(Arena *arena, const Prompt *prompt, const char *argument);

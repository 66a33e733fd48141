#pragma once

#include "formats/json.h"

// Appends an MCP image to `content` for each picture that a command's result names by its path from `folder`.
void pictures_attach(Arena *arena, json_t *content, const char *folder, json_t *result);

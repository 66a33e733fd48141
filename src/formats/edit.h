// Changing one top-level key of a YAML or TOML text, and no other byte: comments, layout and line endings stay.
#pragma once

#include "formats/node.h"

// `value` is written as the format wants it, and `path` ends in .toml for TOML. The result is parsed again, and is NULL
// unless it says what the old text said but for that key: when the old value is an anchor that others use, say.
const char *edit_set(Arena *arena, const char *path, Bytes text, const char *key, const char *value);

// What `value` means when it follows a key, or NULL when it is not exactly one value.
const Node *edit_parse_value(Arena *arena, const char *path, const char *value);

// "\r\n" for a text that uses it, else "\n".
const char *edit_line_ending(const char *text);

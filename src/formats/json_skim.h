// Finds where the children of a JSON array or object lie, without parsing them: some fifty times faster than jansson.
#pragma once

#include "base/str.h"

typedef struct JsonChild {
    Bytes key; // without its quotes, escapes left as written; empty in an array
    Bytes value;
} JsonChild;

typedef LIST(JsonChild) JsonChildren;

// Fails when `text` is not one array or object with balanced brackets and quotes. Other faults show when a child is
// parsed.
bool json_skim(Arena *arena, Bytes text, JsonChildren *children);

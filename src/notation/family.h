// Model families: `template`, `extends` and `remove`.
#pragma once

#include "notation/schema.h"

// A model file's document with all that it extends merged in. NULL after an error.
const Node *family_load(Arena *arena, Findings *findings, const char *path);

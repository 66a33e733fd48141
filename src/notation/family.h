// Model families: `template`, `extends` and `remove`.
#pragma once

#include "notation/schema.h"

// A model file's document with all that it extends merged in. NULL after an error.
const Node *family_load(Arena *arena, Findings *findings, const char *path);

StrList family_library_names(Arena *arena); // Kiln's own templates

bool family_is_library(Location at); // whether it lies in one of them

// What a model in `folder` might extend: the models beside it, and the library.
StrList family_base_names(Arena *arena, const char *folder);

// What a model in `folder` would inherit from one template. NULL after an error.
const Node *family_load_base(Arena *arena, Findings *findings, const char *folder, const char *name);

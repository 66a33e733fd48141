// A TOML document as a Node tree. Strings are quoted scalars; numbers and booleans are plain ones.
#pragma once

#include "formats/node.h"

// Gives NULL and fills `error` on bad input.
const Node *toml_read(Arena *arena, const char *path, Bytes text, ParseError *error);

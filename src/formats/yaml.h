// One YAML document as a Node tree, with aliases and merge keys resolved.
#pragma once

#include "formats/node.h"

enum { YAML_MOST_DEPTH = 64, YAML_MOST_NODES = 4000000 };

// `text` must be followed by a NUL. Gives NULL and fills `error` on bad input; an empty document is a null node.
const Node *yaml_read(Arena *arena, const char *path, Bytes text, ParseError *error);

// `params`, and `repeat` among the parts.
#pragma once

#include "notation/schema.h"

enum { MOST_REPEATED_PARTS = 20000 };

// Evaluates a model document's `params` in order, and puts them in the reader's scope.
bool params_enter(Reader *reader, const Node *document);

// For the key table: they have been read already.
bool read_params(Reader *reader, Value value, void *target);

// Reads `parts` into a LIST(Part), unrolling each `repeat`.
bool read_parts(Reader *reader, Value value, void *target);

// An entry of `parts` that stands for several.
typedef struct Repeat {
    Source source;
    int count;
    const char *index;
    const Node *parts;
} Repeat;

extern const Schema REPEAT_SCHEMA;

// Another build of a model than its file asks for, such as a scene's instance or a draft.
#pragma once

#include "formats/node.h"

// Zeroed, it changes nothing.
typedef struct Variation {
    const Node *params; // laid over its own
    IntList lods;       // in place of its own, each in proportion: a lod is to `budget` as the new one to the model's
    int budget;
    bool without_maps;
} Variation;

typedef struct Model Model;

// The two halves of a variation: before the document is read, which gives NULL after an error, and after.
const Node *variation_of_document(Arena *arena, Findings *findings, Variation variation, const Node *document);
void variation_of_model(Arena *arena, Variation variation, Model *model);

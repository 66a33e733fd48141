// The part options that shape and colour a close-up model: blend_to, folds, gradients, detail and the like.
#pragma once

#include "notation/schema.h"

typedef struct Folds {
    Source source;
    int count; // 0 without folds
    float depth, from_y, to_y, sharp;
    bool bunch;
} Folds;

enum { GRADIENT_USUAL = -1, GRADIENT_ALONG_PATH = 3 }; // or else an axis

typedef struct Gradient {
    Source source;
    Swatch from, to; // without a gradient `to` has no name
    int steps, along;
} Gradient;

typedef struct Model Model;
typedef struct Part Part;

extern const Schema FOLDS_SCHEMA, GRADIENT_SCHEMA;

// Refuses the combinations of these options that mean nothing, and fills the gradient's defaults.
void sculpt_finish_part(Reader *reader, Part *part);

// Finds the targets of every blend_to. The parts must be in their final places.
void sculpt_resolve(Arena *arena, Findings *findings, Model *model);
void sculpt_resolve_part(Arena *arena, Findings *findings, const Model *model, Part *part); // anew, after a move

// For a model without errors, whose hard parts are known: turns gradients into patterns, and coarsens hard curves.
void sculpt_settle(Arena *arena, Model *model);

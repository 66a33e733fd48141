// Cuts patterns and decals into facets exactly, and labels each with what it wears.
#pragma once

#include "compile/hard/bodies.h"
#include "compile/paint/paint.h"

// Where labels come from. Those that are missing are added to `painting`, in `arena`.
typedef struct Labeller {
    Arena *arena;
    const Model *model;
    const Plan *plan;
    Painting *painting;
} Labeller;

// Gives every facet its `part` and `label`. A round dot has `dot_sides` corners.
Facets decorate_facets(Arena *arena, const Labeller *labeller, const Space *space, const Bodies *bodies, Facets facets,
                       int dot_sides);

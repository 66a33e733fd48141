// Union, cut and intersection of many solids at once. Each face meets only the cells near it, once, so the cost
// follows the result and not the length of the list (Trettner, Nehring-Wirxel and Kobbelt, EMBER, 2022).
#pragma once

#include "base/jobs.h"
#include "solid/space.h"

typedef enum Operation { OPERATION_ADD, OPERATION_CUT, OPERATION_INTERSECT } Operation;

// One placed solid.
typedef struct Body {
    Operation operation;
    int step;     // its place in the list of operations; neighbours that share one act as their union
    Cells cells;  // in its own frame
    Cells hollow; // what is missing from them
    Affine frame; // rigid, or a reflection
    Cell trim;    // half-spaces that it is confined to, after placing
    Box box;      // around it, after placing
} Body;

// A convex piece of the result's surface, facing outwards. Pieces meet exactly, but not corner to corner.
typedef struct Facet {
    Polygon polygon;
    int body;        // the last that added the material behind it
    int maker;       // the body that it is a face of
    int band;        // that of the half-space that it lies on
    int label, part; // left 0, for the caller: they become those of the mesh's faces
} Facet;

typedef LIST(Facet) Facets;

Facets boolean_surface(Arena *arena, Space *space, const Body *bodies, int count, JobPool *pool);

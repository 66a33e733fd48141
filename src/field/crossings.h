// Where the surface crosses the octree's smallest edges. Each crossing becomes one polygon of the mesh, with a corner
// in each of the three or four leaves around the edge (Ju, Losasso, Schaefer and Warren 2002).
#pragma once

#include "field/brick.h"

enum { FACES_PER_LEAF = 6 };

typedef struct Crossing {
    Vec3 point, normal;
    int part;
    int along;        // the edge's low end along its own axis, in lattice units
    int faces[4];     // side s of the polygon passes through this face: FACES_PER_LEAF * leaf + direction
    uint8_t turns[4]; // which of the four half-planes around the edge holds that face
    uint8_t sides;    // 3 or 4, anticlockwise from outside
    uint8_t length_log2;
    bool low_end_inside;
} Crossing;

typedef struct Crossings {
    Crossing *items;
    int count;
} Crossings;

// The bricks must have been merged.
Crossings crossings_find(Arena *arena, const FieldTree *tree, JobPool *pool);

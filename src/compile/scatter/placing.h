// A scatter while it is being made.
#pragma once

#include "base/jobs.h"
#include "compile/compiled.h"

// Each candidate takes these draws in this order, kept or not.
enum {
    DRAW_X,
    DRAW_Z,
    DRAW_KEEP,
    DRAW_YAW,
    DRAW_SCALE,
    DRAW_LEAN,
    DRAW_HEADING,
    DRAW_SHADE,
    DRAW_TINT,
    DRAW_MODEL,
    DRAW_COUNT
};

// A place on the surface, and the draws that say what stands there.
typedef struct Placing {
    double x, z;
    float height;
    Vec3 normal;
    int choice;                                   // among the entry's models
    float yaw, scale, lean, heading, shade, tint; // each 0 to 1
} Placing;

// Adds a group for each model that the `index`-th entry placed.
void scatter_add_groups(Arena *arena, const Compiled *compiled, int index, const Placing *placings, int count,
                        JobPool *pool, AssetScatter *scatter);

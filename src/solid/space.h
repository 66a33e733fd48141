// The cube that booleans work in, scaled to reach 1 each way, and the planes that have been met in it.
// Planes that differ only by rounding become one, which is what makes flush faces exactly flush.
#pragma once

#include "solid/cells.h"
#include "solid/exact.h"

typedef struct Space {
    Arena *arena;
    Double3 centre;
    double unit;              // metres
    double tolerance;         // metres: faces nearer than this are flush, and no feature is smaller
    const Plane *walls[3][2]; // by axis: the low side and the high, facing outwards
    LIST(const Plane *) planes;
    int *slots; // open addressing: a place in `planes` plus one, or 0
    unsigned slot_mask;
} Space;

// `bounds` must hold the result, but not what is cut from it.
Space *space_create(Arena *arena, Box bounds);

static inline Double3 space_to_metres(const Space *space, Double3 at)
{
    return double3_add_scaled(space->centre, at, space->unit);
}

// The plane that bounds a half-space given in metres. One that passes far outside the cube is brought nearer.
const Plane *space_merged_plane(Space *space, HalfSpace half);

// Whether the plane is the half-space's own, and not one that it would be moved to.
bool space_planes_agree(const Space *space, const Plane *plane, HalfSpace half);

// A plane that will not carry a face, and so needs no merging. Any thread may call it.
const Plane *space_plane(Arena *arena, const Space *space, HalfSpace half);

// A polygon that covers all of a plane inside the cube.
Polygon space_section(Arena *arena, const Space *space, const Plane *plane);

static inline bool space_is_wall(const Space *space, const Plane *plane)
{
    return plane->number >= 0 && plane->number <= space->walls[2][1]->opposite->number; // the walls are numbered first
}

// Convex hulls, by Quickhull (Barber, Dobkin and Huhdanpaa 1996), always adding the farthest point next.
#pragma once

#include <stdint.h>

#include "base/arena.h"
#include "base/vec.h"

typedef struct Hull {
    Vec3 *points;      // some of those given
    uint32_t *indices; // three per triangle, anticlockwise from outside
    int point_count, triangle_count;
    float error; // how far the farthest point left out lies above the plane of a face
} Hull;

// Stops at `most_points` (4 or more), or when no point is more than `tolerance` outside.
// Points that all lie in one plane give an empty hull.
Hull hull_build(Arena *arena, const Vec3 *points, int count, int most_points, float tolerance);

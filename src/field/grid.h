// Signed distances to a triangle mesh, sampled on a lattice, so that a mesh can be a primitive of a field.
#pragma once

#include "base/arena.h"
#include "base/vec.h"

// Neighbouring samples differ by at most their spacing, and each of the three partial derivatives by as much.
#define GRID_STEEPNESS 1.7321f

typedef struct DistanceGrid {
    Vec3 origin;
    float spacing;
    int size[3];         // each at least 3
    const float *values; // x runs fastest
    bool rises_outside;  // by the distance to the lattice
} DistanceGrid;

typedef struct GridRequest {
    const Vec3 *corners; // three for each triangle. Pieces may overlap, lie inside one another, or have holes
    int triangle_count;
    Box box; // where distances are wanted
    float spacing;
    float outside, inside; // they are capped at these
} GridRequest;

// Each connected piece is closed over its holes and decides its own inside; a point inside any piece is inside.
DistanceGrid grid_of_triangles(Arena *arena, GridRequest request);

// A quadratic B-spline through the samples, so the gradient has no seams. Outside the lattice its edge carries on.
float grid_distance(const DistanceGrid *grid, Vec3 point, Vec3 *gradient);

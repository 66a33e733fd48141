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
} DistanceGrid;

// A quadratic B-spline through the samples, so the gradient has no seams. Outside the lattice its edge carries on.
float grid_distance(const DistanceGrid *grid, Vec3 point, Vec3 *gradient);

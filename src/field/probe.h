// Asks a field about arbitrary points.
#pragma once

#include "field/tree.h"

// Arrays to fill, one item per point. Leave NULL those that are not wanted.
typedef struct Probe {
    float *distances;
    Vec3 *gradients;
    int *parts; // the owning term's
} Probe;

// Gradients are those for shading. Fastest for points near the surface, with neighbours close together in the array.
void field_probe(const FieldTree *tree, const Vec3 *points, int count, Probe probe, JobPool *pool);

// Without a tree: every point meets every primitive in the list.
void field_probe_list(const Field *field, PrimitiveList list, const Vec3 *points, int count, Probe probe);

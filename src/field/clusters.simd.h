// In a head of hair a brick lists a hundred blades, and each wins at a few points. A ball around every vector of points
// lets one test dismiss a blade for LANES vectors at once.
#pragma once

#include "field/kernels.h"
#include "field/shapes.simd.h"

enum { MOST_CLUSTERS = (BATCH_CAPACITY / LANES + LANES - 1) & -LANES };

// Cluster c is the points from c * LANES on.
typedef struct Clusters {
    alignas(64) float centres[3][MOST_CLUSTERS];
    float radii[MOST_CLUSTERS];
    float ceilings[MOST_CLUSTERS]; // the term in hand changes nothing where it is above this
    int count;                     // 0 until they are needed
} Clusters;

static inline void clusters_find(Clusters *clusters, const Batch *batch)
{
    clusters->count = (batch->count + LANES - 1) / LANES;
    for (int c = 0; c < clusters->count; c++) {
        Floats square = {0};
        for (int axis = 0; axis < 3; axis++) {
            Floats values = load(batch->points.axis[axis] + c * LANES);
            float centre = clusters->centres[axis][c] = (lanes_most(values) - lanes_most(-values)) / 2;
            square += (values - centre) * (values - centre);
        }
        clusters->radii[c] = sqrtf(lanes_most(square));
    }
    for (int c = clusters->count; c % LANES; c++) {
        clusters->centres[0][c] = clusters->centres[1][c] = clusters->centres[2][c] = clusters->radii[c] = 0;
        clusters->ceilings[c] = -FAR_AWAY;
    }
}

// Whether blade_floor alone bounds the primitive.
SIMD_INLINE bool is_plain_blade(const Primitive *primitive)
{
    return primitive->blades && primitive->segment_count == 1 && !primitive->is_open && primitive->least_scale == 0 &&
           primitive->twist == 0 && !primitive->folds;
}

// A bit for each of the LANES clusters from `first` in which the blade may come under the ceiling.
SIMD_INLINE unsigned clusters_near_blade(const Clusters *clusters, int first, const Term *term,
                                         const Primitive *primitive)
{
    Floats3 centres = {load(clusters->centres[0] + first), load(clusters->centres[1] + first),
                       load(clusters->centres[2] + first)};
    const Blade *blade = primitive->blades;
    BladePoint point = blade_point(primitive->segments, blade, local_point(primitive, fold_point(term, centres)).q);
    float width = blade->half.x + max_float(blade->half_change.x, 0);
    float thickness = blade->half.y + max_float(blade->half_change.y, 0);
    Floats floor = blade_floor(point, splat3(vec3(width, thickness, min_float(width, thickness)).axis));
    Floats rounding = 4e-6f * (1 + most3(abs3(centres)));
    return lane_bits(floor - load(clusters->radii + first) - rounding <= load(clusters->ceilings + first));
}

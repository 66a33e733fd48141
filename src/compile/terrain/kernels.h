// The vector work of terrains and scatters. Every array is padded to a multiple of MOST_LANES.
#pragma once

#include "base/simd.h"
#include "base/system.h"
#include "notation/ground_rules.h"

enum { CURVE_TILE = MOST_LANES };

// Octaves of gradient noise, each twice as fine as the last, averaged to about -1 to 1.
typedef struct Fractal {
    uint32_t seed;
    float scale, roughness;
    int octaves;
    bool ridged;
} Fractal;

// What the ground is like at some points. Only the arrays that a rule reads need be there.
typedef struct GroundSamples {
    int count;
    const float *x, *z, *height;
    const float *steepness;     // rise over run
    const float *path_distance; // NULL where there is no path at all
} GroundSamples;

typedef struct Segment {
    Vec2 start, run;
    float inverse_length2; // 0 for a single point
    int index;
} Segment;

// For each point of a square of the grid, row by row: the nearest place on a curve.
typedef struct CurveTile {
    float distance[CURVE_TILE][CURVE_TILE];
    float along[CURVE_TILE][CURVE_TILE]; // 0 to 1 on that segment
    int32_t segment[CURVE_TILE][CURVE_TILE];
} CurveTile;

typedef struct GroundKernels {
    // heights += amount * noise, along a row of the grid.
    void (*add_fractal)(const Fractal *fractal, float amount, const float *x, float z, int count, float *heights);

    // weights *= the product of the rules. `seed` is added to the noise rule's own.
    void (*apply_rules)(const GroundRules *rules, uint32_t seed, GroundSamples samples, float *weights);

    // Turns each rise over run into degrees.
    void (*to_slopes)(float *values, int count);

    // `x` and `z` hold the tile's columns and rows. The earliest of equally near segments wins.
    void (*find_nearest)(const Segment *segments, int count, const float *x, const float *z, CurveTile *tile);
} GroundKernels;

SIMD_DECLARE(const GroundKernels, ground_kernels);

static inline const GroundKernels *ground_kernels(void)
{
    int lanes = system_vector_lanes();
    return SIMD_PICK(ground_kernels, lanes);
}

// Where the noise rule of the `index`-th layer or entry starts from.
static inline uint32_t ground_rule_seed(int seed, int index)
{
    return 104729u * (uint32_t)seed + 7u * (uint32_t)index;
}

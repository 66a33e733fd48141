#include "compile/terrain/noise.simd.h"

static void add_fractal(const Fractal *fractal, float amount, const float *x, float z, int count, float *heights)
{
    for (int i = 0; i < count; i += LANES)
        store(heights + i, load(heights + i) + amount * fractal_noise(fractal, load(x + i), splat(z)));
}

// For rise >= 0. Three halvings leave an angle for which a short series is exact in single precision.
SIMD_INLINE Floats slope_degrees(Floats rise)
{
    Floats t = vmin(rise, splat(1e9f));
    for (int halving = 0; halving < 3; halving++)
        t /= 1 + vsqrt(1 + t * t);
    Floats s = t * t;
    return t * (1 + s * (-1 / 3.f + s * (1 / 5.f + s * (-1 / 7.f + s * (1 / 9.f))))) * (8 * 57.2957795f);
}

static void to_slopes(float *values, int count)
{
    for (int i = 0; i < count; i += LANES)
        store(values + i, slope_degrees(load(values + i)));
}

// From 0 to 1 as `x` passes zero.
SIMD_INLINE Floats ramp(Floats x, float fade)
{
    if (fade == 0) return choose(x >= 0, splat(1), splat(0));
    Floats t = vclamp(x / fade + 0.5f, 0, 1);
    return t * t * (3 - 2 * t);
}

SIMD_INLINE Floats band(const BandRule *rule, Floats value)
{
    return ramp(value - rule->above, rule->fade) * ramp(rule->below - value, rule->fade);
}

static void apply_rules(const GroundRules *rules, uint32_t seed, GroundSamples samples, float *weights)
{
    const PatchRule *patches = &rules->noise;
    Fractal fractal = {seed + (uint32_t)patches->seed, patches->scale, .roughness = 0.5f, .octaves = 3};
    for (int i = 0; i < samples.count; i += LANES) {
        Floats weight = load(weights + i);
        if (rules->path.is_set)
            weight *= band(&rules->path, samples.path_distance ? load(samples.path_distance + i) : splat(1e9f));
        if (rules->height.is_set) weight *= band(&rules->height, load(samples.height + i));
        if (rules->slope.is_set) weight *= band(&rules->slope, slope_degrees(load(samples.steepness + i)));
        if (patches->scale > 0 && lane_bits(weight > 0)) {
            Floats noise = fractal_noise(&fractal, load(samples.x + i), load(samples.z + i));
            weight *= ramp((noise + 1) * 0.5f - (1 - patches->cover), patches->fade);
        }
        store(weights + i, weight);
    }
}

static void find_nearest(const Segment *segments, int count, const float *x, const float *z, CurveTile *tile)
{
    for (int row = 0; row < CURVE_TILE; row++) {
        for (int column = 0; column < CURVE_TILE; column += LANES) {
            Floats here = load(x + column), least = splat(FLT_MAX), best_along = splat(0);
            Ints best = splat_int(0);
            for (const Segment *segment = segments; segment < segments + count; segment++) {
                Floats dx = here - segment->start.x, dz = splat(z[row] - segment->start.y);
                Floats along = vclamp((dx * segment->run.x + dz * segment->run.y) * segment->inverse_length2, 0, 1);
                dx -= along * segment->run.x;
                dz -= along * segment->run.y;
                Floats distance2 = dx * dx + dz * dz;
                Ints is_nearer = distance2 < least;
                least = vmin(distance2, least);
                best_along = choose(is_nearer, along, best_along);
                best = choose_ints(is_nearer, splat_int(segment->index), best);
            }
            store(&tile->distance[row][column], vsqrt(least));
            store(&tile->along[row][column], best_along);
            store_ints(&tile->segment[row][column], best);
        }
    }
}

const GroundKernels SIMD_NAME(ground_kernels) = {add_fractal, apply_rules, to_slopes, find_nearest};

// Cloth folds: how far they push a primitive's surface inwards.
#pragma once

#include "field/shapes.simd.h"

// base^exponent for a base in (0, 1] and an exponent in (0, 1], within 1e-4.
SIMD_INLINE Floats small_power(Floats base, float exponent)
{
    Ints whole = ((Ints)base - 0x3F3504F3) >> 23; // leaves a mantissa between 1/sqrt(2) and sqrt(2)
    Floats mantissa = (Floats)((Ints)base - whole * (1 << 23)), s = (mantissa - 1) / (mantissa + 1);
    Floats log2 = __builtin_convertvector(whole, Floats) + s * (2.885390f + s * s * (0.961797f + s * s * 0.577078f));
    Floats scaled = log2 * exponent, nearest = vround(scaled), x = scaled - nearest;
    Floats rest = 1 + x * (0.693147f + x * (0.240227f + x * (0.055504f + x * (0.009618f + x * 0.001333f))));
    return (Floats)((Ints)rest + __builtin_convertvector(nearest, Ints) * (1 << 23));
}

// The cosine of `count` times the angle of the unit vector (x, y).
SIMD_INLINE Floats multiple_cosine(Floats x, Floats y, int count)
{
    Floats real = splat(1), imaginary = splat(0);
    for (; count; count >>= 1) {
        Floats next = count & 1 ? real * x - imaginary * y : real, squared = x * x - y * y;
        if (count & 1) imaginary = real * y + imaginary * x;
        real = next;
        y = 2 * x * y;
        x = squared;
    }
    return real;
}

SIMD_INLINE Floats fold_depth(const FieldFolds *folds, Floats3 q)
{
    Floats t = vclamp((q.y - folds->from_y) / (folds->to_y - folds->from_y), 0, 1), cosine, spacing;
    if (folds->are_rings) {
        Floats sine;
        vsincos(t * (6.2831853f * (float)folds->count), &sine, &cosine);
        spacing = splat((folds->to_y - folds->from_y) / (float)folds->count);
    } else {
        Floats3 offset = sub3(q, splat3(folds->centre.axis));
        Floats x = dot3(offset, splat3(folds->front.axis)), y = dot3(offset, splat3(folds->side.axis));
        Floats radius = safe_root(x * x + y * y);
        cosine = multiple_cosine(x / radius, y / radius, folds->count);
        spacing = radius * (6.2831853f / (float)folds->count);
    }
    // A trace of softness keeps the ridges' slopes finite.
    Floats wave = vclamp(0.5f - 0.499f * cosine, 1e-3f, 1), rest = 1 - t;
    Floats profile = small_power(wave, folds->exponent) - small_power(splat(1e-3f), folds->exponent);
    return vmin(splat(folds->depth), spacing / 4) * vclamp(profile, 0, 1) * rest * vsqrt(rest);
}

// To be added to the primitive's own sample. The gradient is by differences.
SIMD_INLINE Sample folds_sample(const Primitive *primitive, Floats3 p, bool with_gradient)
{
    Sample sample = {.d = fold_depth(primitive->folds, local_point(primitive, p).q)};
    float step = 0.02f * primitive->folds->depth;
    Floats *slopes[3] = {&sample.gradient.x, &sample.gradient.y, &sample.gradient.z};
    for (int axis = 0; with_gradient && axis < 3; axis++) {
        Floats3 beside = add3(p, splat3(vec3_scale(vec3_axis(axis), step).axis));
        *slopes[axis] = (fold_depth(primitive->folds, local_point(primitive, beside).q) - sample.d) / step;
    }
    return sample;
}

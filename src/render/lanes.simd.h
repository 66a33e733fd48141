// The vector arithmetic that only pictures need. Like base/simd.h, it gives the same bits at every width.
#pragma once

#include "base/simd.h"
#include "base/vec.h"

SIMD_INLINE Floats gather(const float *table, Ints index)
{
#if defined(X86) && LANES == 16
    return _mm512_i32gather_ps((__m512i)index, table, 4);
#elif defined(X86) && LANES == 8
    return _mm256_i32gather_ps(table, (__m256i)index, 4);
#else
    return (Floats){table[index[0]], table[index[1]], table[index[2]], table[index[3]]};
#endif
}

SIMD_INLINE Floats vmix(Floats a, Floats b, Floats t)
{
    return a + (b - a) * t;
}

SIMD_INLINE Floats3 mix3(Floats3 a, Floats3 b, Floats t)
{
    return add3(a, scale3(sub3(b, a), t));
}

SIMD_INLINE Floats3 all3(Floats v)
{
    return (Floats3){v, v, v};
}

SIMD_INLINE Floats3 unit3(Floats3 v)
{
    return scale3(v, 1 / vsqrt(vmax(dot3(v, v), splat(1e-36f))));
}

SIMD_INLINE Floats3 transform3(const Mat3 *m, Floats3 v)
{
    return (Floats3){dot3(splat3(m->row[0].axis), v), dot3(splat3(m->row[1].axis), v), dot3(splat3(m->row[2].axis), v)};
}

// For positive numbers; within 1e-5.
SIMD_INLINE Floats vlog2(Floats v)
{
    Floats mantissa = (Floats)(((Ints)v & 0x7fffff) | 0x3f800000);
    Floats t = (mantissa - 1.41421356f) / (mantissa + 1.41421356f), square = t * t;
    return to_floats(((Ints)v >> 23) - 127) + 0.5f + t * (2.88539008f + square * (0.96179669f + square * 0.57707802f));
}

SIMD_INLINE Floats vexp2(Floats v)
{
    v = vclamp(v, -60, 60);
    Floats whole = vround(v), x = (v - whole) * 0.69314718f;
    Floats rest = 1 + x * (1 + x * (0.5f + x * (1 / 6.f + x * (1 / 24.f + x * (1 / 120.f)))));
    return rest * (Floats)((to_ints(whole) + 127) << 23);
}

SIMD_INLINE Floats vpow(Floats base, Floats exponent)
{
    return vexp2(exponent * vlog2(vmax(base, splat(1e-30f))));
}

// Between the four cells around a place, where cell (i, j) has its middle at (i + 0.5, j + 0.5).
SIMD_INLINE Floats sample_grid(const float *grid, int width, int height, Floats x, Floats y)
{
    x = vclamp(x - 0.5f, 0, (float)width - 1.001f);
    y = vclamp(y - 0.5f, 0, (float)height - 1.001f);
    Floats across = x - whole_part(x);
    Ints at = to_ints(y) * width + to_ints(x);
    return vmix(vmix(gather(grid, at), gather(grid + 1, at), across),
                vmix(gather(grid + width, at), gather(grid + width + 1, at), across), y - whole_part(y));
}

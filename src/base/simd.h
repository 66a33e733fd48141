// Vectors of floats for kernels. A file named *.simd.c is compiled once for each width, with LANES set to 4, 8 or 16;
// it names what it exports with SIMD_NAME, and callers pick one with SIMD_DECLARE and SIMD_PICK.
// Only exactly rounded operations appear here, so every width gives the same bits.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

// Arrays that kernels read or write are padded to a multiple of this.
enum { MOST_LANES = 16 };

static inline int simd_padded(int count)
{
    return (count + MOST_LANES - 1) & -MOST_LANES;
}

#ifdef __x86_64__
#define SIMD_DECLARE(Type, name) extern Type name##_4, name##_8, name##_16
#define SIMD_PICK(name, lanes) ((lanes) == 16 ? &name##_16 : (lanes) == 8 ? &name##_8 : &name##_4)
#else
#define SIMD_DECLARE(Type, name) extern Type name##_4
#define SIMD_PICK(name, lanes) ((void)(lanes), &name##_4)
#endif

#ifdef LANES

#define SIMD_PASTE(name, lanes) name##_##lanes
#define SIMD_EXPAND(name, lanes) SIMD_PASTE(name, lanes)
#define SIMD_NAME(name) SIMD_EXPAND(name, LANES)
#define SIMD_INLINE static inline __attribute__((always_inline))

#ifdef __x86_64__
#include <immintrin.h>
#if LANES == 16
#define X86(operation) _mm512_##operation##_ps
#elif LANES == 8
#define X86(operation) _mm256_##operation##_ps
#else
#define X86(operation) _mm_##operation##_ps
#endif
#endif

typedef float Floats __attribute__((vector_size(4 * LANES)));
typedef float UnalignedFloats __attribute__((vector_size(4 * LANES), aligned(4)));
typedef int32_t Ints __attribute__((vector_size(4 * LANES))); // comparisons give these: -1 for true, 0 for false

typedef struct Floats3 {
    Floats x, y, z;
} Floats3;

SIMD_INLINE Floats splat(float value)
{
    return value - (Floats){0};
}

SIMD_INLINE Ints splat_int(int32_t value)
{
    return value - (Ints){0};
}

SIMD_INLINE Floats load(const float *from)
{
    Floats v;
    memcpy(&v, from, sizeof v);
    return v;
}

SIMD_INLINE Ints load_ints(const int32_t *from)
{
    Ints v;
    memcpy(&v, from, sizeof v);
    return v;
}

SIMD_INLINE void store(float *to, Floats v)
{
    *(UnalignedFloats *)to = v; // unlike memcpy, this tells the compiler that only floats have changed
}

SIMD_INLINE void store_ints(int32_t *to, Ints v)
{
    memcpy(to, &v, sizeof v);
}

SIMD_INLINE Ints choose_ints(Ints condition, Ints yes, Ints no)
{
    return (condition & yes) | (~condition & no);
}

SIMD_INLINE Floats choose(Ints condition, Floats yes, Floats no)
{
    return (Floats)choose_ints(condition, (Ints)yes, (Ints)no);
}

// Bit i is set where lane i holds true.
SIMD_INLINE unsigned lane_bits(Ints condition)
{
#if defined(X86) && LANES == 16
    return _mm512_movepi32_mask((__m512i)condition);
#elif defined(X86)
    return (unsigned)X86(movemask)((Floats)condition);
#else
    unsigned bits = 0;
    for (int i = 0; i < LANES; i++)
        bits |= (unsigned)(condition[i] & 1) << i;
    return bits;
#endif
}

SIMD_INLINE Floats vmin(Floats a, Floats b)
{
#ifdef X86
    return X86(min)(a, b);
#else
    return choose(a < b, a, b);
#endif
}

SIMD_INLINE Floats vmax(Floats a, Floats b)
{
#ifdef X86
    return X86(max)(a, b);
#else
    return choose(a > b, a, b);
#endif
}

SIMD_INLINE float lanes_most(Floats v)
{
#if defined(X86) && LANES == 16
    return _mm512_reduce_max_ps(v);
#else
    float most = v[0];
    for (int i = 1; i < LANES; i++)
        most = v[i] > most ? v[i] : most;
    return most;
#endif
}

SIMD_INLINE Floats vsqrt(Floats v)
{
#ifdef X86
    return X86(sqrt)(v);
#else
    for (int i = 0; i < LANES; i++)
        v[i] = __builtin_sqrtf(v[i]);
    return v;
#endif
}

SIMD_INLINE Floats vclamp(Floats v, float low, float high)
{
    return vmin(vmax(v, splat(low)), splat(high));
}

SIMD_INLINE Floats vabs(Floats v)
{
    return (Floats)((Ints)v & INT32_MAX);
}

// `v`, negated where `sign` is negative.
SIMD_INLINE Floats flip_by_sign(Floats v, Floats sign)
{
    return (Floats)((Ints)v ^ ((Ints)sign & INT32_MIN));
}

// To the nearest whole number, for |v| < 2^22.
SIMD_INLINE Floats vround(Floats v)
{
    return (v + 0x1.8p23f) - 0x1.8p23f;
}

SIMD_INLINE Ints to_ints(Floats v) // towards zero
{
    return __builtin_convertvector(v, Ints);
}

SIMD_INLINE Floats to_floats(Ints v)
{
    return __builtin_convertvector(v, Floats);
}

SIMD_INLINE Floats whole_part(Floats v)
{
    return to_floats(to_ints(v));
}

SIMD_INLINE Floats vsmoothstep(Floats t)
{
    t = vclamp(t, 0, 1);
    return t * t * (3 - 2 * t);
}

// Within 2e-7 for |radians| up to a few thousand.
SIMD_INLINE void vsincos(Floats radians, Floats *sine, Floats *cosine)
{
    Floats shifted = radians * 0.318309886f + 0x1.8p23f; // its last bit tells odd half turns from even
    Floats half_turns = shifted - 0x1.8p23f;
    Floats sign = (Floats)(-((Ints)shifted & 1));
    Floats x = vclamp((radians - half_turns * 3.140625f) - half_turns * 9.67653590e-4f, -1.58f, 1.58f);
    Floats s = x * x;
    Floats odd = -1 / 6.f + s * (1 / 120.f + s * (-1 / 5040.f + s * (1 / 362880.f + s * (-1 / 39916800.f))));
    Floats even = 1 / 24.f + s * (-1 / 720.f + s * (1 / 40320.f + s * (-1 / 3628800.f + s * (1 / 479001600.f))));
    *sine = flip_by_sign(x + x * s * odd, sign);
    *cosine = flip_by_sign(1 + s * (-0.5f + s * even), sign);
}

SIMD_INLINE Floats3 splat3(const float xyz[3])
{
    return (Floats3){splat(xyz[0]), splat(xyz[1]), splat(xyz[2])};
}

SIMD_INLINE Floats3 add3(Floats3 a, Floats3 b)
{
    return (Floats3){a.x + b.x, a.y + b.y, a.z + b.z};
}

SIMD_INLINE Floats3 sub3(Floats3 a, Floats3 b)
{
    return (Floats3){a.x - b.x, a.y - b.y, a.z - b.z};
}

SIMD_INLINE Floats3 mul3(Floats3 a, Floats3 b)
{
    return (Floats3){a.x * b.x, a.y * b.y, a.z * b.z};
}

SIMD_INLINE Floats3 scale3(Floats3 a, Floats s)
{
    return (Floats3){a.x * s, a.y * s, a.z * s};
}

SIMD_INLINE Floats dot3(Floats3 a, Floats3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

SIMD_INLINE Floats3 choose3(Ints condition, Floats3 yes, Floats3 no)
{
    return (Floats3){choose(condition, yes.x, no.x), choose(condition, yes.y, no.y), choose(condition, yes.z, no.z)};
}

#endif

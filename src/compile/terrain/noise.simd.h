// Gradient noise in the plane (Perlin 2002), on a hashed lattice.
#pragma once

#include "compile/terrain/kernels.h"

typedef uint32_t Words __attribute__((vector_size(4 * LANES)));

// The mixer is Chris Wellons's lowbias32.
SIMD_INLINE Words lattice_hash(Ints i, Ints j, uint32_t seed)
{
    Words hash = ((Words)i * 0x8DA6B343u) ^ ((Words)j * 0xD8163841u) ^ (seed * 0x9E3779B1u);
    hash = (hash ^ (hash >> 16)) * 0x7FEB352Du;
    hash = (hash ^ (hash >> 15)) * 0x846CA68Bu;
    return hash ^ (hash >> 16);
}

// The hash's last three bits pick one of four directions along the axes, or four diagonals.
SIMD_INLINE Floats corner_rise(Words hash, Floats x, Floats z)
{
    Floats first_sign = (Floats)(hash << 31), second_sign = (Floats)(hash << 30);
    Floats straight = flip_by_sign(choose((hash & 2) != 0, z, x), first_sign);
    Floats diagonal = (flip_by_sign(x, first_sign) + flip_by_sign(z, second_sign)) * 0.70710678f;
    return choose((hash & 4) != 0, diagonal, straight);
}

// Gives the whole part, and leaves the fraction.
SIMD_INLINE Ints split_whole(Floats *v)
{
    Floats safe = vclamp(*v, -0x1p30f, 0x1p30f);
    Ints whole = __builtin_convertvector(safe, Ints);
    whole += __builtin_convertvector(whole, Floats) > safe;
    *v = safe - __builtin_convertvector(whole, Floats);
    return whole;
}

SIMD_INLINE Floats quintic_fade(Floats t)
{
    return t * t * t * (t * (t * 6 - 15) + 10);
}

SIMD_INLINE Floats gradient_noise(Floats x, Floats z, uint32_t seed)
{
    Ints i = split_whole(&x), j = split_whole(&z);
    Floats a = corner_rise(lattice_hash(i, j, seed), x, z);
    Floats b = corner_rise(lattice_hash(i + 1, j, seed), x - 1, z);
    Floats c = corner_rise(lattice_hash(i, j + 1, seed), x, z - 1);
    Floats d = corner_rise(lattice_hash(i + 1, j + 1, seed), x - 1, z - 1);
    Floats across = quintic_fade(x), near = a + (b - a) * across, far = c + (d - c) * across;
    return (near + (far - near) * quintic_fade(z)) * 1.4142135f;
}

SIMD_INLINE Floats fractal_noise(const Fractal *fractal, Floats x, Floats z)
{
    Floats sum = splat(0);
    float strength = 1, total = 0;
    x /= fractal->scale;
    z /= fractal->scale;
    for (int octave = 0; octave < fractal->octaves; octave++) {
        Floats noise = gradient_noise(x + 17.17f * (float)octave, z - 31.31f * (float)octave,
                                      16 * fractal->seed + (uint32_t)octave);
        sum += strength * (fractal->ridged ? 1 - 2 * vabs(noise) : noise);
        total += strength;
        strength *= fractal->roughness;
        x *= 2;
        z *= 2;
    }
    return sum / total;
}

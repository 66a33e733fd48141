// NumPy's default_rng, draw for draw, so that a seed gives the same rock here as in the Python original.
// SeedSequence feeds PCG64 (O'Neill 2014); normals come from a 256-layer ziggurat (Marsaglia and Tsang 2000).
#pragma once

#include <stdint.h>

typedef struct NumpyRandom {
    __uint128_t state, increment;
} NumpyRandom;

NumpyRandom numpy_random_seeded(uint32_t seed);
uint64_t numpy_random_bits(NumpyRandom *random);
double numpy_random_uniform(NumpyRandom *random); // in [0, 1)
double numpy_random_normal(NumpyRandom *random);

// Unrelated bits for each number: noise that can be read in any order.
static inline uint32_t random_hash(uint32_t number)
{
    number = (number ^ number >> 16) * 0x85ebca6bU + 0x9e3779b9U;
    number = (number ^ number >> 13) * 0xc2b2ae35U;
    return number ^ number >> 16;
}

// The same for a cell of a grid, in [0, 1).
static inline float random_at(uint32_t seed, int x, int y, int z)
{
    uint32_t bits = random_hash(random_hash(random_hash(random_hash(seed) + (uint32_t)x) + (uint32_t)y) + (uint32_t)z);
    return (float)(bits >> 8) / (1 << 24);
}

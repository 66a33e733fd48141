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

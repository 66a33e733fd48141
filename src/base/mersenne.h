// Python's random.Random, draw for draw, so that a seed gives the same meadow and the same burst here as in the Python
// original. It is MT19937 (Matsumoto and Nishimura 1998).
#pragma once

#include <stdint.h>

enum { MERSENNE_WORDS = 624 };

typedef struct Mersenne {
    uint32_t state[MERSENNE_WORDS];
    double ready[MERSENNE_WORDS / 2]; // one twist's draws
    int next;
} Mersenne;

void mersenne_seed(Mersenne *random, int seed);
void mersenne_seed_text(Mersenne *random, const char *text);
void mersenne_refill(Mersenne *random);

// In [0, 1).
static inline double mersenne_uniform(Mersenne *random)
{
    if (random->next == MERSENNE_WORDS / 2) mersenne_refill(random);
    return random->ready[random->next++];
}

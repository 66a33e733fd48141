#include "base/random.h"

#include <math.h>
#include <pthread.h>
#include <stdbool.h>

#include "base/maths.h"

#define PCG_MULTIPLIER (((__uint128_t)0x2360ED051FC65DA4 << 64) | 0x4385DF649FCCF645)

enum { POOL_WORDS = 4, LAYERS = 256 };

static const double TAIL_START = 3.6541528853610088, LAYER_AREA = 0.004928673233974658;

typedef struct SeedHash {
    uint32_t constant, multiplier;
} SeedHash;

static uint32_t seed_hash(SeedHash *hash, uint32_t value)
{
    value ^= hash->constant;
    hash->constant *= hash->multiplier;
    value *= hash->constant;
    return value ^ (value >> 16);
}

NumpyRandom numpy_random_seeded(uint32_t seed)
{
    SeedHash mixing = {0x43B0D7E5, 0x931E8875};
    uint32_t pool[POOL_WORDS];
    for (int i = 0; i < POOL_WORDS; i++)
        pool[i] = seed_hash(&mixing, i == 0 ? seed : 0);
    for (int from = 0; from < POOL_WORDS; from++) {
        for (int to = 0; to < POOL_WORDS; to++) {
            if (from == to) continue;
            uint32_t mixed = 0xCA01F9DD * pool[to] - 0x4973F715 * seed_hash(&mixing, pool[from]);
            pool[to] = mixed ^ (mixed >> 16);
        }
    }

    SeedHash drawing = {0x8B51F9DD, 0x58F38DED};
    uint64_t words[4] = {0};
    for (int i = 0; i < 8; i++)
        words[i / 2] |= (uint64_t)seed_hash(&drawing, pool[i % POOL_WORDS]) << (32 * (i % 2));

    __uint128_t start = ((__uint128_t)words[0] << 64) | words[1];
    __uint128_t increment = 2 * (((__uint128_t)words[2] << 64) | words[3]) + 1;
    return (NumpyRandom){(increment + start) * PCG_MULTIPLIER + increment, increment};
}

uint64_t numpy_random_bits(NumpyRandom *random)
{
    random->state = random->state * PCG_MULTIPLIER + random->increment;
    uint64_t folded = (uint64_t)(random->state >> 64) ^ (uint64_t)random->state;
    unsigned turn = (unsigned)(random->state >> 122);
    return (folded >> turn) | (folded << (-turn & 63));
}

double numpy_random_uniform(NumpyRandom *random)
{
    return (double)(numpy_random_bits(random) >> 11) * 0x1p-53;
}

static double bell(double x)
{
    return maths_exp(-x * x / 2);
}

// Constant once made; computing it beats keeping 256 literals.
static double layer_edges[LAYERS];

static void compute_layer_edges(void)
{
    layer_edges[LAYERS - 1] = TAIL_START;
    for (int i = LAYERS - 2; i > 0; i--)
        layer_edges[i] = sqrt(-2 * maths_log(LAYER_AREA / layer_edges[i + 1] + bell(layer_edges[i + 1])));
}

static double draw_tail(NumpyRandom *random)
{
    for (;;) {
        double beyond = -maths_log(1 - numpy_random_uniform(random)) / TAIL_START;
        double height = -maths_log(1 - numpy_random_uniform(random));
        if (2 * height > beyond * beyond) return TAIL_START + beyond;
    }
}

double numpy_random_normal(NumpyRandom *random)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, compute_layer_edges);

    for (;;) {
        uint64_t bits = numpy_random_bits(random);
        int layer = (int)(bits & 0xFF);
        double sign = bits & 0x100 ? -1 : 1;
        uint64_t fraction = (bits >> 9) & 0xFFFFFFFFFFFFF;

        double width = layer ? layer_edges[layer] : LAYER_AREA / bell(TAIL_START);
        double z = (double)fraction * 0x1p-52 * width;
        if (z < (layer ? layer_edges[layer - 1] : TAIL_START)) return sign * z;
        if (layer == 0) return fraction & 0x100 ? -draw_tail(random) : draw_tail(random);

        double bottom = bell(layer_edges[layer]), top = bell(layer_edges[layer - 1]);
        if (bottom + (top - bottom) * numpy_random_uniform(random) < bell(z)) return sign * z;
    }
}

#include "base/mersenne.h"

#include <nettle/sha2.h>
#include <stdlib.h>

#include "base/str.h"

enum { N = MERSENNE_WORDS, M = 397 };

static uint32_t scrambled(uint32_t word, uint32_t multiplier)
{
    return (word ^ (word >> 30)) * multiplier;
}

// The place after `i` while seeding, which wraps round to 1.
static int step_on(uint32_t *state, int i)
{
    if (i + 1 < N) return i + 1;
    state[0] = state[N - 1];
    return 1;
}

static void seed_by_words(Mersenne *random, const uint32_t *key, int count)
{
    uint32_t *state = random->state;
    state[0] = 19650218;
    for (int i = 1; i < N; i++)
        state[i] = scrambled(state[i - 1], 1812433253) + (uint32_t)i;
    int i = 1;
    for (int k = 0; k < (count > N ? count : N); k++, i = step_on(state, i))
        state[i] = (state[i] ^ scrambled(state[i - 1], 1664525)) + key[k % count] + (uint32_t)(k % count);
    for (int k = 1; k < N; k++, i = step_on(state, i))
        state[i] = (state[i] ^ scrambled(state[i - 1], 1566083941)) - (uint32_t)i;
    state[0] = 0x80000000;
    random->next = N / 2;
}

void mersenne_seed(Mersenne *random, int seed)
{
    seed_by_words(random, &(uint32_t){(uint32_t)llabs(seed)}, 1);
}

// The seed is the text and then its SHA-512, read as one big-endian integer.
void mersenne_seed_text(Mersenne *random, const char *text)
{
    Arena scratch = {0};
    Buffer bytes = {.arena = &scratch};
    buffer_append(&bytes, text, strlen(text));
    struct sha512_ctx hash;
    sha512_init(&hash);
    sha512_update(&hash, strlen(text), (const uint8_t *)text);
    sha512_digest(&hash, SHA512_DIGEST_SIZE, buffer_extend(&bytes, SHA512_DIGEST_SIZE));

    int count = (int)(bytes.size + 3) / 4;
    uint32_t *key = ARENA_ARRAY(&scratch, uint32_t, count);
    for (size_t i = 0; i < bytes.size; i++)
        key[i / 4] |= (uint32_t)(uint8_t)bytes.data[bytes.size - 1 - i] << (8 * (i % 4));
    seed_by_words(random, key, count);
    arena_release(&scratch);
}

static uint32_t twisted(uint32_t word, uint32_t next, uint32_t far)
{
    return far ^ (((word & 0x80000000) | (next & 0x7FFFFFFF)) >> 1) ^ (-(next & 1) & 0x9908B0DF);
}

static uint32_t tempered(uint32_t word)
{
    word ^= word >> 11;
    word ^= (word << 7) & 0x9D2C5680;
    word ^= (word << 15) & 0xEFC60000;
    return word ^ (word >> 18);
}

void mersenne_refill(Mersenne *random)
{
    uint32_t *state = random->state;
    for (int i = 0; i < N - M; i++)
        state[i] = twisted(state[i], state[i + 1], state[i + M]);
    for (int i = N - M; i < N - 1; i++)
        state[i] = twisted(state[i], state[i + 1], state[i + M - N]);
    state[N - 1] = twisted(state[N - 1], state[0], state[M - 1]);

    for (int i = 0; i < N / 2; i++) {
        int high = (int)(tempered(state[2 * i]) >> 5), low = (int)(tempered(state[2 * i + 1]) >> 6);
        random->ready[i] = (high * 0x1p26 + low) * 0x1p-53;
    }
    random->next = 0;
}

// Hashes of content, for telling whether it has changed (XXH3). They guard against accidents, not against forgery.
#pragma once

#include "base/str.h"

typedef struct Digest {
    uint64_t low, high;
} Digest;

Digest digest_of(Bytes content);
uint64_t checksum_of(Bytes content);
const char *digest_hex(Arena *arena, Digest digest); // 32 digits

static inline bool digest_equal(Digest a, Digest b)
{
    return a.low == b.low && a.high == b.high;
}

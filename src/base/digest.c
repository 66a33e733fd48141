#include "base/digest.h"

#include <inttypes.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

Digest digest_of(Bytes content)
{
    XXH128_hash_t hash = XXH3_128bits(content.data, content.size);
    return (Digest){hash.low64, hash.high64};
}

uint64_t checksum_of(Bytes content)
{
    return XXH3_64bits(content.data, content.size);
}

const char *digest_hex(Arena *arena, Digest digest)
{
    return str_format(arena, "%016" PRIx64 "%016" PRIx64, digest.high, digest.low);
}

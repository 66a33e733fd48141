#include "base/sha256.h"

#include <nettle/base16.h>
#include <nettle/sha2.h>

#include "base/mapping.h"

static const char *finish(Arena *arena, struct sha256_ctx *state)
{
    uint8_t digest[SHA256_DIGEST_SIZE];
    char *hex = ARENA_ARRAY(arena, char, 2 * SHA256_DIGEST_SIZE + 1);
    sha256_digest(state, sizeof digest, digest);
    base16_encode_update(hex, sizeof digest, digest);
    return hex;
}

const char *sha256_hex(Arena *arena, Bytes content)
{
    struct sha256_ctx state;
    sha256_init(&state);
    sha256_update(&state, content.size, content.data);
    return finish(arena, &state);
}

const char *sha256_of_file(Arena *arena, const char *path)
{
    Bytes content;
    if (!file_map(path, &content)) return NULL;
    const char *hash = sha256_hex(arena, content);
    file_unmap(content);
    return hash;
}

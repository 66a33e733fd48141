#include "base/sha256.h"

#include <errno.h>
#include <fcntl.h>
#include <nettle/base16.h>
#include <nettle/sha2.h>
#include <unistd.h>

#include "base/files.h"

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
    errno = EINVAL; // for something that is there, but is no regular file
    int file = file_exists(path) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (file < 0) return NULL;
    struct sha256_ctx state;
    sha256_init(&state);
    uint8_t piece[1 << 16];
    ssize_t got;
    while ((got = read(file, piece, sizeof piece)) > 0)
        sha256_update(&state, (size_t)got, piece);
    close(file);
    return got == 0 ? finish(arena, &state) : NULL;
}

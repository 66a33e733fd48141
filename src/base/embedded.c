#include "base/embedded.h"

Bytes embedded_file(const char *path)
{
    for (const EmbeddedFile *file = EMBEDDED_FILES; file->path; file++)
        if (str_equal(file->path, path))
            return (Bytes){(const uint8_t *)file->start, (size_t)(file->end - file->start)};
    return (Bytes){0};
}

const char *embedded_text(const char *path)
{
    return (const char *)embedded_file(path).data;
}

StrList embedded_list(Arena *arena, const char *prefix, const char *suffix)
{
    StrList names = {0};
    for (const EmbeddedFile *file = EMBEDDED_FILES; file->path; file++) {
        if (!str_starts_with(file->path, prefix)) continue;
        const char *rest = file->path + strlen(prefix);
        if (str_ends_with(rest, suffix)) LIST_PUSH(arena, names, str_slice(arena, rest, strlen(rest) - strlen(suffix)));
    }
    return names;
}

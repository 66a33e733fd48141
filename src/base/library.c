#include "base/library.h"

#include <dlfcn.h>

const char *library_load(Arena *arena, const char *const *files, const char *const *names, void *functions)
{
    void *library = NULL;
    for (const char *const *file = files; *file && !library; file++)
        library = dlopen(*file, RTLD_NOW | RTLD_LOCAL);
    if (!library) return str_format(arena, "the library %s is not installed", files[0]);
    for (size_t i = 0; names[i]; i++) {
        void *function = dlsym(library, names[i]);
        if (!function) return str_format(arena, "the library %s is too old: it has no %s", files[0], names[i]);
        memcpy((char *)functions + i * sizeof function, &function, sizeof function);
    }
    return NULL;
}

// The one answer to "where is the content?".
#pragma once

#include "base/str.h"

typedef struct ContentRoot {
    const char *path; // absolute: a folder or a vault; NULL when none was found
    const char *reason;
} ContentRoot;

// `given` and `start` may be NULL.
ContentRoot content_find_root(Arena *arena, const char *given, const char *start);

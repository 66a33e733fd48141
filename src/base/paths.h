// Paths as text: nothing here looks at a file.
#pragma once

#include "base/str.h"

const char *path_join(Arena *arena, const char *folder, const char *name); // an absolute `name` stands alone
const char *path_parent(Arena *arena, const char *path);
const char *path_name(const char *path);

// Absolute, with "." and ".." resolved by name.
const char *path_absolute(Arena *arena, const char *path);

// How to reach one absolute path from a folder.
const char *path_relative(Arena *arena, const char *path, const char *from);

// A project in a temporary folder, for the readers that take a path.
#pragma once

#include "notation/project.h"

// Made on first use, and removed at exit. Its palette has red, blue and white, and its model "ball" is a sphere.
const Project *scratch_project(void);

// Writes a file in it, and gives the absolute path.
const char *scratch_put(Arena *arena, const char *path, Bytes content);

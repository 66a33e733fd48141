// Shared libraries that are loaded only when they are needed, since linking them would slow every start.
#pragma once

#include "base/str.h"

// A struct of function pointers, and the names to fill it from, both made from one list of X(function).
#define LIBRARY_POINTER(function) __typeof__(function) *function;
#define LIBRARY_NAME(function) #function,

// Opens the first of `files` that exists, for good, and fills `functions` in the order of `names`. Both lists end with
// NULL. Gives NULL, or why it failed.
const char *library_load(Arena *arena, const char *const *files, const char *const *names, void *functions);

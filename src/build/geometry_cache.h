// Geometry from the cache when it is there, and into the cache when it is not.
#pragma once

#include "build/cache.h"
#include "build/compile.h"
#include "compile/geometry.h"

// `loaded` is what reading the model's text read.
Geometry geometry_through_cache(Arena *arena, const Model *model, InputList loaded, CompileOptions options);

// Geometry from the cache when it is there, and into the cache when it is not.
#pragma once

#include "build/cache.h"
#include "build/compile.h"
#include "compile/geometry.h"

// `loaded` is what reading the model's text read. False after an error, which is never cached.
bool geometry_through_cache(Arena *arena, Findings *findings, const Model *model, InputList loaded,
                            CompileOptions options, Geometry *geometry);

// A terrain's grids are large, so they are stored only once another model has asked for them.
const Asset *terrain_through_cache(Arena *arena, Findings *findings, const Compiled *compiled, InputList loaded,
                                   CompileOptions options);

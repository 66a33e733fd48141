// Rolls an effect's particles, and finds where each meets the floor.
#pragma once

#include "base/jobs.h"
#include "compile/compiled.h"

const AssetEffect *effect_build(Arena *arena, const Compiled *compiled, JobPool *pool);

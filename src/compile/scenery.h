// The assets of models that have no mesh of their own, and the effect that any model may carry.
#pragma once

#include "base/jobs.h"
#include "compile/compiled.h"

// For a model of which model_is_scenery holds, once lint_needs has passed it. NULL after an error.
const Asset *scenery_build(Arena *arena, Findings *findings, const Compiled *compiled, JobPool *pool);

// A copy of the compiled asset, with the model's effect rolled.
const Asset *scenery_add_effect(Arena *arena, const Compiled *compiled, JobPool *pool);

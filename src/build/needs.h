// Models that are built from other models: whatever a loader has put in Model.needs.
#pragma once

#include "build/compile.h"

// Compiles what `compiled->model` needs, side by side, into `compiled->needs`. False, with findings, when one is
// missing, broken or a template, or needs this model in turn. Their warnings are left to their own builds.
bool compile_needs(Arena *arena, Findings *findings, Compiled *compiled, CompileOptions options);

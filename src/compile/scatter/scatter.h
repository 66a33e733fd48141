// From a scatter's text, and the models that it names, to its instances.
#pragma once

#include "base/jobs.h"
#include "compile/compiled.h"

// Fills the asset's scatter and bounds. False, with a finding, when there would be too many instances.
bool scatter_build(Arena *arena, Findings *findings, const Compiled *compiled, JobPool *pool, Asset *asset);

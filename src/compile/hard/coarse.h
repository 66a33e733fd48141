// For a level of detail that even the plainest exact mesh does not fit.
#pragma once

#include "compile/hard/hard.h"

// `exact` with its edges collapsed down to the budget, and without the smallest details where that is not enough.
const HardMesh *hard_mesh_coarsened(Arena *arena, const Model *model, const HardMesh *exact, int budget, JobPool *pool);

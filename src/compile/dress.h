// The cheap stage of compiling: colours, materials, images, bones, clips and variants, laid on finished geometry.
#pragma once

#include "compile/geometry.h"

// NULL after an error.
const Asset *geometry_dress(Arena *arena, Findings *findings, const Model *model, const Geometry *geometry);

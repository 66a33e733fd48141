// Pieces that come off: each is meshed again by itself, so that it is closed where it met the body.
#pragma once

#include "compile/geometry.h"

// Adds the model's gibs to its finished geometry.
void gibs_add(Arena *arena, const Model *model, GeometryOptions options, Geometry *geometry);

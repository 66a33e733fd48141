// A smooth loft's distances, sampled from its triangles.
#pragma once

#include "field/grid.h"
#include "notation/shape.h"

const DistanceGrid *loft_grid(Arena *arena, const Shape *shape);

#pragma once

#include "mesh/regions.h"
#include "notation/part.h"

// Cuts the part's faces along the pattern's borders. Face.mark comes in as 0, and leaves as 1 under the second colour.
void pattern_cut(Mesh *mesh, Selection selection, const Part *part, const Pattern *pattern);

// Whether a point in the pattern's own frame has its colour.
bool pattern_covers(const Pattern *pattern, Vec3 point);

#pragma once

#include "mesh/regions.h"
#include "notation/part.h"

// Cuts the part's faces along the pattern's borders. Face.mark comes in as 0, and leaves as 1 under the second colour.
void pattern_cut(Mesh *mesh, Selection selection, const Part *part, const Pattern *pattern);

// Whether a point in the pattern's own frame has its colour.
bool pattern_covers(const Pattern *pattern, Vec3 point);

// The same for points on the part, in model space.
void pattern_covers_points(const Part *part, const Pattern *pattern, const Vec3 *points, int count, bool *covered);

typedef struct Dot {
    Vec3 centre;
    float radius;
} Dot;

// The ball that belongs to a cell of the lattice, in the pattern's frame.
Dot pattern_dot(const Pattern *pattern, const int cell[3]);

static inline bool pattern_dots_differ(const Pattern *pattern)
{
    return pattern->jitter > 0 || pattern->vary > 0;
}

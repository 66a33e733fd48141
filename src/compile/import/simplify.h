// Brings an imported mesh down to a budget. Unlike Kiln's own, it may have holes and hundreds of small pieces.
#pragma once

#include "mesh/mesh.h"

// A copy of `mesh`, which has lids, with at most `budget` real triangles if that can be done. Rims and the borders
// between labels are kept; where the budget cannot pay for them all, the smallest patches take a neighbour's label and
// part, and the smallest loose pieces are left out.
Mesh import_simplify(Arena *arena, const Mesh *mesh, int budget, JobPool *pool);

int count_real_triangles(const Mesh *mesh);

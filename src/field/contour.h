// Manifold dual contouring, after Schaefer, Ju and Warren 2007: a leaf gets a vertex for each sheet that passes
// through.
#pragma once

#include "field/brick.h"
#include "mesh/mesh.h"

// A closed, manifold, outward mesh of the tree's surface; empty when there is none. Each face carries the field's own
// plane and its owning part. Specks that only one or two samples support are left out.
Mesh field_contour(Arena *arena, const FieldTree *tree, MergeCost tolerance, JobPool *pool);

// The last step for a reduced mesh: settle it on the true surface, and read that surface's normals.
#pragma once

#include "field/tree.h"
#include "mesh/mesh.h"

// Moves vertices until the field averages zero over their triangles; flats and creases stay where they are.
// `trees` gives the field of each Face.part. The mesh must have no removed triangles.
// Fills `normals`, one per corner, and `doubtful`, one per triangle, for mesh_smooth_estimates.
void field_refit(Mesh *mesh, const FieldTree *const *trees, Vec3 *normals, bool *doubtful, JobPool *pool);

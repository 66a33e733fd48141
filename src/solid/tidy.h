// Makes an exact result fit for floats and engines. Every step keeps the mesh closed and manifold.
#pragma once

#include "mesh/mesh.h"

// Faces with one label must lie in one plane, that of their Face.normal, and no two edges may join the same vertices.
// Removes features under `tolerance` and vertices that shape nothing, and leaves each flat a Delaunay triangulation.
void tidy_mesh(Mesh *mesh, float tolerance);

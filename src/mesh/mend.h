// Last repairs to a reduced mesh, so that it is still sound after an engine welds it.
#pragma once

#include "mesh/mesh.h"

// Turns edges and relaxes vertices around triangles that have no area, or that face away from their Face.normal.
void mesh_mend_triangles(Mesh *mesh);

// Moves inwards each vertex that shares its place with another, as where two solids touch at an edge or a corner.
void mesh_separate_vertices(Mesh *mesh);

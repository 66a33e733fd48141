// Questions about a mesh that has no removed triangles.
#pragma once

#include "mesh/mesh.h"

Box mesh_bounds(const Mesh *mesh);

// Half-edges whose twin does not run back between the same two vertices. A closed manifold has none.
int mesh_count_open_edges(const Mesh *mesh);

// Numbers each triangle's connected component in order of appearance, and gives their count.
int mesh_number_components(const Mesh *mesh, int *components);

float triangle_distance2(Vec3 p, Vec3 a, Vec3 b, Vec3 c);

// Whether any triangle lies within `reach` of the point. Looks at every one.
bool mesh_is_near(const Mesh *mesh, Vec3 point, float reach);

// Normals for exact polygons.
#pragma once

#include "mesh/mesh.h"

// One for each corner. A flat keeps its own. Where `rounds_bevels`, a face whose mark is a band takes the normal of a
// flat beside it, or else shares one with the faces of its band.
Vec3 *hard_normals(Arena *arena, const Mesh *mesh, bool rounds_bevels);

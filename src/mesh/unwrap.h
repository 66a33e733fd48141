// Unique texture coordinates for a mesh, and the tangents that go with them.
#pragma once

#include "mesh/mesh.h"

enum { CHART_GAP = 8 }; // texels

typedef struct Unwrapping {
    Vec2 *uvs;   // per corner, 0 to 1, with v running down the image
    float texel; // metres
    int gap;     // texels between charts: under CHART_GAP when there were too many for the map
} Unwrapping;

// For a square map of `size` texels. The mesh must have no removed triangles.
Unwrapping mesh_unwrap(Arena *arena, const Mesh *mesh, int size);

// Per corner, as MikkTSpace gives them: each triangle's direction of rising u, made perpendicular to the corner's
// normal, and averaged by angle over the corners that share a place, a normal and coordinates. No chart is mirrored, so
// the bitangent, which points up the image, is always normal x tangent.
Vec3 *mesh_tangents(Arena *arena, const Mesh *mesh, const Vec3 *normals, const Vec2 *uvs);

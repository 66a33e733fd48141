// Shading normals for a mesh's corners.
#pragma once

#include "mesh/mesh.h"

// `normals` comes in with an estimate of the true surface's normal at each corner (each half-edge's start), as seen
// from that corner's own triangle. Corners that agree within `sharp_degrees` across an edge leave with one normal,
// bit for bit. A triangle whose three estimates are equal is a flat, and its neighbours take its normal.
void mesh_smooth_normals(const Mesh *mesh, float sharp_degrees, Vec3 *normals, JobPool *pool);

// The same for estimates from a field, whose clear creases stay sharp even under `sharp_degrees`. Some
// triangles, marked `doubtful`, lie askew to the surface and must have no say.
void mesh_smooth_estimates(const Mesh *mesh, float sharp_degrees, Vec3 *normals, const bool *doubtful, JobPool *pool);

// Each corner gets its triangle's own normal.
void mesh_face_normals(const Mesh *mesh, Vec3 *normals);

// From loose triangles, as files hold them, to connected ones.
#pragma once

#include "mesh/mesh.h"

// Numbers distinct keys in order of appearance, comparing their bytes. Gives each key's number.
int *number_distinct(Arena *arena, const void *keys, size_t key_size, int count, int *distinct);

// The same for points, taking those within about a millionth of the points' extent for one.
int *weld_points(Arena *arena, const Vec3 *points, int count, int *distinct);

// The edges that only one triangle uses, once `corners` (three per triangle) are welded.
int count_open_edges(const Vec3 *corners, int triangle_count);

// A lid closes a hole: it has this label and part, and a zero normal. Reduction keeps its rim, and ignores the rest.
enum { LID = -1 };

// Makes a closed manifold of any triangles. They are parted where more than two meet at an edge, where two face
// opposite ways, and where fans touch at a point; each hole then gets a lid. The real triangles come first, in order,
// less those that weld to a line. A face's `part` is the triangle that it was, and its label 0.
Mesh mesh_from_triangles(Arena *arena, const Vec3 *corners, int triangle_count);

// Halves edges until no two join the same pair of vertices, which the reducer needs. The surface does not move.
void mesh_halve_repeated_edges(Mesh *mesh);

static inline bool triangle_is_lid(const Mesh *mesh, int t)
{
    return mesh->faces[t].label == LID;
}

// A closed, manifold triangle mesh with adjacency. Half-edge 3t + i leaves corner i of triangle t.
#pragma once

#include <stdint.h>

#include "base/arena.h"
#include "base/jobs.h"
#include "base/vec.h"

enum { MESH_REMOVED = -1 };

typedef struct HalfEdge {
    int from; // MESH_REMOVED throughout a removed triangle
    int twin;
} HalfEdge;

// What a triangle stands for. The pieces of a split triangle inherit it.
typedef struct Face {
    Vec3 normal, point; // the true surface's tangent plane
    int label;          // an edge between two labels is a border, which reduction keeps
    int part;
    int mark; // scratch for whoever is cutting
} Face;

typedef struct Mesh {
    Arena *arena;
    Vec3 *positions;
    HalfEdge *edges;
    Face *faces;
    int vertex_count, vertex_capacity;
    int triangle_count, triangle_capacity;
} Mesh;

// Walking a mesh is mostly these two steps, so they are written to need no branch.
static inline int is_multiple_of_three(int n)
{
    return (unsigned)n * 0xAAAAAAABu <= 0x55555555u;
}
static inline int edge_next(int h)
{
    return h + 1 - 3 * is_multiple_of_three(h + 1);
}
static inline int edge_previous(int h)
{
    return h - 1 + 3 * is_multiple_of_three(h);
}
static inline int edge_triangle(int h)
{
    return (int)((unsigned)h / 3);
}
static inline int edge_to(const Mesh *mesh, int h)
{
    return mesh->edges[edge_next(h)].from;
}

// The next half-edge that leaves the same vertex.
static inline int edge_around(const Mesh *mesh, int h)
{
    return edge_next(mesh->edges[h].twin);
}

static inline Vec3 corner_position(const Mesh *mesh, int h)
{
    return mesh->positions[mesh->edges[h].from];
}
static inline bool triangle_is_removed(const Mesh *mesh, int t)
{
    return mesh->edges[3 * t].from == MESH_REMOVED;
}

// Twice the triangle's area, along its normal.
static inline Vec3 mesh_cross(const Mesh *mesh, int t)
{
    return triangle_cross(corner_position(mesh, 3 * t), corner_position(mesh, 3 * t + 1),
                          corner_position(mesh, 3 * t + 2));
}

static inline Vec3 mesh_centroid(const Mesh *mesh, int t)
{
    Vec3 two = vec3_add(corner_position(mesh, 3 * t), corner_position(mesh, 3 * t + 1));
    return vec3_scale(vec3_add(two, corner_position(mesh, 3 * t + 2)), 1 / 3.f);
}

static inline bool edge_is_border(const Mesh *mesh, int h)
{
    return mesh->faces[edge_triangle(h)].label != mesh->faces[edge_triangle(mesh->edges[h].twin)].label;
}

static inline void mesh_join_edges(Mesh *mesh, int a, int b)
{
    mesh->edges[a].twin = b;
    mesh->edges[b].twin = a;
}

static inline void mesh_remove_triangle(Mesh *mesh, int t)
{
    for (int h = 3 * t; h < 3 * t + 3; h++)
        mesh->edges[h].from = MESH_REMOVED;
}

// The caller fills every vertex and triangle.
Mesh mesh_create(Arena *arena, int vertex_count, int triangle_count);

// Makes room for this many in all. The arrays may move.
void mesh_reserve(Mesh *mesh, int vertices, int triangles);

// The meshes one after another, in order.
Mesh mesh_concatenate(Arena *arena, const Mesh *meshes, int count);

// A copy without removed triangles and unused vertices. Triangles keep their order.
Mesh mesh_compact(Arena *arena, const Mesh *mesh);

// The same, in the order of the triangles' lowest vertices, which brings the pieces of split ones back among their
// neighbours. Fills in which vertex each new one was.
Mesh mesh_gather(Arena *arena, const Mesh *mesh, int *old_vertices);

// For each vertex, the lowest half-edge that leaves it, or -1.
int *mesh_vertex_edges(Arena *arena, const Mesh *mesh);

// Puts a new vertex on an edge and gives its number. `h` and its twin keep their own starts, and the two triangles
// added at the end take the other halves: first that of h's triangle, then that of its twin's.
int mesh_split_edge(Mesh *mesh, int h, Vec3 position);

// Turns an edge to join the two corners opposite it. False, with nothing changed, if those are joined already.
bool mesh_flip_edge(Mesh *mesh, int h);

// Splits edges until no two join the same pair of vertices.
void mesh_split_repeated_edges(Mesh *mesh, JobPool *pool);

// Removes the connected components of at most `most_triangles`, unless there is nothing else.
void mesh_remove_specks(Mesh *mesh, int most_triangles, JobPool *pool);

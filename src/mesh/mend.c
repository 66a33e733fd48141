#include "mesh/mend.h"

#include <string.h>

#include "mesh/measure.h"

enum { MOST_PASSES = 6 };

// The sine of the triangle's sharpest angle, roughly; negative when it faces away.
static float fitness(Vec3 a, Vec3 b, Vec3 c, Vec3 normal)
{
    float spread = vec3_distance2(a, b) + vec3_distance2(b, c) + vec3_distance2(c, a);
    return vec3_dot(triangle_cross(a, b, c), normal) / (spread + 1e-37f);
}

static const float LEAST_FITNESS = 2e-5f;

static float triangle_fitness(const Mesh *mesh, int t)
{
    return fitness(corner_position(mesh, 3 * t), corner_position(mesh, 3 * t + 1), corner_position(mesh, 3 * t + 2),
                   mesh->faces[t].normal);
}

// The bad triangle is folded over its neighbour, or lies along its edge; both halves then become that neighbour.
static bool flip_into_neighbour(Mesh *mesh, int h)
{
    int twin = mesh->edges[h].twin;
    Face beside = mesh->faces[edge_triangle(twin)];
    Vec3 start = corner_position(mesh, h), end = corner_position(mesh, twin);
    Vec3 left = corner_position(mesh, edge_previous(h)), right = corner_position(mesh, edge_previous(twin));
    float depth = fabsf(vec3_dot(vec3_sub(left, start), vec3_unit(mesh_cross(mesh, edge_triangle(twin)))));
    if (depth > 0.2f * vec3_distance(start, end)) return false;
    if (fitness(right, end, left, beside.normal) < LEAST_FITNESS ||
        fitness(left, start, right, beside.normal) < LEAST_FITNESS)
        return false;
    if (!mesh_flip_edge(mesh, h)) return false;
    mesh->faces[edge_triangle(h)] = beside;
    return true;
}

static int unfit_around(const Mesh *mesh, int first)
{
    int count = 0, h = first;
    do {
        count += triangle_fitness(mesh, edge_triangle(h)) < LEAST_FITNESS;
        h = edge_around(mesh, h);
    } while (h != first);
    return count;
}

// Tries ever longer steps towards the middle of the vertex's neighbours, and out from the surface.
static bool relax_vertex(Mesh *mesh, int first, float step)
{
    Vec3 *position = &mesh->positions[mesh->edges[first].from], before = *position, pull = vec3_all(0);
    int h = first, unfit = unfit_around(mesh, first);
    float nearest = FLT_MAX;
    do {
        Vec3 offset = vec3_sub(corner_position(mesh, edge_next(h)), before);
        pull = vec3_add(pull, vec3_unit(offset));
        nearest = min_float(nearest, vec3_length(offset));
        h = edge_around(mesh, h);
    } while (h != first);
    Vec3 across = vec3_sub(corner_position(mesh, edge_previous(first)), corner_position(mesh, edge_next(first)));
    Vec3 directions[2] = {pull, vec3_cross(mesh->faces[edge_triangle(first)].normal, across)};
    for (int i = 0; i < 2; i++) {
        *position = vec3_add_scaled(before, vec3_unit(directions[i]), step * nearest);
        if (unfit_around(mesh, first) < unfit) return true;
    }
    *position = before;
    return false;
}

static bool mend_triangle(Mesh *mesh, int t)
{
    static const float STEPS[] = {0.01f, 0.05f, 0.2f, 0.5f, 1};
    for (int h = 3 * t; h < 3 * t + 3; h++)
        if (flip_into_neighbour(mesh, h)) return true;
    for (int i = 0; i < COUNT_OF(STEPS); i++)
        for (int h = 3 * t; h < 3 * t + 3; h++)
            if (relax_vertex(mesh, h, STEPS[i])) return true;
    return false;
}

void mesh_mend_triangles(Mesh *mesh)
{
    bool changed = true;
    for (int pass = 0; changed && pass < MOST_PASSES; pass++) {
        changed = false;
        for (int t = 0; t < mesh->triangle_count; t++)
            if (!triangle_is_removed(mesh, t) && triangle_fitness(mesh, t) < LEAST_FITNESS)
                changed |= mend_triangle(mesh, t);
    }
}

typedef struct PointGrid {
    const Vec3 *positions;
    int *slots; // open addressing: a vertex plus one
    unsigned mask;
    float reach, cells_per_metre;
} PointGrid;

static unsigned slot_at(const PointGrid *grid, int x, int y, int z)
{
    return ((unsigned)x * 0x8DA6B343u + (unsigned)y * 0xD8163841u + (unsigned)z * 0xCB1AB31Fu) >> 8 & grid->mask;
}

static int cell_of(const PointGrid *grid, float coordinate)
{
    return (int)floorf(coordinate * grid->cells_per_metre + 0.37f);
}

static bool is_taken(const PointGrid *grid, Vec3 p)
{
    for (int x = cell_of(grid, p.x - grid->reach); x <= cell_of(grid, p.x + grid->reach); x++)
        for (int y = cell_of(grid, p.y - grid->reach); y <= cell_of(grid, p.y + grid->reach); y++)
            for (int z = cell_of(grid, p.z - grid->reach); z <= cell_of(grid, p.z + grid->reach); z++)
                for (unsigned slot = slot_at(grid, x, y, z); grid->slots[slot]; slot = (slot + 1) & grid->mask)
                    if (vec3_distance2(grid->positions[grid->slots[slot] - 1], p) < grid->reach * grid->reach)
                        return true;
    return false;
}

// Towards the vertex's own neighbours, which is into the solid at a corner and along the surface elsewhere.
static Vec3 retreat(const Mesh *mesh, int vertex, int first)
{
    Vec3 sum = vec3_all(0);
    int h = first;
    do {
        sum = vec3_add(sum, vec3_unit(vec3_sub(mesh_centroid(mesh, edge_triangle(h)), mesh->positions[vertex])));
        sum = vec3_sub(sum, mesh->faces[edge_triangle(h)].normal);
        h = edge_around(mesh, h);
    } while (h != first);
    return vec3_unit_or(sum, vec3(0, 1, 0));
}

void mesh_separate_vertices(Mesh *mesh)
{
    Arena scratch = {0};
    Box bounds = mesh_bounds(mesh);
    float reach = 2e-6f * max_float(vec3_most(vec3_abs(bounds.min)), vec3_most(vec3_abs(bounds.max))) + 1e-9f;
    PointGrid grid = {.positions = mesh->positions, .mask = 63, .reach = reach, .cells_per_metre = 1 / (128 * reach)};
    while (grid.mask < 3 * (unsigned)mesh->vertex_count)
        grid.mask = 2 * grid.mask + 1;
    grid.slots = ARENA_ARRAY(&scratch, int, grid.mask + 1);

    const int *vertex_edges = NULL;
    for (int v = 0; v < mesh->vertex_count; v++) {
        Vec3 *p = &mesh->positions[v];
        if (is_taken(&grid, *p)) {
            if (!vertex_edges) vertex_edges = mesh_vertex_edges(&scratch, mesh);
            Vec3 step = vec3_scale(retreat(mesh, v, vertex_edges[v]), 3 * reach);
            while (is_taken(&grid, *p))
                *p = vec3_add(*p, step);
        }
        unsigned slot = slot_at(&grid, cell_of(&grid, p->x), cell_of(&grid, p->y), cell_of(&grid, p->z));
        while (grid.slots[slot])
            slot = (slot + 1) & grid.mask;
        grid.slots[slot] = v + 1;
    }
    arena_release(&scratch);
}

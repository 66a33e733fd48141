// Every step here is exact or purely topological, so the mesh is closed by construction.
#include "solid/stitch.h"

#include <assert.h>
#include <string.h>

#include "base/maths.h"
#include "mesh/box_tree.h"
#include "mesh/weld.h"
#include "solid/tidy.h"

// One stretch of a facet's rim, between two points with no other on it.
typedef struct Rim {
    int from, to; // points
    int next, twin;
    int facet;
    int vertex, half_edge; // in the mesh
} Rim;

typedef struct Stitching {
    Arena *arena;
    Facets facets;
    LIST(ExactPoint) points;
    int *corner_points; // for each corner of each facet in turn
    LIST(Rim) rims;
    int *first_rims; // per facet, and one past the last
    bool has_contacts;
} Stitching;

typedef struct PointOnEdge {
    int point, edge;
} PointOnEdge;

typedef LIST(PointOnEdge) PointsOnEdges;

static int weld_cell(double coordinate)
{
    return (int)((coordinate + 8.3710937) * 0x1p22);
}

static unsigned weld_slot(int x, int y, int z, unsigned mask)
{
    uint64_t mixed =
        (uint64_t)x * 0x9E3779B97F4A7C15u + (uint64_t)y * 0xC2B2AE3D27D4EB4Fu + (uint64_t)z * 0xD6E8FEB86659FD93u;
    return (unsigned)(mixed >> 36) & mask;
}

static int find_point(const Stitching *stitching, const int *slots, unsigned mask, const ExactPoint *point)
{
    Double3 at = point->at;
    for (int x = weld_cell(at.x - SURE_DISTANCE); x <= weld_cell(at.x + SURE_DISTANCE); x++)
        for (int y = weld_cell(at.y - SURE_DISTANCE); y <= weld_cell(at.y + SURE_DISTANCE); y++)
            for (int z = weld_cell(at.z - SURE_DISTANCE); z <= weld_cell(at.z + SURE_DISTANCE); z++)
                for (unsigned slot = weld_slot(x, y, z, mask); slots[slot]; slot = (slot + 1) & mask)
                    if (points_equal(point, &stitching->points.items[slots[slot] - 1])) return slots[slot] - 1;
    return -1;
}

static void weld_corners(Stitching *stitching, int corner_count)
{
    unsigned mask = 63;
    while (mask < (unsigned)corner_count)
        mask = 2 * mask + 1;
    int *slots = ARENA_ARRAY(stitching->arena, int, mask + 1), *numbers = stitching->corner_points;
    for (int f = 0; f < stitching->facets.count; f++) {
        Polygon polygon = stitching->facets.items[f].polygon;
        for (int i = 0; i < polygon.count; i++, numbers++) {
            ExactPoint point = polygon_point(polygon, i);
            if ((*numbers = find_point(stitching, slots, mask, &point)) >= 0) continue;
            *numbers = stitching->points.count;
            LIST_PUSH(stitching->arena, stitching->points, point);
            unsigned slot = weld_slot(weld_cell(point.at.x), weld_cell(point.at.y), weld_cell(point.at.z), mask);
            while (slots[slot])
                slot = (slot + 1) & mask;
            slots[slot] = stitching->points.count;
        }
    }
}

// The edge of the polygon that a point lies on, or -1. The point must not be one of its corners.
static int edge_under(Polygon polygon, const ExactPoint *point)
{
    if (point_side(point, polygon.support) != 0) return -1;
    int edge = -1;
    for (int i = 0; i < polygon.count; i++) {
        int side = point_side(point, polygon.corners[i].edge);
        if (side > 0) return -1;
        if (side == 0) edge = i;
    }
    return edge;
}

// For three different points on one line: whether `a` lies between the other two.
static bool comes_before(const ExactPoint *start, const ExactPoint *a, const ExactPoint *b)
{
    for (int i = 0; i < 3; i++) {
        int side = point_side(start, b->planes[i]);
        if (side) return point_side(a, b->planes[i]) == side;
    }
    return false;
}

static void insert_in_order(const Stitching *stitching, const int *corners, PointsOnEdges *list, PointOnEdge added)
{
    const ExactPoint *points = stitching->points.items;
    LIST_PUSH(stitching->arena, *list, added);
    for (PointOnEdge *place = &list->items[list->count - 1]; place > list->items; place--) {
        PointOnEdge before = place[-1];
        if (before.edge < added.edge) break;
        if (before.edge == added.edge &&
            comes_before(&points[corners[added.edge]], &points[before.point], &points[added.point]))
            break;
        place[0] = before;
        place[-1] = added;
    }
}

static void add_rims(Stitching *stitching, int facet, const int *corners, PointsOnEdges between)
{
    int first = stitching->rims.count;
    for (int i = 0, k = 0; i < stitching->facets.items[facet].polygon.count; i++) {
        LIST_PUSH(stitching->arena, stitching->rims, {.from = corners[i]});
        for (; k < between.count && between.items[k].edge == i; k++)
            LIST_PUSH(stitching->arena, stitching->rims, {.from = between.items[k].point});
    }
    Rim *rims = stitching->rims.items;
    for (int r = first; r < stitching->rims.count; r++) {
        int next = r + 1 < stitching->rims.count ? r + 1 : first;
        rims[r] = (Rim){rims[r].from, rims[next].from, next, .twin = -1, .facet = facet, .vertex = -1};
    }
    stitching->first_rims[facet + 1] = stitching->rims.count;
}

// Every point that lies on a facet's edge becomes a corner of it, which leaves no T-junction.
static void trace_rims(Stitching *stitching)
{
    Arena *arena = stitching->arena;
    Box *boxes = ARENA_RAW(arena, Box, stitching->points.count);
    for (int p = 0; p < stitching->points.count; p++)
        boxes[p].min = boxes[p].max = double3_rounded(stitching->points.items[p].at);
    BoxTree tree = box_tree_build(arena, boxes, stitching->points.count);
    int *corner_of = ARENA_ARRAY(arena, int, stitching->points.count); // the latest facet, plus one
    IntList near = {0};
    PointsOnEdges between = {0};
    const int *corners = stitching->corner_points;
    for (int f = 0; f < stitching->facets.count; f++) {
        Polygon polygon = stitching->facets.items[f].polygon;
        for (int i = 0; i < polygon.count; i++)
            corner_of[corners[i]] = f + 1;
        box_tree_find(arena, &tree, polygon_box(polygon), &near);
        between.count = 0;
        EACH_ITEM (point, near) {
            int edge = corner_of[*point] == f + 1 ? -1 : edge_under(polygon, &stitching->points.items[*point]);
            if (edge >= 0) insert_in_order(stitching, corners, &between, (PointOnEdge){*point, edge});
        }
        add_rims(stitching, f, corners, between);
        corners += polygon.count;
    }
}

// How far one must turn about a shared edge, through the solid, from one rim's facet to the other's.
static double angle_through_solid(const Stitching *stitching, const Rim *from, const Rim *to)
{
    const ExactPoint *points = stitching->points.items;
    Double3 along = double3_sub(points[from->to].at, points[from->from].at);
    Double3 normal = stitching->facets.items[from->facet].polygon.support->normal;
    Double3 other = stitching->facets.items[to->facet].polygon.support->normal;
    Double3 cross = double3_cross(normal, other);
    double sine = double3_dot(cross, along) < 0 ? -double3_length(cross) : double3_length(cross);
    return PI - maths_atan2(sine, double3_dot(normal, other));
}

// Where more than two facets meet at an edge, each is paired with the other wall of its own wedge of solid.
static void pair_rims(Stitching *stitching)
{
    Rim *rims = stitching->rims.items;
    int *latest = ARENA_RAW(stitching->arena, int, stitching->points.count);
    int *earlier = ARENA_RAW(stitching->arena, int, stitching->rims.count);
    memset(latest, -1, (size_t)stitching->points.count * sizeof(int));
    for (int r = 0; r < stitching->rims.count; r++) {
        earlier[r] = latest[rims[r].from];
        latest[rims[r].from] = r;
    }
    for (Rim *rim = rims; rim < rims + stitching->rims.count; rim++) {
        if (rim->twin >= 0) continue;
        for (int r = latest[rim->to]; r >= 0; r = earlier[r]) {
            if (rims[r].to != rim->from || rims[r].twin >= 0) continue;
            stitching->has_contacts |= rim->twin >= 0;
            if (rim->twin < 0 ||
                angle_through_solid(stitching, rim, &rims[r]) < angle_through_solid(stitching, rim, &rims[rim->twin]))
                rim->twin = r;
        }
        assert(rim->twin >= 0);
        rims[rim->twin].twin = (int)(rim - rims);
    }
}

// A point gets one vertex for each fan of facets around it.
static void place_vertices(const Stitching *stitching, const Space *space, Mesh *mesh)
{
    Rim *rims = stitching->rims.items;
    for (int first = 0; first < stitching->rims.count; first++) {
        if (rims[first].vertex >= 0) continue;
        for (int r = first; rims[r].vertex < 0; r = rims[rims[r].twin].next)
            rims[r].vertex = mesh->vertex_count;
        Double3 at = stitching->points.items[rims[first].from].at;
        mesh->positions[mesh->vertex_count++] = double3_rounded(space_to_metres(space, at));
    }
}

static int add_triangle(Mesh *mesh, Face face, int a, int b, int c)
{
    int h = 3 * mesh->triangle_count;
    mesh->faces[mesh->triangle_count++] = face;
    mesh->edges[h].from = a;
    mesh->edges[h + 1].from = b;
    mesh->edges[h + 2].from = c;
    return h;
}

static void fan_from_corner(Mesh *mesh, Face face, Rim *rims, int count)
{
    for (int i = 1; i + 1 < count; i++) {
        int h = add_triangle(mesh, face, rims[0].vertex, rims[i].vertex, rims[i + 1].vertex);
        rims[i].half_edge = h + 1;
        rims[count - 1].half_edge = h + 2;
        if (i == 1) rims[0].half_edge = h;
        if (i > 1) mesh_join_edges(mesh, h, h - 1);
    }
}

// For a facet with points along its edges, from which a corner's fan would have triangles without area.
static void fan_from_middle(Mesh *mesh, Face face, Rim *rims, int count)
{
    int middle = mesh->vertex_count++;
    mesh->positions[middle] = face.point;
    for (int i = 0; i < count; i++)
        rims[i].half_edge = add_triangle(mesh, face, rims[i].vertex, rims[(i + 1) % count].vertex, middle);
    for (int i = 0; i < count; i++)
        mesh_join_edges(mesh, rims[i].half_edge + 1, rims[(i + 1) % count].half_edge + 2);
}

// Numbers the sets of facets that may merge, each by its first member.
static int *number_patches(Arena *arena, Facets facets)
{
    int(*keys)[3] = arena_alloc_raw(arena, (size_t)facets.count, sizeof *keys), count;
    for (int f = 0; f < facets.count; f++) {
        const Facet *facet = &facets.items[f];
        memcpy(keys[f], (int[]){facet->polygon.support->number, facet->label, facet->band}, sizeof *keys);
    }
    int *patches = number_distinct(arena, keys, sizeof *keys, facets.count, &count);
    IntList firsts = {0};
    for (int f = 0; f < facets.count; f++) {
        if (patches[f] == firsts.count) LIST_PUSH(arena, firsts, f);
        patches[f] = firsts.items[patches[f]];
    }
    return patches;
}

static Mesh triangulate(const Stitching *stitching, const Space *space)
{
    int rim_count = stitching->rims.count;
    Mesh mesh = mesh_create(stitching->arena, rim_count, rim_count);
    mesh.vertex_count = mesh.triangle_count = 0;
    place_vertices(stitching, space, &mesh);
    const int *patches = number_patches(stitching->arena, stitching->facets);
    Rim *rims = stitching->rims.items;
    for (int f = 0; f < stitching->facets.count; f++) {
        const Facet *facet = &stitching->facets.items[f];
        Face face = {double3_rounded(facet->polygon.support->normal),
                     double3_rounded(space_to_metres(space, polygon_middle(facet->polygon))), patches[f], facet->part,
                     0};
        int first = stitching->first_rims[f], count = stitching->first_rims[f + 1] - first;
        (count == facet->polygon.count ? fan_from_corner : fan_from_middle)(&mesh, face, &rims[first], count);
    }
    for (const Rim *rim = rims; rim < rims + rim_count; rim++)
        mesh.edges[rim->half_edge].twin = rims[rim->twin].half_edge;
    return mesh;
}

// Solids that touch along an edge and are joined at both its ends leave two edges between the same two vertices.
static void split_doubled_edges(Mesh *mesh)
{
    for (int h = 0; h < 3 * mesh->triangle_count; h++) {
        int other = edge_around(mesh, h);
        while (edge_to(mesh, other) != edge_to(mesh, h))
            other = edge_around(mesh, other);
        if (other != h)
            mesh_split_edge(mesh, h, vec3_lerp(corner_position(mesh, h), corner_position(mesh, edge_next(h)), 0.5f));
    }
}

Mesh stitch_facets(Arena *arena, const Space *space, Facets facets)
{
    Arena scratch = {0};
    int corner_count = 0;
    for (int f = 0; f < facets.count; f++)
        corner_count += facets.items[f].polygon.count;
    Stitching stitching = {&scratch, facets, .corner_points = ARENA_RAW(&scratch, int, corner_count),
                           .first_rims = ARENA_ARRAY(&scratch, int, facets.count + 1)};
    stitching.points.items = ARENA_RAW(&scratch, ExactPoint, stitching.points.capacity = corner_count / 2);
    stitching.rims.items = ARENA_RAW(&scratch, Rim, stitching.rims.capacity = 2 * corner_count);
    weld_corners(&stitching, corner_count);
    trace_rims(&stitching);
    pair_rims(&stitching);
    Mesh rough = triangulate(&stitching, space);
    if (stitching.has_contacts) split_doubled_edges(&rough);
    tidy_mesh(&rough, (float)space->tolerance);

    Mesh mesh = mesh_compact(arena, &rough);
    for (Face *face = mesh.faces; face < mesh.faces + mesh.triangle_count; face++) {
        face->mark = facets.items[face->label].band;
        face->label = facets.items[face->label].label;
    }
    arena_release(&scratch);
    return mesh;
}

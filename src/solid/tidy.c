#include "solid/tidy.h"

#include "base/doubles.h"
#include "mesh/measure.h"

enum { MOST_ROUNDS = 12, MOST_PASSES = 64, NEEDLE_WIDTH = 4 };

typedef struct Tidying {
    Mesh *mesh;
    Arena *scratch;
    double shortest, thinnest; // the least length of an edge, and the least height of a triangle
    IntList stamps;            // per vertex
    int stamp;
} Tidying;

static Double3 place_of(const Mesh *mesh, int h)
{
    return double3_from(corner_position(mesh, h));
}

static double length2_of(const Mesh *mesh, int h)
{
    return vec3_distance2(corner_position(mesh, h), corner_position(mesh, edge_next(h)));
}

// Over its longest edge; negative when it faces away from the normal.
static inline double height_of(Double3 a, Double3 b, Double3 c, Vec3 normal)
{
    Double3 ab = double3_sub(b, a), ac = double3_sub(c, a), bc = double3_sub(c, b);
    double longest = double3_dot(ab, ab), second = double3_dot(ac, ac), third = double3_dot(bc, bc);
    longest = second > longest ? second : longest;
    longest = third > longest ? third : longest;
    return double3_dot(double3_cross(ab, ac), double3_from(normal)) / sqrt(longest + 1e-300);
}

static double triangle_height(const Mesh *mesh, int t)
{
    return height_of(place_of(mesh, 3 * t), place_of(mesh, 3 * t + 1), place_of(mesh, 3 * t + 2),
                     mesh->faces[t].normal);
}

// The lesser height of the two triangles that turning an edge would make, both facing as its twin's does.
static double height_after_flip(const Mesh *mesh, int h)
{
    int twin = mesh->edges[h].twin;
    Vec3 normal = mesh->faces[edge_triangle(twin)].normal;
    Double3 left = place_of(mesh, edge_previous(h)), right = place_of(mesh, edge_previous(twin));
    double first = height_of(right, place_of(mesh, twin), left, normal);
    double second = height_of(left, place_of(mesh, h), right, normal);
    return first < second ? first : second;
}

static int longest_edge(const Mesh *mesh, int t)
{
    int longest = 3 * t;
    for (int h = 3 * t + 1; h < 3 * t + 3; h++)
        if (length2_of(mesh, h) > length2_of(mesh, longest)) longest = h;
    return longest;
}

static void move_fan(Mesh *mesh, int first, int vertex)
{
    int h = first;
    do {
        mesh->edges[h].from = vertex;
        h = edge_around(mesh, h);
    } while (h != first);
}

// A half-edge from the end of `h` to a neighbour of its start, besides those of their own two triangles; or -1.
// With one, collapsing `h` would pinch the surface.
static int find_pinch(Tidying *tidying, int h)
{
    const Mesh *mesh = tidying->mesh;
    while (tidying->stamps.count < mesh->vertex_count)
        LIST_PUSH(tidying->scratch, tidying->stamps, 0);
    int *stamps = tidying->stamps.items, stamp = ++tidying->stamp, twin = mesh->edges[h].twin;
    int last = mesh->edges[edge_previous(h)].twin;
    for (int e = edge_around(mesh, h); e != last && (e = edge_around(mesh, e)) != last;)
        stamps[edge_to(mesh, e)] = stamp;
    for (int e = edge_around(mesh, twin); e != twin; e = edge_around(mesh, e))
        if (stamps[edge_to(mesh, e)] == stamp) return e;
    return -1;
}

static bool has_three_edges(const Mesh *mesh, int h)
{
    return edge_around(mesh, edge_around(mesh, edge_around(mesh, h))) == h;
}

// Moves the start of `h` onto its end. A tetrahedron vanishes whole.
static void collapse(Mesh *mesh, int h)
{
    int ends[2] = {h, mesh->edges[h].twin};
    bool is_tetrahedron = has_three_edges(mesh, ends[0]) && has_three_edges(mesh, ends[1]);
    move_fan(mesh, h, edge_to(mesh, h));
    for (int i = 0; i < 2; i++) {
        int after = mesh->edges[edge_next(ends[i])].twin, before = mesh->edges[edge_previous(ends[i])].twin;
        mesh_join_edges(mesh, after, before);
        mesh_remove_triangle(mesh, edge_triangle(ends[i]));
        if (is_tetrahedron) mesh_remove_triangle(mesh, edge_triangle(after));
        if (is_tetrahedron) mesh_remove_triangle(mesh, edge_triangle(before));
    }
}

// Cuts the surface along the ring of three edges that `h` and `pinch` begin, and closes each side with a triangle.
static void sever(Mesh *mesh, int h, int pinch)
{
    int back = mesh->edges[pinch].twin;
    while (edge_to(mesh, back) != mesh->edges[h].from)
        back = edge_around(mesh, back);
    int ring[3] = {h, pinch, back}, near = 3 * mesh->triangle_count, far = near + 3;
    mesh_reserve(mesh, mesh->vertex_count + 3, mesh->triangle_count + 2);
    mesh->faces[mesh->triangle_count++] = mesh->faces[edge_triangle(pinch)];
    mesh->faces[mesh->triangle_count++] = mesh->faces[edge_triangle(mesh->edges[pinch].twin)];
    for (int i = 0; i < 3; i++) {
        int twin = mesh->edges[ring[i]].twin;
        mesh->edges[near + 2 - i].from = mesh->edges[twin].from;
        mesh->edges[far + i].from = mesh->edges[ring[i]].from;
        mesh_join_edges(mesh, near + 2 - i, ring[i]);
        mesh_join_edges(mesh, far + i, twin);
    }
    for (int i = 0; i < 3; i++) {
        mesh->positions[mesh->vertex_count] = corner_position(mesh, far + i);
        move_fan(mesh, far + i, mesh->vertex_count++);
    }
}

static int count_borders(const Mesh *mesh, int first)
{
    int count = 0, h = first;
    do {
        count += edge_is_border(mesh, h);
        h = edge_around(mesh, h);
    } while (h != first);
    return count;
}

// Whatever is in the way is no wider than the edge is long: a hair, a pinhole or a film, and it goes too.
static void force_collapse(Tidying *tidying, int h)
{
    for (int pinch; (pinch = find_pinch(tidying, h)) >= 0;)
        sever(tidying->mesh, h, pinch);
    collapse(tidying->mesh, h);
}

static bool collapse_if_shorter(Tidying *tidying, int h, double length)
{
    const Mesh *mesh = tidying->mesh;
    if (length2_of(mesh, h) >= length * length) return false;
    int twin = mesh->edges[h].twin;
    force_collapse(tidying, count_borders(mesh, h) > count_borders(mesh, twin) ? twin : h); // corners stay put
    return true;
}

static bool collapse_short_edges(Tidying *tidying)
{
    bool changed = false;
    for (int h = 0; h < 3 * tidying->mesh->triangle_count; h++)
        if (tidying->mesh->edges[h].from != MESH_REMOVED) changed |= collapse_if_shorter(tidying, h, tidying->shortest);
    return changed;
}

// The last resort for a sliver, when turning its long edge would only make another.
static bool collapse_needle(Tidying *tidying, int longest)
{
    return collapse_if_shorter(tidying, edge_next(longest), NEEDLE_WIDTH * tidying->shortest) ||
           collapse_if_shorter(tidying, edge_previous(longest), NEEDLE_WIDTH * tidying->shortest);
}

// A corner that lies on the opposite edge becomes a corner of the triangle beyond it.
static bool remove_sliver(Tidying *tidying, int t)
{
    Mesh *mesh = tidying->mesh;
    int h = longest_edge(mesh, t), twin = mesh->edges[h].twin, beyond = edge_triangle(twin);
    double height = triangle_height(mesh, t);
    bool both_thin = triangle_height(mesh, beyond) < tidying->thinnest;
    if (both_thin && longest_edge(mesh, beyond) != twin) return false;
    if (!both_thin && height_after_flip(mesh, h) <= height) return collapse_needle(tidying, h);
    Vec3 start = corner_position(mesh, h), apex = corner_position(mesh, edge_previous(h));
    Vec3 along = vec3_unit(vec3_sub(corner_position(mesh, twin), start));
    bool is_thin = vec3_length(vec3_cross(vec3_sub(apex, start), along)) < 2 * tidying->shortest;
    if (!is_thin && edge_is_border(mesh, h)) return false;
    if (mesh_flip_edge(mesh, h)) {
        mesh->faces[t] = mesh->faces[beyond];
    } else if (is_thin) {
        mesh_split_edge(mesh, h, apex);
        force_collapse(tidying, edge_next(h));
    }
    return true;
}

static bool remove_slivers(Tidying *tidying)
{
    bool changed = false;
    for (int t = 0, count = tidying->mesh->triangle_count; t < count; t++)
        if (!triangle_is_removed(tidying->mesh, t) && triangle_height(tidying->mesh, t) < tidying->thinnest)
            changed |= remove_sliver(tidying, t);
    return changed;
}

static bool collapse_if_sound(Tidying *tidying, int h)
{
    Mesh *mesh = tidying->mesh;
    Double3 target = place_of(mesh, edge_next(h));
    for (int e = edge_around(mesh, edge_around(mesh, h)); e != h; e = edge_around(mesh, e)) {
        Vec3 normal = mesh->faces[edge_triangle(e)].normal;
        if (height_of(target, place_of(mesh, edge_next(e)), place_of(mesh, edge_previous(e)), normal) <
            tidying->thinnest)
            return false;
    }
    if (find_pinch(tidying, h) >= 0) return false;
    collapse(mesh, h);
    return true;
}

// Whether the vertex lies inside one flat, or on a straight border between two. Gives that border's edges.
static bool is_needless(const Tidying *tidying, int first, int borders[2], int *border_count)
{
    const Mesh *mesh = tidying->mesh;
    int h = first;
    *border_count = 0;
    do {
        if (edge_is_border(mesh, h)) {
            if (*border_count == 2) return false;
            borders[(*border_count)++] = h;
        }
        h = edge_around(mesh, h);
    } while (h != first);
    if (*border_count < 2) return true;
    Double3 a = double3_sub(place_of(mesh, edge_next(borders[0])), place_of(mesh, first));
    Double3 b = double3_sub(place_of(mesh, edge_next(borders[1])), place_of(mesh, first));
    return double3_dot(a, b) < 0 &&
           double3_length(double3_cross(a, b)) < tidying->shortest * double3_length(double3_sub(a, b));
}

// Turns away one of the vertex's edges, and gives another that it still has; or -1.
static int shed_edge(const Tidying *tidying, int first)
{
    Mesh *mesh = tidying->mesh;
    int h = first;
    do {
        int other = edge_around(mesh, h);
        if (!edge_is_border(mesh, h) && height_after_flip(mesh, h) >= tidying->thinnest && mesh_flip_edge(mesh, h))
            return other;
        h = other;
    } while (h != first);
    return -1;
}

static bool remove_if_needless(Tidying *tidying, int first)
{
    int borders[2], border_count;
    for (; first >= 0 && is_needless(tidying, first, borders, &border_count); first = shed_edge(tidying, first)) {
        if (border_count == 2) {
            if (collapse_if_sound(tidying, borders[0]) || collapse_if_sound(tidying, borders[1])) return true;
            continue;
        }
        int h = first;
        do {
            if (collapse_if_sound(tidying, h)) return true;
            h = edge_around(tidying->mesh, h);
        } while (h != first);
    }
    return false;
}

static bool remove_needless_vertices(Tidying *tidying)
{
    Mesh *mesh = tidying->mesh;
    bool *seen = ARENA_ARRAY(tidying->scratch, bool, mesh->vertex_count), changed = false;
    for (int h = 0; h < 3 * mesh->triangle_count; h++) {
        int vertex = mesh->edges[h].from;
        if (vertex == MESH_REMOVED || seen[vertex]) continue;
        seen[vertex] = true;
        changed |= remove_if_needless(tidying, h);
    }
    return changed;
}

// The angles opposite an edge add up to more than a half turn when their cotangents add up to less than 0.
static bool breaks_delaunay(const Mesh *mesh, int h)
{
    double cosines[2], sines[2];
    for (int i = 0; i < 2; i++, h = mesh->edges[h].twin) {
        Double3 apex = place_of(mesh, edge_previous(h));
        Double3 a = double3_sub(place_of(mesh, h), apex), b = double3_sub(place_of(mesh, edge_next(h)), apex);
        cosines[i] = double3_dot(a, b);
        sines[i] = double3_dot(double3_cross(a, b), double3_from(mesh->faces[edge_triangle(h)].normal));
    }
    double first = cosines[0] * sines[1], second = cosines[1] * sines[0];
    return first + second < -1e-3 * (fabs(first) + fabs(second) + fabs(sines[0] * sines[1]));
}

static void flip_to_delaunay(const Tidying *tidying)
{
    Mesh *mesh = tidying->mesh;
    IntList waiting = {0};
    long flips_left = (long)MOST_PASSES * mesh->triangle_count;
    for (int first = 0; first < 3 * mesh->triangle_count; first++) {
        if (mesh->edges[first].from == MESH_REMOVED || mesh->edges[first].twin < first) continue;
        LIST_PUSH(tidying->scratch, waiting, first);
        while (waiting.count) {
            int h = waiting.items[--waiting.count], twin = mesh->edges[h].twin;
            if (edge_is_border(mesh, h) || !breaks_delaunay(mesh, h) || height_after_flip(mesh, h) < tidying->thinnest)
                continue;
            if (flips_left-- <= 0 || !mesh_flip_edge(mesh, h)) continue;
            int outer[4] = {h, edge_next(h), twin, edge_next(twin)};
            for (int i = 0; i < 4; i++)
                LIST_PUSH(tidying->scratch, waiting, outer[i]);
        }
    }
}

// Removes the closed pieces, solid or hollow, that are nowhere thicker than a sliver.
static void remove_films(const Tidying *tidying)
{
    Mesh *mesh = tidying->mesh;
    *mesh = mesh_compact(mesh->arena, mesh);
    int *components = ARENA_RAW(tidying->scratch, int, mesh->triangle_count);
    int count = mesh_number_components(mesh, components);
    struct {
        Double3 anchor;
        double volume, area; // six times, and twice
    } *sums = arena_alloc(tidying->scratch, (size_t)count, sizeof *sums);
    for (int t = 0, seen = 0; t < mesh->triangle_count; t++) {
        Double3 a = place_of(mesh, 3 * t);
        if (components[t] == seen) sums[seen++].anchor = a;
        Double3 cross =
            double3_cross(double3_sub(place_of(mesh, 3 * t + 1), a), double3_sub(place_of(mesh, 3 * t + 2), a));
        sums[components[t]].volume += double3_dot(cross, double3_sub(a, sums[components[t]].anchor));
        sums[components[t]].area += double3_length(cross);
    }
    for (int t = 0; t < mesh->triangle_count; t++)
        if (fabs(sums[components[t]].volume) <= 2 * tidying->thinnest * sums[components[t]].area)
            mesh_remove_triangle(mesh, t);
}

static bool remove_specks(Tidying *tidying)
{
    int passes = 0;
    for (bool changed = true; changed && passes < MOST_PASSES; passes += changed) {
        changed = collapse_short_edges(tidying);
        changed |= remove_slivers(tidying);
    }
    return passes > 0;
}

// Now and then a sliver lies between thin triangles that it cannot be turned into. It is given an area instead.
static void widen_slivers(const Tidying *tidying)
{
    Mesh *mesh = tidying->mesh;
    for (int t = 0; t < mesh->triangle_count; t++) {
        if (triangle_is_removed(mesh, t) || fabs(triangle_height(mesh, t)) >= tidying->thinnest / 4) continue;
        int h = longest_edge(mesh, t);
        Vec3 along = vec3_unit(vec3_sub(corner_position(mesh, edge_next(h)), corner_position(mesh, h)));
        Vec3 *apex = &mesh->positions[mesh->edges[edge_previous(h)].from];
        *apex = vec3_add_scaled(*apex, vec3_cross(mesh->faces[t].normal, along), (float)tidying->thinnest / 2);
    }
}

void tidy_mesh(Mesh *mesh, float tolerance)
{
    Arena scratch = {0};
    Tidying tidying = {mesh, &scratch, .shortest = tolerance, .thinnest = tolerance / 8};
    remove_specks(&tidying);
    for (int round = 0; round < MOST_ROUNDS; round++) {
        remove_needless_vertices(&tidying);
        remove_films(&tidying);
        flip_to_delaunay(&tidying);
        if (!remove_specks(&tidying)) break;
    }
    widen_slivers(&tidying);
    arena_release(&scratch);
}

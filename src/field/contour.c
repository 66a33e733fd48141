// Polygons are glued side to side first, and vertices are the rings of corners that result. Any such gluing is a closed
// manifold, whatever the signs and leaf sizes are.
#include "field/contour.h"

#include <assert.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "field/crossings.h"
#include "mesh/quadric.h"

enum { POLYGONS_PER_JOB = 2048, LEAVES_PER_JOB = 8192, NO_SIDE = 0, MOST_SPECK_TRIANGLES = 28 };

// Side s of polygon p is numbered 4p + s, and so is the corner that it starts from.
typedef struct Contour {
    const FieldTree *tree;
    Crossings polygons;
    atomic_int *first_in_leaf; // lists of sides, each stored plus one
    int *next_in_leaf;
    int *twins;
    int *around;                           // per corner: the next one at the same vertex
    int *vertices;                         // per corner
    int *first_vertices, *first_triangles; // per job
    uint8_t *leading;                      // per polygon: the corners that come first in their rings
    int *half_edges;                       // per side
    Mesh mesh;
} Contour;

typedef struct FaceSide {
    int face, order, side;
} FaceSide;

static const Crossing *polygon_of(const Contour *contour, int side)
{
    return &contour->polygons.items[side / 4];
}

static void list_sides(void *context, int begin, int end)
{
    Contour *contour = context;
    for (int p = begin; p < end; p++) {
        const Crossing *polygon = &contour->polygons.items[p];
        for (int s = 0; s < polygon->sides; s++) {
            atomic_int *first = &contour->first_in_leaf[polygon->faces[s] / FACES_PER_LEAF];
            contour->next_in_leaf[4 * p + s] = atomic_exchange_explicit(first, 4 * p + s + 1, memory_order_relaxed);
        }
    }
}

// Where a side's edge lies on the way round its face.
static int perimeter_order(const Crossing *polygon, int s)
{
    static const int RIM_OF_TURN[4] = {1, 0, 3, 2};
    int rim = RIM_OF_TURN[polygon->turns[s]];
    return (rim << 24) + (rim < 2 ? polygon->along : -polygon->along);
}

static int compare_face_sides(const void *left, const void *right)
{
    const FaceSide *a = left, *b = right;
    return a->face != b->face ? a->face - b->face : a->order - b->order;
}

static int next_side(const Contour *contour, int side)
{
    int next = side + 1;
    return next - ((side & 3) + 1 == polygon_of(contour, side)->sides) * ((side & 3) + 1);
}

static void glue(Contour *contour, int a, int b)
{
    contour->around[a] = next_side(contour, b);
    contour->around[b] = next_side(contour, a);
    contour->twins[a] = b;
    contour->twins[b] = a;
}

// On a face with more than two crossings, joins those that bound each outside stretch, so the inside stays connected.
static void glue_crowded_leaf(Contour *contour, int first_link)
{
    Arena scratch = {0};
    LIST(FaceSide) sides = {0};
    for (int link = first_link; link != NO_SIDE; link = contour->next_in_leaf[link - 1]) {
        const Crossing *polygon = polygon_of(contour, link - 1);
        LIST_PUSH(&scratch, sides,
                  {polygon->faces[(link - 1) % 4], perimeter_order(polygon, (link - 1) % 4), link - 1});
    }
    qsort(sides.items, (size_t)sides.count, sizeof(FaceSide), compare_face_sides);
    for (int first = 0, count; first < sides.count; first += count) {
        const FaceSide *face = &sides.items[first];
        for (count = 1; first + count < sides.count && face[count].face == face->face;)
            count++;
        assert(count % 2 == 0);
        const Crossing *polygon = polygon_of(contour, face->side);
        bool leaves_inside = polygon->low_end_inside == (polygon->turns[face->side % 4] < 2);
        for (int i = !leaves_inside; i < count; i += 2)
            glue(contour, face[i].side, face[(i + 1) % count].side);
    }
    arena_release(&scratch);
}

static void glue_leaves(void *context, int begin, int end)
{
    Contour *contour = context;
    for (int leaf = begin; leaf < end; leaf++) {
        int first_link = atomic_load_explicit(&contour->first_in_leaf[leaf], memory_order_relaxed);
        int counts[FACES_PER_LEAF] = {0}, waiting[FACES_PER_LEAF];
        for (int link = first_link; link != NO_SIDE; link = contour->next_in_leaf[link - 1]) {
            int side = link - 1, face = polygon_of(contour, side)->faces[side % 4] - FACES_PER_LEAF * leaf;
            if (++counts[face] > 2) {
                glue_crowded_leaf(contour, first_link);
                break;
            }
            if (counts[face] == 1) waiting[face] = side;
            glue(contour, side, waiting[face]);
        }
    }
}

static void count_vertices(void *context, int begin, int end)
{
    Contour *contour = context;
    int vertices = 0, triangles = 0;
    for (int p = begin; p < end; p++) {
        unsigned leading = 0;
        for (int s = 0; s < contour->polygons.items[p].sides; s++) {
            // Most rings have up to six corners: taking those steps blindly is quicker than a branch on each.
            int start = 4 * p + s, corner = start;
            int least = start;
            for (int step = 0; step < 6; step++) {
                corner = contour->around[corner];
                least = min_int(least, corner);
            }
            corner = least < start ? least : corner;
            while (corner > start)
                corner = contour->around[corner];
            leading |= (unsigned)(corner == start) << s;
            vertices += corner == start;
        }
        contour->leading[p] = (uint8_t)leading;
        triangles += contour->polygons.items[p].sides - 2;
    }
    contour->first_vertices[begin / POLYGONS_PER_JOB] = vertices;
    contour->first_triangles[begin / POLYGONS_PER_JOB] = triangles;
}

// Where the tangent planes around a ring meet, which is on the crease or corner if there is one.
static void place_vertex(Contour *contour, int start, int vertex)
{
    Vec3 anchor = polygon_of(contour, start)->point, sum = {0};
    Quadric quadric = {0};
    int longest_log2 = 0, corner = start;
    do {
        const Crossing *polygon = polygon_of(contour, corner);
        Vec3 offset = vec3_sub(polygon->point, anchor);
        quadric_add_plane(&quadric, polygon->normal, -vec3_dot(polygon->normal, offset), 1);
        sum = vec3_add(sum, offset);
        longest_log2 = max_int(longest_log2, polygon->length_log2);
        contour->vertices[corner] = vertex;
        corner = contour->around[corner];
    } while (corner != start);

    Vec3 mean = vec3_scale(sum, 1 / quadric.weight), move = vec3_sub(quadric_minimum(&quadric, mean, 0.015f), mean);
    float reach = 1.2f * (float)(1 << longest_log2) * contour->tree->unit, length = vec3_length(move);
    if (length > reach) move = vec3_scale(move, reach / length);
    contour->mesh.positions[vertex] = vec3_add(anchor, vec3_add(mean, move));
}

static void place_vertices(void *context, int begin, int end)
{
    Contour *contour = context;
    int vertex = contour->first_vertices[begin / POLYGONS_PER_JOB];
    for (int p = begin; p < end; p++)
        for (unsigned leading = contour->leading[p]; leading; leading &= leading - 1)
            place_vertex(contour, 4 * p + __builtin_ctz(leading), vertex++);
}

// The corner, 0 or 1, from which the diagonal leaves the smaller of the quad's two triangles largest.
static int better_diagonal(const Contour *contour, const int *vertices, Vec3 normal)
{
    float areas[4];
    for (int s = 0; s < 4; s++) {
        const Vec3 *positions = contour->mesh.positions;
        Vec3 cross =
            triangle_cross(positions[vertices[s]], positions[vertices[(s + 1) % 4]], positions[vertices[(s + 2) % 4]]);
        areas[s] = vec3_dot(cross, normal);
    }
    return min_float(areas[1], areas[3]) > min_float(areas[0], areas[2]);
}

static void make_triangles(void *context, int begin, int end)
{
    Contour *contour = context;
    Mesh *mesh = &contour->mesh;
    int t = contour->first_triangles[begin / POLYGONS_PER_JOB];
    for (int p = begin; p < end; p++) {
        const Crossing *polygon = &contour->polygons.items[p];
        const int *vertices = &contour->vertices[4 * p];
        Face face = {.normal = polygon->normal, .point = polygon->point, .part = polygon->part};
        int h = 3 * t;
        mesh->faces[t++] = face;
        if (polygon->sides == 3) {
            for (int s = 0; s < 3; s++)
                mesh->edges[contour->half_edges[4 * p + s] = h + s].from = vertices[s];
            continue;
        }
        mesh->faces[t++] = face;
        int first = better_diagonal(contour, vertices, polygon->normal);
        for (int i = 0; i < 4; i++) {
            int s = (first + i) % 4;
            mesh->edges[contour->half_edges[4 * p + s] = h + i + i / 2].from = vertices[s];
        }
        mesh->edges[h + 2] = (HalfEdge){vertices[first + 2], h + 5};
        mesh->edges[h + 5] = (HalfEdge){vertices[first], h + 2};
    }
}

static void join_triangles(void *context, int begin, int end)
{
    Contour *contour = context;
    for (int p = begin; p < end; p++)
        for (int side = 4 * p; side < 4 * p + contour->polygons.items[p].sides; side++)
            contour->mesh.edges[contour->half_edges[side]].twin = contour->half_edges[contour->twins[side]];
}

Mesh field_contour(Arena *arena, const FieldTree *tree, MergeCost tolerance, JobPool *pool)
{
    Arena scratch = {0};
    int leaves = bricks_merge(tree, tolerance, pool);
    Contour contour = {.tree = tree, .polygons = crossings_find(&scratch, tree, pool)};
    int count = contour.polygons.count, jobs = jobs_range_count(count, POLYGONS_PER_JOB);

    contour.first_in_leaf = ARENA_ARRAY(&scratch, atomic_int, leaves);
    contour.next_in_leaf = ARENA_RAW(&scratch, int, 4 * count);
    contour.around = ARENA_RAW(&scratch, int, 4 * count);
    contour.twins = ARENA_RAW(&scratch, int, 4 * count);
    jobs_run_ranges(pool, count, POLYGONS_PER_JOB, list_sides, &contour);
    jobs_run_ranges(pool, leaves, LEAVES_PER_JOB, glue_leaves, &contour);

    contour.leading = ARENA_RAW(&scratch, uint8_t, count);
    contour.first_vertices = ARENA_RAW(&scratch, int, jobs);
    contour.first_triangles = ARENA_RAW(&scratch, int, jobs);
    jobs_run_ranges(pool, count, POLYGONS_PER_JOB, count_vertices, &contour);
    contour.mesh =
        mesh_create(arena, running_totals(contour.first_vertices, jobs), running_totals(contour.first_triangles, jobs));

    contour.vertices = ARENA_RAW(&scratch, int, 4 * count);
    contour.half_edges = contour.next_in_leaf; // the lists have served
    jobs_run_ranges(pool, count, POLYGONS_PER_JOB, place_vertices, &contour);
    jobs_run_ranges(pool, count, POLYGONS_PER_JOB, make_triangles, &contour);
    jobs_run_ranges(pool, count, POLYGONS_PER_JOB, join_triangles, &contour);
    arena_release(&scratch);

    mesh_remove_specks(&contour.mesh, MOST_SPECK_TRIANGLES, pool);
    mesh_split_repeated_edges(&contour.mesh, pool);
    return contour.mesh;
}

#include "mesh/mesh.h"

#include <string.h>

enum { ITEMS_PER_JOB = 8192 };

void mesh_reserve(Mesh *mesh, int vertices, int triangles)
{
    if (vertices > mesh->vertex_capacity) {
        mesh->vertex_capacity = vertices + vertices / 4 + 64;
        Vec3 *positions = ARENA_RAW(mesh->arena, Vec3, mesh->vertex_capacity);
        if (mesh->vertex_count) memcpy(positions, mesh->positions, (size_t)mesh->vertex_count * sizeof(Vec3));
        mesh->positions = positions;
    }
    if (triangles > mesh->triangle_capacity) {
        mesh->triangle_capacity = triangles + triangles / 4 + 128;
        HalfEdge *edges = ARENA_RAW(mesh->arena, HalfEdge, 3 * mesh->triangle_capacity);
        Face *faces = ARENA_RAW(mesh->arena, Face, mesh->triangle_capacity);
        if (mesh->triangle_count) {
            memcpy(edges, mesh->edges, 3 * (size_t)mesh->triangle_count * sizeof(HalfEdge));
            memcpy(faces, mesh->faces, (size_t)mesh->triangle_count * sizeof(Face));
        }
        mesh->edges = edges;
        mesh->faces = faces;
    }
}

Mesh mesh_create(Arena *arena, int vertex_count, int triangle_count)
{
    Mesh mesh = {.arena = arena, .vertex_capacity = -1, .triangle_capacity = -1};
    mesh_reserve(&mesh, vertex_count, triangle_count);
    mesh.vertex_count = vertex_count;
    mesh.triangle_count = triangle_count;
    return mesh;
}

Mesh mesh_concatenate(Arena *arena, const Mesh *meshes, int count)
{
    int vertices = 0, triangles = 0;
    for (int i = 0; i < count; i++) {
        vertices += meshes[i].vertex_count;
        triangles += meshes[i].triangle_count;
    }
    Mesh whole = mesh_create(arena, vertices, triangles);
    vertices = triangles = 0;
    for (const Mesh *mesh = meshes; mesh < meshes + count; mesh++) {
        memcpy(whole.positions + vertices, mesh->positions, (size_t)mesh->vertex_count * sizeof(Vec3));
        memcpy(whole.faces + triangles, mesh->faces, (size_t)mesh->triangle_count * sizeof(Face));
        for (int h = 0; h < 3 * mesh->triangle_count; h++) {
            HalfEdge edge = mesh->edges[h];
            int from = edge.from == MESH_REMOVED ? MESH_REMOVED : edge.from + vertices;
            whole.edges[3 * triangles + h] = (HalfEdge){from, edge.twin + 3 * triangles};
        }
        vertices += mesh->vertex_count;
        triangles += mesh->triangle_count;
    }
    return whole;
}

// `kept` lists whole components. `old_vertices` may be NULL.
static Mesh copy_triangles(Arena *arena, const Mesh *mesh, const int *kept, int count, int *old_vertices)
{
    Arena scratch = {0};
    int *new_triangles = ARENA_RAW(&scratch, int, mesh->triangle_count);
    int *new_vertices = ARENA_ARRAY(&scratch, int, mesh->vertex_count); // plus one
    for (int t = 0; t < count; t++)
        new_triangles[kept[t]] = t;
    Mesh copy = mesh_create(arena, min_int(mesh->vertex_count, count), count); // a tetrahedron has the most
    copy.vertex_count = 0;
    for (int t = 0; t < count; t++) {
        copy.faces[t] = mesh->faces[kept[t]];
        for (int i = 0; i < 3; i++) {
            HalfEdge edge = mesh->edges[3 * kept[t] + i];
            if (!new_vertices[edge.from]) {
                if (old_vertices) old_vertices[copy.vertex_count] = edge.from;
                copy.positions[copy.vertex_count] = mesh->positions[edge.from];
                new_vertices[edge.from] = ++copy.vertex_count;
            }
            int twin = 3 * new_triangles[edge_triangle(edge.twin)] + edge.twin % 3;
            copy.edges[3 * t + i] = (HalfEdge){new_vertices[edge.from] - 1, twin};
        }
    }
    arena_release(&scratch);
    return copy;
}

Mesh mesh_compact(Arena *arena, const Mesh *mesh)
{
    Arena scratch = {0};
    int *kept = ARENA_RAW(&scratch, int, mesh->triangle_count + 1), count = 0;
    for (int t = 0; t < mesh->triangle_count; t++) {
        kept[count] = t;
        count += !triangle_is_removed(mesh, t);
    }
    Mesh compact = copy_triangles(arena, mesh, kept, count, NULL);
    arena_release(&scratch);
    return compact;
}

static int lowest_vertex(const Mesh *mesh, int t)
{
    return min_int(mesh->edges[3 * t].from, min_int(mesh->edges[3 * t + 1].from, mesh->edges[3 * t + 2].from));
}

Mesh mesh_gather(Arena *arena, const Mesh *mesh, int *old_vertices)
{
    Arena scratch = {0};
    int *places = ARENA_ARRAY(&scratch, int, mesh->vertex_count + 1) + 1; // removed triangles count before the start
    for (int t = 0; t < mesh->triangle_count; t++)
        places[lowest_vertex(mesh, t)]++;
    int count = running_totals(places, mesh->vertex_count), *kept = ARENA_RAW(&scratch, int, count);
    for (int t = 0; t < mesh->triangle_count; t++)
        if (!triangle_is_removed(mesh, t)) kept[places[lowest_vertex(mesh, t)]++] = t;
    Mesh gathered = copy_triangles(arena, mesh, kept, count, old_vertices);
    arena_release(&scratch);
    return gathered;
}

int *mesh_vertex_edges(Arena *arena, const Mesh *mesh)
{
    int *leaving = ARENA_RAW(arena, int, mesh->vertex_count + 1) + 1; // removed triangles write before the start
    memset(leaving, -1, (size_t)mesh->vertex_count * sizeof(int));
    for (int h = 3 * mesh->triangle_count - 1; h >= 0; h--)
        leaving[mesh->edges[h].from] = h;
    return leaving;
}

// Shortens the triangle of `h` to end at `middle`, and adds the rest. Gives the added half-edge that continues `h`.
static int split_triangle(Mesh *mesh, int h, int middle)
{
    int added = 3 * mesh->triangle_count++, next = edge_next(h);
    mesh->faces[edge_triangle(added)] = mesh->faces[edge_triangle(h)];
    mesh->edges[added].from = middle;
    mesh->edges[added + 1].from = mesh->edges[next].from;
    mesh->edges[added + 2].from = mesh->edges[edge_previous(h)].from;
    mesh_join_edges(mesh, added + 1, mesh->edges[next].twin);
    mesh_join_edges(mesh, added + 2, next);
    mesh->edges[next].from = middle;
    return added;
}

int mesh_split_edge(Mesh *mesh, int h, Vec3 position)
{
    mesh_reserve(mesh, mesh->vertex_count + 1, mesh->triangle_count + 2);
    int middle = mesh->vertex_count++, twin = mesh->edges[h].twin;
    mesh->positions[middle] = position;
    int after = split_triangle(mesh, h, middle), after_twin = split_triangle(mesh, twin, middle);
    mesh_join_edges(mesh, h, after_twin);
    mesh_join_edges(mesh, twin, after);
    return middle;
}

bool mesh_flip_edge(Mesh *mesh, int h)
{
    int twin = mesh->edges[h].twin, before = edge_previous(h), before_twin = edge_previous(twin);
    int left = mesh->edges[before].from, right = mesh->edges[before_twin].from;
    if (left == right) return false;
    // Either end's fan tells whether they are joined already, so the search stops with the smaller.
    int around = before, opposite = before_twin;
    do {
        if (edge_to(mesh, around) == right || edge_to(mesh, opposite) == left) return false;
        around = edge_around(mesh, around);
        opposite = edge_around(mesh, opposite);
    } while (around != before && opposite != before_twin);

    int outer = mesh->edges[before].twin, outer_twin = mesh->edges[before_twin].twin;
    mesh->edges[h].from = right;
    mesh->edges[twin].from = left;
    mesh_join_edges(mesh, h, outer_twin);
    mesh_join_edges(mesh, twin, outer);
    mesh_join_edges(mesh, before, before_twin);
    return true;
}

// A half-edge around the start of `first` that ends where an earlier one does, or -1.
static int repeated_edge_around(const Mesh *mesh, int first)
{
    uint64_t seen = 0;
    int h = first;
    do {
        int end = edge_to(mesh, h);
        for (int earlier = first; (seen >> end % 64 & 1) && earlier != h; earlier = edge_around(mesh, earlier))
            if (edge_to(mesh, earlier) == end) return h;
        seen |= 1ull << end % 64;
        h = edge_around(mesh, h);
    } while (h != first);
    return -1;
}

typedef struct Scan {
    const Mesh *mesh;
    const int *vertex_edges;
    int most_triangles;
    bool *flagged;
} Scan;

static void flag_repeated_edges(void *context, int begin, int end)
{
    const Scan *scan = context;
    for (int v = begin; v < end; v++)
        scan->flagged[v] = scan->vertex_edges[v] >= 0 && repeated_edge_around(scan->mesh, scan->vertex_edges[v]) >= 0;
}

// Splits a repeated edge, a little way towards its two triangles so that it parts from the other.
static void split_apart(Mesh *mesh, int *vertex_edges, int old_vertex_count, int h)
{
    int twin = mesh->edges[h].twin;
    Vec3 position = vec3_lerp(mesh_centroid(mesh, edge_triangle(h)), mesh_centroid(mesh, edge_triangle(twin)), 0.5f);
    int ends[2] = {h, twin};
    mesh_split_edge(mesh, h, position);
    for (int i = 0; i < 2; i++)
        if (mesh->edges[ends[i]].from < old_vertex_count) vertex_edges[mesh->edges[ends[i]].from] = ends[i];

    // Where both triangles had the same third corner, the new vertex is now joined to it twice.
    int repeated = repeated_edge_around(mesh, edge_next(h));
    if (repeated >= 0) split_apart(mesh, vertex_edges, old_vertex_count, repeated);
}

void mesh_split_repeated_edges(Mesh *mesh, JobPool *pool)
{
    Arena scratch = {0};
    int count = mesh->vertex_count, *vertex_edges = mesh_vertex_edges(&scratch, mesh);
    Scan scan = {.mesh = mesh, .vertex_edges = vertex_edges, .flagged = ARENA_RAW(&scratch, bool, count)};
    jobs_run_ranges(pool, count, ITEMS_PER_JOB, flag_repeated_edges, &scan);
    for (int v = 0; v < count; v++)
        for (int h; scan.flagged[v] && (h = repeated_edge_around(mesh, vertex_edges[v])) >= 0;)
            split_apart(mesh, vertex_edges, count, h);
    arena_release(&scratch);
}

enum { LARGEST_SPECK = 64 };

// Lists the component of triangle `t`. Gives 0 as soon as that proves too large, or to have a lower triangle.
static int list_speck(const Mesh *mesh, int t, int most_triangles, int found[LARGEST_SPECK])
{
    int count = 1;
    found[0] = t;
    for (int i = 0; i < count; i++) {
        for (int h = 3 * found[i]; h < 3 * found[i] + 3; h++) {
            int beside = edge_triangle(mesh->edges[h].twin), k = 0;
            if (beside < t) return 0;
            while (k < count && found[k] != beside)
                k++;
            if (k < count) continue;
            if (count == min_int(most_triangles, LARGEST_SPECK)) return 0;
            found[count++] = beside;
        }
    }
    return count;
}

static void flag_specks(void *context, int begin, int end)
{
    const Scan *scan = context;
    int found[LARGEST_SPECK];
    for (int t = begin; t < end; t++) {
        const HalfEdge *edges = &scan->mesh->edges[3 * t];
        const int *lowest = scan->vertex_edges;
        bool may_be_lowest =
            edges[0].from != MESH_REMOVED &&
            min_int(lowest[edges[0].from], min_int(lowest[edges[1].from], lowest[edges[2].from])) == 3 * t;
        scan->flagged[t] = may_be_lowest && list_speck(scan->mesh, t, scan->most_triangles, found) > 0;
    }
}

void mesh_remove_specks(Mesh *mesh, int most_triangles, JobPool *pool)
{
    Arena scratch = {0};
    Scan scan = {mesh, mesh_vertex_edges(&scratch, mesh), most_triangles,
                 ARENA_RAW(&scratch, bool, mesh->triangle_count)};
    jobs_run_ranges(pool, mesh->triangle_count, ITEMS_PER_JOB, flag_specks, &scan);
    IntList doomed = {0};
    int found[LARGEST_SPECK];
    for (int t = 0; t < mesh->triangle_count; t++)
        for (int i = scan.flagged[t] ? list_speck(mesh, t, most_triangles, found) : 0; i-- > 0;)
            LIST_PUSH(&scratch, doomed, found[i]);
    for (int i = 0; doomed.count < mesh->triangle_count && i < doomed.count; i++)
        mesh_remove_triangle(mesh, doomed.items[i]);
    arena_release(&scratch);
}

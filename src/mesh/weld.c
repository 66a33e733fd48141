#include "mesh/weld.h"

#include "base/digest.h"

enum { UNPAIRED = -1, WELD_STEPS = 1 << 20, LOOKAHEAD = 16 };

static const float FOLDED = -0.999f; // the cosine between two faces that lie back to back

int *number_distinct(Arena *arena, const void *keys, size_t key_size, int count, int *distinct)
{
    Arena scratch = {0};
    size_t slot_count = 16;
    while (slot_count < 2 * (size_t)count)
        slot_count *= 2;
    int *slots = ARENA_ARRAY(&scratch, int, slot_count); // a key's first place, plus one
    int *numbers = ARENA_RAW(arena, int, count);
    const uint8_t *bytes = keys;
    *distinct = 0;
    // Each number is first its key's slot, so that a large table can be fetched well before it is needed.
    for (int i = 0; i < count; i++)
        numbers[i] = (int)(checksum_of((Bytes){bytes + (size_t)i * key_size, key_size}) & (slot_count - 1));
    for (int i = 0; i < count; i++) {
        if (i + 2 * LOOKAHEAD < count) {
            __builtin_prefetch(&slots[numbers[i + 2 * LOOKAHEAD]]);
            __builtin_prefetch(bytes + (size_t)max_int(slots[numbers[i + LOOKAHEAD]] - 1, 0) * key_size);
        }
        const uint8_t *key = bytes + (size_t)i * key_size;
        size_t slot = (size_t)numbers[i];
        while (slots[slot] && memcmp(bytes + (size_t)(slots[slot] - 1) * key_size, key, key_size) != 0)
            slot = (slot + 1) & (slot_count - 1);
        numbers[i] = slots[slot] ? numbers[slots[slot] - 1] : (*distinct)++;
        if (!slots[slot]) slots[slot] = i + 1;
    }
    arena_release(&scratch);
    return numbers;
}

int *weld_points(Arena *arena, const Vec3 *points, int count, int *distinct)
{
    Arena scratch = {0};
    Box box = box_empty();
    for (int i = 0; i < count; i++)
        box = box_include(box, points[i]);
    float steps = WELD_STEPS / max_float(vec3_most(box_size(box)), 1e-20f);
    int32_t *cells = ARENA_RAW(&scratch, int32_t, 3 * (size_t)count);
    for (size_t i = 0; i < 3 * (size_t)count; i++)
        cells[i] = (int32_t)lrintf((points[i / 3].axis[i % 3] - box.min.axis[i % 3]) * steps);
    int *numbers = number_distinct(arena, cells, 3 * sizeof *cells, count, distinct);
    arena_release(&scratch);
    return numbers;
}

// Gives the same number to the half-edges that join the same two vertices, either way round.
static int *number_edges(Arena *arena, const HalfEdge *edges, int triangle_count, int *distinct)
{
    int(*ends)[2] = arena_alloc_raw(arena, 3 * (size_t)triangle_count, sizeof *ends);
    for (int h = 0; h < 3 * triangle_count; h++) {
        ends[h][0] = min_int(edges[h].from, edges[edge_next(h)].from);
        ends[h][1] = max_int(edges[h].from, edges[edge_next(h)].from);
    }
    return number_distinct(arena, ends, sizeof *ends, 3 * triangle_count, distinct);
}

// Triangles that share welded points, with their half-edges not yet paired.
static Mesh weld_triangles(Arena *arena, const Vec3 *corners, int triangle_count)
{
    int point_count;
    const int *points = weld_points(arena, corners, 3 * triangle_count, &point_count);
    Mesh mesh = mesh_create(arena, point_count, triangle_count);
    for (int c = 3 * triangle_count - 1; c >= 0; c--)
        mesh.positions[points[c]] = corners[c];
    mesh.triangle_count = 0;
    for (int t = 0; t < triangle_count; t++) {
        const int *own = &points[3 * t];
        if (own[0] == own[1] || own[1] == own[2] || own[2] == own[0]) continue;
        int added = mesh.triangle_count++;
        for (int k = 0; k < 3; k++)
            mesh.edges[3 * added + k] = (HalfEdge){own[k], UNPAIRED};
        mesh.faces[added] =
            (Face){vec3_unit_or(mesh_cross(&mesh, added), vec3(0, 1, 0)), mesh_centroid(&mesh, added), .part = t};
    }
    return mesh;
}

int count_open_edges(const Vec3 *corners, int triangle_count)
{
    Arena scratch = {0};
    Mesh mesh = weld_triangles(&scratch, corners, triangle_count);
    int edge_count, open = 0;
    const int *numbers = number_edges(&scratch, mesh.edges, mesh.triangle_count, &edge_count);
    int *uses = ARENA_ARRAY(&scratch, int, edge_count);
    for (int h = 0; h < 3 * mesh.triangle_count; h++)
        uses[numbers[h]]++;
    for (int e = 0; e < edge_count; e++)
        open += uses[e] == 1;
    arena_release(&scratch);
    return open;
}

static bool lie_back_to_back(const Mesh *mesh, int a, int b)
{
    return mesh->edges[edge_previous(a)].from == mesh->edges[edge_previous(b)].from ||
           vec3_dot(mesh->faces[edge_triangle(a)].normal, mesh->faces[edge_triangle(b)].normal) < FOLDED;
}

// Each half-edge takes the latest that runs the other way, so solids that touch stay as the file listed them.
// Gives how many are left over.
static int pair_edges(Arena *scratch, Mesh *mesh)
{
    int edge_count, left = 3 * mesh->triangle_count;
    const int *numbers = number_edges(scratch, mesh->edges, mesh->triangle_count, &edge_count);
    int(*waiting)[2] = arena_alloc(scratch, (size_t)edge_count, sizeof *waiting); // each way: a half-edge, plus one
    for (int h = 0; h < 3 * mesh->triangle_count; h++) {
        int way = mesh->edges[h].from < edge_to(mesh, h), *opposite = &waiting[numbers[h]][!way];
        if (*opposite && !lie_back_to_back(mesh, h, *opposite - 1)) {
            mesh_join_edges(mesh, h, *opposite - 1);
            *opposite = 0;
            left -= 2;
        } else {
            waiting[numbers[h]][way] = h + 1;
        }
    }
    return left;
}

// In `open`, the unpaired half-edge that starts where the unpaired `h` ends.
static int next_on_rim(const Mesh *open, int h)
{
    h = edge_next(h);
    while (open->edges[h].twin != UNPAIRED)
        h = edge_around(open, h);
    return h;
}

// A fan around a new point, from the rim that `first` lies on.
static void add_lid(Mesh *mesh, const Mesh *open, int first)
{
    int hub = mesh->vertex_count++, start = 3 * mesh->triangle_count, h = first, sides = 0;
    Vec3 sum = vec3_all(0);
    do {
        int lid = 3 * mesh->triangle_count++;
        mesh->faces[edge_triangle(lid)] = (Face){.point = corner_position(open, h), .label = LID, .part = LID};
        mesh->edges[lid].from = edge_to(open, h);
        mesh->edges[lid + 1].from = open->edges[h].from;
        mesh->edges[lid + 2].from = hub;
        mesh_join_edges(mesh, lid, h);
        if (lid > start) mesh_join_edges(mesh, lid + 1, lid - 1);
        sum = vec3_add(sum, corner_position(open, h));
        sides++;
        h = next_on_rim(open, h);
    } while (h != first);
    mesh_join_edges(mesh, start + 1, 3 * mesh->triangle_count - 1);
    mesh->positions[hub] = vec3_scale(sum, 1 / (float)sides);
}

// Gives each fan of corners a vertex of its own.
static Mesh part_fans(Arena *arena, Arena *scratch, const Mesh *closed)
{
    int corner_count = 3 * closed->triangle_count, fan_count = 0;
    int *fans = ARENA_ARRAY(scratch, int, corner_count); // plus one
    for (int first = 0; first < corner_count; first++) {
        fan_count += !fans[first];
        for (int h = first; !fans[h]; h = edge_around(closed, h))
            fans[h] = fan_count;
    }
    Mesh mesh = mesh_create(arena, fan_count, closed->triangle_count);
    for (int h = 0; h < corner_count; h++) {
        mesh.edges[h] = (HalfEdge){fans[h] - 1, closed->edges[h].twin};
        mesh.positions[fans[h] - 1] = corner_position(closed, h);
    }
    memcpy(mesh.faces, closed->faces, (size_t)mesh.triangle_count * sizeof(Face));
    return mesh;
}

Mesh mesh_from_triangles(Arena *arena, const Vec3 *corners, int triangle_count)
{
    Arena scratch = {0};
    Mesh open = weld_triangles(&scratch, corners, triangle_count);
    int rim_edges = pair_edges(&scratch, &open);

    Mesh closed = mesh_create(&scratch, open.vertex_count + rim_edges, open.triangle_count + rim_edges);
    closed.vertex_count = open.vertex_count;
    closed.triangle_count = open.triangle_count;
    memcpy(closed.positions, open.positions, (size_t)open.vertex_count * sizeof(Vec3));
    memcpy(closed.edges, open.edges, 3 * (size_t)open.triangle_count * sizeof(HalfEdge));
    memcpy(closed.faces, open.faces, (size_t)open.triangle_count * sizeof(Face));
    for (int h = 0; h < 3 * open.triangle_count; h++)
        if (closed.edges[h].twin == UNPAIRED) add_lid(&closed, &open, h);

    Mesh mesh = part_fans(arena, &scratch, &closed);
    arena_release(&scratch);
    return mesh;
}

static int count_edges_around(const Mesh *mesh, int first)
{
    int count = 1;
    for (int h = edge_around(mesh, first); h != first; h = edge_around(mesh, h))
        count++;
    return count;
}

// One pass is enough: the two triangles at an edge never share their third corner, so the new edges are all distinct.
void mesh_halve_repeated_edges(Mesh *mesh)
{
    Arena scratch = {0};
    int edge_count, corner_count = 3 * mesh->triangle_count, old_vertices = mesh->vertex_count;
    const int *numbers = number_edges(&scratch, mesh->edges, mesh->triangle_count, &edge_count);
    int *uses = ARENA_ARRAY(&scratch, int, edge_count);
    bool *repeats = ARENA_ARRAY(&scratch, bool, old_vertices); // by the lower end of such an edge
    for (int h = 0; h < corner_count; h++)
        if (mesh->edges[h].from < edge_to(mesh, h) && ++uses[numbers[h]] > 1) repeats[mesh->edges[h].from] = true;

    // Splitting moves other half-edges about, so each is found anew around its vertex, and the way round counted.
    int *leaving = mesh_vertex_edges(&scratch, mesh), *met_from = ARENA_ARRAY(&scratch, int, old_vertices);
    for (int v = 0; v < old_vertices; v++) {
        if (!repeats[v]) continue;
        for (int h = leaving[v], left = count_edges_around(mesh, h); left > 0; left--, h = edge_around(mesh, h)) {
            int end = edge_to(mesh, h), twin = mesh->edges[h].twin;
            if (end < old_vertices && met_from[end] == v + 1) {
                mesh_split_edge(mesh, h, vec3_lerp(mesh->positions[v], mesh->positions[end], 0.5f));
                leaving[end] = twin;
            } else if (end < old_vertices) {
                met_from[end] = v + 1;
            }
        }
    }
    arena_release(&scratch);
}

// Each vertex knows the regions that it touches. An edge whose ends share none is bisected to find the border, and
// split there. A few rounds settle edges that cross several borders, and the places where three regions meet.
#include "mesh/regions.h"

#include <string.h>

enum { MOST_TOUCHED = 3, MOST_ROUNDS = 24, BISECTIONS = 11, CUTS_PER_JOB = 512 };

typedef struct Touched {
    int count, regions[MOST_TOUCHED];
} Touched;

typedef struct Cut {
    int edge, start, end;
    float low, high;
    int low_region, high_region;
} Cut;

// A vertex's regions. An open-addressed table of these lets the cost follow the selection, not the whole mesh.
typedef struct Known {
    int vertex; // plus one
    Touched touched;
} Known;

typedef struct Cutter {
    Arena scratch;
    Mesh *mesh;
    Selection selection;
    Regions regions;
    Known *known;
    int known_count, slots;
    IntList unsettled; // triangles whose edges need a look
} Cutter;

static int group_of(const Mesh *mesh, Selection selection, int t)
{
    return selection.by_mark ? mesh->faces[t].mark : mesh->faces[t].part;
}

static int selected_count(Selection selection)
{
    return selection.triangles_by_part[selection.part].count;
}

static int selected_triangle(Selection selection, int i)
{
    return selection.triangles_by_part[selection.part].items[i];
}

static bool is_selected(const Mesh *mesh, Selection selection, int t)
{
    return group_of(mesh, selection, t) == selection.part;
}

static int split_selected(Mesh *mesh, Selection selection, int h, Vec3 position)
{
    int vertex = mesh_split_edge(mesh, h, position);
    for (int t = mesh->triangle_count - 2; t < mesh->triangle_count; t++)
        LIST_PUSH(mesh->arena, selection.triangles_by_part[group_of(mesh, selection, t)], t);
    return vertex;
}

static Known *slot_of(const Cutter *cutter, int vertex)
{
    // Runs of vertices stay together, for the cache's sake.
    unsigned slot = (unsigned)vertex + ((unsigned)vertex >> 6) * 0x9E3779C0u, mask = (unsigned)cutter->slots - 1;
    while (cutter->known[slot & mask].vertex && cutter->known[slot & mask].vertex != vertex + 1)
        slot += 65;
    return &cutter->known[slot & mask];
}

static Touched *touched_by(const Cutter *cutter, int vertex)
{
    return &slot_of(cutter, vertex)->touched;
}

// False when the vertex was known already.
static bool add_vertex(Cutter *cutter, int vertex)
{
    if (2 * cutter->known_count >= cutter->slots) {
        const Known *old = cutter->known;
        int old_slots = cutter->slots;
        cutter->slots *= 2;
        cutter->known = ARENA_ARRAY(&cutter->scratch, Known, cutter->slots);
        for (int i = 0; i < old_slots; i++)
            if (old[i].vertex) *slot_of(cutter, old[i].vertex - 1) = old[i];
    }
    Known *slot = slot_of(cutter, vertex);
    if (slot->vertex) return false;
    slot->vertex = vertex + 1;
    cutter->known_count++;
    return true;
}

static bool touches(const Touched *touched, int region)
{
    for (int i = 0; i < touched->count; i++)
        if (touched->regions[i] == region) return true;
    return false;
}

static void touch(Touched *touched, int region)
{
    if (touched->count < MOST_TOUCHED && !touches(touched, region)) touched->regions[touched->count++] = region;
}

static bool share_region(const Touched *a, const Touched *b)
{
    for (int i = 0; i < a->count; i++)
        if (touches(b, a->regions[i])) return true;
    return false;
}

static void classify_vertices(Cutter *cutter)
{
    const Mesh *mesh = cutter->mesh;
    int triangles = selected_count(cutter->selection), count = 0, most = min_int(3 * triangles, mesh->vertex_count);
    for (cutter->slots = 64; cutter->slots < triangles + triangles / 4;)
        cutter->slots *= 2;
    cutter->known = ARENA_ARRAY(&cutter->scratch, Known, cutter->slots);
    int *vertices = ARENA_RAW(&cutter->scratch, int, most), *regions = ARENA_RAW(&cutter->scratch, int, most);
    Vec3 *points = ARENA_RAW(&cutter->scratch, Vec3, most);
    for (int i = 0; i < triangles; i++) {
        int t = selected_triangle(cutter->selection, i);
        if (triangle_is_removed(mesh, t)) continue;
        LIST_PUSH(&cutter->scratch, cutter->unsettled, t);
        for (int h = 3 * t; h < 3 * t + 3; h++) {
            if (!add_vertex(cutter, mesh->edges[h].from)) continue;
            vertices[count] = mesh->edges[h].from;
            points[count++] = corner_position(mesh, h);
        }
    }
    cutter->regions.classify(cutter->regions.context, points, count, regions);
    for (int i = 0; i < count; i++)
        touch(touched_by(cutter, vertices[i]), regions[i]);
}

static Vec3 cut_point(const Mesh *mesh, const Cut *cut)
{
    return vec3_lerp(mesh->positions[cut->start], mesh->positions[cut->end], (cut->low + cut->high) / 2);
}

typedef struct Bisection {
    const Cutter *cutter;
    Cut *cuts;
} Bisection;

// Takes a few cuts through all the steps, while what classifies them is still in the cache.
static void bisect(void *context, int begin, int end)
{
    const Bisection *bisection = context;
    const Cutter *cutter = bisection->cutter;
    Cut *cuts = bisection->cuts + begin;
    Vec3 points[CUTS_PER_JOB];
    int regions[CUTS_PER_JOB], count = end - begin;
    Touched starts[CUTS_PER_JOB];
    for (int i = 0; i < count; i++)
        starts[i] = *touched_by(cutter, cuts[i].start);
    for (int step = 0; step < BISECTIONS; step++) {
        for (int i = 0; i < count; i++)
            points[i] = cut_point(cutter->mesh, &cuts[i]);
        cutter->regions.classify(cutter->regions.context, points, count, regions);
        for (int i = 0; i < count; i++) {
            Cut *cut = &cuts[i];
            bool before_border = touches(&starts[i], regions[i]);
            *(before_border ? &cut->low : &cut->high) = (cut->low + cut->high) / 2;
            *(before_border ? &cut->low_region : &cut->high_region) = regions[i];
        }
    }
}

// Lets a vertex that is nearly on the border stand for it.
static void snap(Cutter *cutter, const Cut *cut)
{
    float reach = cutter->regions.may_slide ? 0.12f : 0.01f;
    bool at_start = cut->high < reach;
    if (!at_start && cut->low <= 1 - reach) return;
    int vertex = at_start ? cut->start : cut->end;
    Touched *touched = touched_by(cutter, vertex);
    if (cutter->regions.may_slide && touched->count == 1)
        cutter->mesh->positions[vertex] = cut_point(cutter->mesh, cut);
    touch(touched, at_start ? cut->high_region : cut->low_region);
}

static void split_at_border(Cutter *cutter, const Cut *cut, Vec3 position)
{
    Mesh *mesh = cutter->mesh;
    int h = cut->edge;
    if (share_region(touched_by(cutter, cut->start), touched_by(cutter, cut->end))) return;
    // An earlier split may have handed this edge to a new triangle. Then the next round finds it again.
    if (mesh->edges[h].from != cut->start || edge_to(mesh, h) != cut->end) return;
    bool snapped_on = touches(touched_by(cutter, cut->start), cut->high_region) ||
                      touches(touched_by(cutter, cut->end), cut->low_region);
    int twin = mesh->edges[h].twin;
    if (!snapped_on) {
        int vertex = split_selected(mesh, cutter->selection, h, position);
        add_vertex(cutter, vertex);
        *touched_by(cutter, vertex) = (Touched){2, {cut->low_region, cut->high_region}};
    }
    int changed[4] = {edge_triangle(h), edge_triangle(twin), mesh->triangle_count - 2, mesh->triangle_count - 1};
    for (int i = 0; i < (snapped_on ? 2 : 4); i++)
        if (is_selected(mesh, cutter->selection, changed[i]))
            LIST_PUSH(&cutter->scratch, cutter->unsettled, changed[i]);
}

// In the first round every selected triangle is looked at, so each edge need be taken from one side only.
static void cut_round(Cutter *cutter, bool is_first)
{
    Mesh *mesh = cutter->mesh;
    LIST(Cut) cuts = {0};
    for (int i = 0; i < cutter->unsettled.count; i++) {
        int t = cutter->unsettled.items[i];
        const Touched *corners[3];
        for (int k = 0; k < 3; k++)
            corners[k] = touched_by(cutter, mesh->edges[3 * t + k].from);
        for (int k = 0; k < 3; k++) {
            const Touched *start = corners[k], *end = corners[(k + 1) % 3];
            if (share_region(start, end)) continue;
            int h = 3 * t + k, twin = mesh->edges[h].twin;
            if (is_first && twin < h && is_selected(mesh, cutter->selection, edge_triangle(twin))) continue;
            LIST_PUSH(&cutter->scratch, cuts,
                      {h, mesh->edges[h].from, edge_to(mesh, h), 0, 1, start->regions[0], end->regions[0]});
        }
    }
    cutter->unsettled.count = 0;
    jobs_run_ranges(cutter->regions.pool, cuts.count, CUTS_PER_JOB, bisect, &(Bisection){cutter, cuts.items});
    Vec3 *positions = ARENA_RAW(&cutter->scratch, Vec3, cuts.count);
    for (int i = 0; i < cuts.count; i++)
        positions[i] = cut_point(mesh, &cuts.items[i]);
    for (int i = 0; i < cuts.count; i++)
        snap(cutter, &cuts.items[i]);
    for (int i = 0; i < cuts.count; i++)
        split_at_border(cutter, &cuts.items[i], positions[i]);
}

// The one region that all three corners touch; or false.
static bool agreed_region(const Cutter *cutter, int t, int *region)
{
    const HalfEdge *edges = &cutter->mesh->edges[3 * t];
    const Touched *a = touched_by(cutter, edges[0].from), *b = touched_by(cutter, edges[1].from);
    const Touched *c = touched_by(cutter, edges[2].from);
    int agreed = 0;
    for (int i = 0; i < a->count; i++) {
        if (!touches(b, a->regions[i]) || !touches(c, a->regions[i])) continue;
        *region = a->regions[i];
        agreed++;
    }
    return agreed == 1;
}

static void assign_regions(Cutter *cutter)
{
    Mesh *mesh = cutter->mesh;
    IntList doubtful = {0};
    LIST(Vec3) centroids = {0};
    for (int i = 0; i < selected_count(cutter->selection); i++) {
        int t = selected_triangle(cutter->selection, i), region;
        if (triangle_is_removed(mesh, t)) continue;
        if (agreed_region(cutter, t, &region)) {
            cutter->regions.assign(cutter->regions.context, &mesh->faces[t], region);
            continue;
        }
        LIST_PUSH(&cutter->scratch, doubtful, t);
        LIST_PUSH(&cutter->scratch, centroids, mesh_centroid(mesh, t));
    }
    int *regions = ARENA_RAW(&cutter->scratch, int, doubtful.count);
    cutter->regions.classify(cutter->regions.context, centroids.items, centroids.count, regions);
    for (int i = 0; i < doubtful.count; i++)
        cutter->regions.assign(cutter->regions.context, &mesh->faces[doubtful.items[i]], regions[i]);
}

void mesh_cut_regions(Mesh *mesh, Selection selection, Regions regions)
{
    Cutter cutter = {.mesh = mesh, .selection = selection, .regions = regions};
    classify_vertices(&cutter);
    for (int round = 0; round < MOST_ROUNDS && cutter.unsettled.count; round++)
        cut_round(&cutter, round == 0);
    assign_regions(&cutter);
    arena_release(&cutter.scratch);
}

void mesh_subdivide(Mesh *mesh, Selection selection, float length, int most_triangles)
{
    for (bool changed = true; changed;) {
        changed = false;
        int count = selected_count(selection);
        for (int i = 0; i < count && count < most_triangles; i++) {
            int t = selected_triangle(selection, i), longest = -1;
            float longest2 = length * length;
            for (int h = 3 * t; !triangle_is_removed(mesh, t) && h < 3 * t + 3; h++) {
                float length2 = vec3_distance2(corner_position(mesh, h), corner_position(mesh, edge_next(h)));
                if (length2 > longest2) longest = h;
                longest2 = max_float(longest2, length2);
            }
            if (longest < 0) continue;
            Vec3 middle = vec3_lerp(corner_position(mesh, longest), corner_position(mesh, edge_next(longest)), 0.5f);
            split_selected(mesh, selection, longest, middle);
            changed = true;
        }
    }
}

#include "compile/import/simplify.h"

#include <stdlib.h>

#include "mesh/measure.h"
#include "mesh/reduce.h"
#include "mesh/weld.h"

enum { TRIANGLES_PER_PATCH = 10, NO_PATCH = -1 };

// A patch with more of the surface than this is kept, whatever the budget.
static const float LARGE_SHARE = 0.01f;

// A colour that covers little of a model is what people look at: its eyes, say. Its area counts up to this many times.
static const float MOST_EMPHASIS = 12, COMMON_SHARE = 0.1f;

// Connected real triangles of one label. All their areas are weighted by emphasis.
typedef struct Patches {
    const float *emphasis;
    int count;
    int *of_triangle;            // or NO_PATCH
    float *areas, *sorted_areas; // the second from the largest down
    float total_area;
} Patches;

int count_real_triangles(const Mesh *mesh)
{
    int count = 0;
    for (int t = 0; t < mesh->triangle_count; t++)
        count += !triangle_is_removed(mesh, t) && !triangle_is_lid(mesh, t);
    return count;
}

static int compare_falling(const void *left, const void *right)
{
    float a = *(const float *)left, b = *(const float *)right;
    return (a < b) - (a > b);
}

// By Face.part, which may be LID.
static const float *emphasis_by_part(Arena *arena, const Mesh *mesh)
{
    int label_count = 0, part_count = 0;
    for (const Face *face = mesh->faces; face < mesh->faces + mesh->triangle_count; face++) {
        label_count = max_int(label_count, face->label + 1);
        part_count = max_int(part_count, face->part + 1);
    }
    float *areas = ARENA_ARRAY(arena, float, label_count), *emphasis = ARENA_ARRAY(arena, float, part_count + 1) - LID;
    float total = 0;
    for (int t = 0; t < mesh->triangle_count; t++) {
        if (triangle_is_lid(mesh, t)) continue;
        float area = vec3_length(mesh_cross(mesh, t)) + 1e-30f;
        areas[mesh->faces[t].label] += area;
        total += area;
    }
    for (const Face *face = mesh->faces; face < mesh->faces + mesh->triangle_count; face++)
        if (face->label != LID)
            emphasis[face->part] = clamp_float(sqrtf(COMMON_SHARE * total / areas[face->label]), 1, MOST_EMPHASIS);
    return emphasis;
}

static float weighted_area(const Patches *patches, const Mesh *mesh, int t)
{
    return patches->emphasis[mesh->faces[t].part] * vec3_length(mesh_cross(mesh, t));
}

static Patches find_patches(Arena *arena, const Mesh *mesh)
{
    Patches patches = {.emphasis = emphasis_by_part(arena, mesh),
                       .of_triangle = ARENA_RAW(arena, int, mesh->triangle_count),
                       .areas = ARENA_ARRAY(arena, float, mesh->triangle_count)};
    int *stack = ARENA_RAW(arena, int, mesh->triangle_count);
    for (int t = 0; t < mesh->triangle_count; t++)
        patches.of_triangle[t] = NO_PATCH;
    for (int first = 0; first < mesh->triangle_count; first++) {
        if (patches.of_triangle[first] != NO_PATCH || triangle_is_lid(mesh, first)) continue;
        int patch = patches.of_triangle[first] = patches.count++, depth = 0;
        stack[depth++] = first;
        while (depth) {
            int t = stack[--depth];
            patches.areas[patch] += weighted_area(&patches, mesh, t);
            for (int h = 3 * t; h < 3 * t + 3; h++) {
                int beside = edge_triangle(mesh->edges[h].twin);
                if (patches.of_triangle[beside] != NO_PATCH || edge_is_border(mesh, h)) continue;
                patches.of_triangle[beside] = patch;
                stack[depth++] = beside;
            }
        }
        patches.total_area += patches.areas[patch];
    }
    patches.sorted_areas = ARENA_COPY(arena, patches.areas, patches.count);
    qsort(patches.sorted_areas, (size_t)patches.count, sizeof(float), compare_falling);
    return patches;
}

typedef struct Component {
    float area;
    int largest_patch; // plus one
} Component;

static Component *survey_components(Arena *arena, const Mesh *mesh, const Patches *patches, int *of_triangle)
{
    Component *components = ARENA_ARRAY(arena, Component, mesh_number_components(mesh, of_triangle));
    for (int t = 0; t < mesh->triangle_count; t++) {
        Component *component = &components[of_triangle[t]];
        int patch = patches->of_triangle[t];
        if (patch == NO_PATCH) continue;
        component->area += weighted_area(patches, mesh, t);
        if (!component->largest_patch || patches->areas[patch] > patches->areas[component->largest_patch - 1])
            component->largest_patch = patch + 1;
    }
    return components;
}

// Removes the components under `least_area`, and floods the patches under it from those that stay.
static void drop_small_patches(Mesh *mesh, const Patches *patches, float least_area)
{
    Arena scratch = {0};
    int *of_triangle = ARENA_RAW(&scratch, int, mesh->triangle_count);
    const Component *components = survey_components(&scratch, mesh, patches, of_triangle);
    int *queue = ARENA_RAW(&scratch, int, mesh->triangle_count), queued = 0;
    bool *settled = ARENA_RAW(&scratch, bool, mesh->triangle_count);
    for (int t = 0; t < mesh->triangle_count; t++) {
        const Component *component = &components[of_triangle[t]];
        int patch = patches->of_triangle[t];
        settled[t] = patch == NO_PATCH || patches->areas[patch] >= least_area || patch == component->largest_patch - 1;
        if (component->area < 0.999f * least_area)
            mesh_remove_triangle(mesh, t);
        else if (settled[t] && patch != NO_PATCH)
            queue[queued++] = t;
    }
    for (int i = 0; i < queued; i++) {
        for (int h = 3 * queue[i]; h < 3 * queue[i] + 3; h++) {
            int beside = edge_triangle(mesh->edges[h].twin);
            if (settled[beside]) continue;
            settled[beside] = true;
            mesh->faces[beside].label = mesh->faces[queue[i]].label;
            mesh->faces[beside].part = mesh->faces[queue[i]].part;
            queue[queued++] = beside;
        }
    }
    arena_release(&scratch);
}

// The reducer counts lids too, and they dwindle with their rims.
static int reduce_real_triangles(Arena *arena, Mesh *mesh, const Patches *patches, int budget, JobPool *pool)
{
    Reducer *reducer = reducer_create(arena, mesh, (ReduceWeights){.part_importance = patches->emphasis}, pool);
    int all = reducer_run(reducer, INT32_MAX), real = count_real_triangles(mesh);
    for (int before = INT32_MAX; real > budget && all < before; real = count_real_triangles(mesh)) {
        before = all;
        all = reducer_run(reducer, all - (real - budget));
    }
    return real;
}

Mesh import_simplify(Arena *arena, const Mesh *mesh, int budget, JobPool *pool)
{
    Arena scratch = {0};
    Mesh whole = mesh_concatenate(&scratch, mesh, 1), result;
    mesh_halve_repeated_edges(&whole);
    Patches patches = find_patches(&scratch, &whole);
    float large = min_float(LARGE_SHARE * patches.total_area, patches.sorted_areas[0]);
    for (int most = min_int(max_int(budget / TRIANGLES_PER_PATCH, 1), patches.count);; most = most * 2 / 3) {
        float least_area = most ? min_float(patches.sorted_areas[most - 1], large) : large;
        Arena attempt = {0};
        Mesh copy = mesh_concatenate(&attempt, &whole, 1);
        drop_small_patches(&copy, &patches, least_area);
        copy = mesh_compact(&attempt, &copy);
        bool is_last = reduce_real_triangles(&attempt, &copy, &patches, budget, pool) <= budget || least_area >= large;
        if (is_last) result = mesh_compact(arena, &copy);
        arena_release(&attempt);
        if (is_last) break;
    }
    arena_release(&scratch);
    return result;
}

#include "mesh/charts.h"

#include <stdlib.h>
#include <string.h>

#include "base/maths.h"

enum { UNCHARTED = -1, TRIED_ANGLES = 12 };

static const float LEAST_FACING = 0.4f; // to the chart's plane, which bounds how far a texel is stretched

typedef struct Flat {
    Vec2 corners[3];
} Flat;

typedef struct GridEntry {
    int triangle, next;
} GridEntry;

typedef struct Charter {
    Arena scratch;
    const Mesh *mesh;
    Charts charts;
    Vec3 *normals;
    Flat *flats;
    // A hashed grid over the growing chart's plane. Entries from before `first_entry` are other charts'.
    int *buckets;
    unsigned mask;
    LIST(GridEntry) entries;
    int first_entry;
    float cells_per_metre;
    IntList members;
} Charter;

// Whether one of a's edges has all of b on its outer side, or on it.
static bool has_separating_edge(const Flat *a, const Flat *b)
{
    for (int i = 0; i < 3; i++) {
        Vec2 from = a->corners[i], to = a->corners[(i + 1) % 3];
        float along_x = to.x - from.x, along_y = to.y - from.y, deepest = 0;
        for (int k = 0; k < 3; k++)
            deepest = max_float(deepest, along_y * (b->corners[k].x - from.x) - along_x * (b->corners[k].y - from.y));
        if (deepest <= 1e-3f * (along_x * along_x + along_y * along_y)) return true;
    }
    return false;
}

// Visits the grid's cells under a triangle: to add it to them, or to find whether it overlaps one that is there.
static bool visit_cells(Charter *charter, int t, bool adding)
{
    const Flat *flat = &charter->flats[t];
    Box cells = box_empty();
    for (int k = 0; k < 3; k++)
        cells =
            box_include(cells, vec3_scale(vec3(flat->corners[k].x, flat->corners[k].y, 0), charter->cells_per_metre));
    for (int y = (int)floorf(cells.min.y); y <= (int)floorf(cells.max.y); y++) {
        for (int x = (int)floorf(cells.min.x); x <= (int)floorf(cells.max.x); x++) {
            int *bucket = &charter->buckets[((unsigned)x + (unsigned)y * 0x9E3779B1u) & charter->mask];
            if (adding) {
                LIST_PUSH(&charter->scratch, charter->entries, {t, *bucket});
                *bucket = charter->entries.count - 1;
                continue;
            }
            for (int e = *bucket; e >= charter->first_entry; e = charter->entries.items[e].next) {
                const Flat *other = &charter->flats[charter->entries.items[e].triangle];
                if (!has_separating_edge(flat, other) && !has_separating_edge(other, flat)) return true;
            }
        }
    }
    return false;
}

static void try_adding(Charter *charter, const Chart *chart, Vec3 facing, int t)
{
    if (charter->charts.of_triangle[t] != UNCHARTED || vec3_dot(charter->normals[t], facing) < LEAST_FACING) return;
    for (int k = 0; k < 3; k++)
        charter->flats[t].corners[k] = chart_project(chart, corner_position(charter->mesh, 3 * t + k));
    if (visit_cells(charter, t, false)) return;
    visit_cells(charter, t, true);
    charter->charts.of_triangle[t] = charter->charts.list.count;
    LIST_PUSH(&charter->scratch, charter->members, t);
}

static void measure_chart(const Charter *charter, Chart *chart)
{
    Box box = box_empty();
    for (int i = 0; i < 3 * charter->members.count; i++) {
        Vec2 p = chart_project(chart, corner_position(charter->mesh, 3 * charter->members.items[i / 3] + i % 3));
        box = box_include(box, vec3(p.x, p.y, 0));
    }
    chart->least = (Vec2){box.min.x, box.min.y};
    chart->size = (Vec2){box_size(box).x, box_size(box).y};
}

// Turns the chart in its plane to the smallest rectangle, lying on its long side.
static Chart tightest_turn(const Charter *charter, Chart chart)
{
    Chart best = {.size = {FLT_MAX, 1}};
    for (int i = 0; i < TRIED_ANGLES; i++) {
        float cosine = (float)maths_cos_degrees(90.0 * i / TRIED_ANGLES),
              sine = (float)maths_sin_degrees(90.0 * i / TRIED_ANGLES);
        Chart turned = {.right = vec3_add_scaled(vec3_scale(chart.right, cosine), chart.down, sine),
                        .down = vec3_add_scaled(vec3_scale(chart.down, cosine), chart.right, -sine)};
        measure_chart(charter, &turned);
        if (turned.size.x * turned.size.y < best.size.x * best.size.y) best = turned;
    }
    if (best.size.y <= best.size.x) return best;
    best = (Chart){.right = best.down, .down = vec3_scale(best.right, -1)};
    measure_chart(charter, &best);
    return best;
}

static Chart grow_chart(Charter *charter, int seed)
{
    Vec3 facing = charter->normals[seed];
    Vec3 right = vec3_unit(vec3_cross(vec3_axis(fabsf(facing.y) < 0.9f ? 1 : 0), facing));
    Chart chart = {.right = right, .down = vec3_cross(right, facing)};
    charter->first_entry = charter->entries.count;
    charter->members.count = 0;
    try_adding(charter, &chart, facing, seed);
    for (int i = 0; i < charter->members.count; i++)
        for (int k = 0; k < 3; k++)
            try_adding(charter, &chart, facing,
                       edge_triangle(charter->mesh->edges[3 * charter->members.items[i] + k].twin));
    return tightest_turn(charter, chart);
}

typedef struct Seed {
    float area;
    int triangle;
} Seed;

static int compare_seeds(const void *left, const void *right)
{
    const Seed *a = left, *b = right;
    return a->area != b->area ? (a->area < b->area) - (a->area > b->area) : a->triangle - b->triangle;
}

Charts mesh_charts(Arena *arena, const Mesh *mesh)
{
    int count = mesh->triangle_count;
    Charter charter = {.mesh = mesh, .charts.of_triangle = ARENA_RAW(arena, int, count), .mask = 255};
    memset(charter.charts.of_triangle, UNCHARTED, (size_t)count * sizeof(int));
    while (charter.mask < (unsigned)count)
        charter.mask = 2 * charter.mask + 1;
    charter.buckets = memset(ARENA_RAW(&charter.scratch, int, charter.mask + 1), -1, (charter.mask + 1) * sizeof(int));
    charter.normals = ARENA_RAW(&charter.scratch, Vec3, count);
    charter.flats = ARENA_RAW(&charter.scratch, Flat, count);

    // The largest triangles lie on the flattest stretches, which make the best middles for charts.
    Seed *seeds = ARENA_RAW(&charter.scratch, Seed, count);
    double squared_lengths = 1e-30;
    for (int t = 0; t < count; t++) {
        charter.normals[t] = vec3_unit_or(mesh_cross(mesh, t), vec3(0, 1, 0));
        seeds[t] = (Seed){vec3_length(mesh_cross(mesh, t)), t};
        squared_lengths += vec3_distance2(corner_position(mesh, 3 * t), corner_position(mesh, 3 * t + 1));
    }
    qsort(seeds, (size_t)count, sizeof *seeds, compare_seeds);
    charter.cells_per_metre = (float)sqrt(count / squared_lengths);
    for (int i = 0; i < count; i++)
        if (charter.charts.of_triangle[seeds[i].triangle] == UNCHARTED)
            LIST_PUSH(arena, charter.charts.list, grow_chart(&charter, seeds[i].triangle));
    arena_release(&charter.scratch);
    return charter.charts;
}

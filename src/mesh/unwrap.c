#include "mesh/unwrap.h"

#include <stdlib.h>

#include "base/maths.h"
#include "mesh/charts.h"

enum { SCALE_BISECTIONS = 12, OPEN_SHELVES = 64 };

typedef struct Placed {
    Vec2 size; // metres
    int chart;
    int x, y; // texels
} Placed;

static int compare_heights(const void *left, const void *right)
{
    const Placed *a = left, *b = right;
    return a->size.y != b->size.y ? (a->size.y < b->size.y) - (a->size.y > b->size.y) : a->chart - b->chart;
}

// A free rectangle that is filled from its left.
typedef struct Shelf {
    int x, y, right, height;
} Shelf;

// Tallest first, each on the first shelf that has room. What a low chart leaves under a high shelf becomes a shelf too.
static bool pack(Placed *charts, int count, int size, int gap, float texels_per_metre)
{
    Shelf shelves[OPEN_SHELVES];
    int opened = 0, bottom = 0;
    for (Placed *chart = charts; chart < charts + count; chart++) {
        int width = (int)(chart->size.x * texels_per_metre) + 1 + gap,
            height = (int)(chart->size.y * texels_per_metre) + 1 + gap;
        Shelf *shelf = NULL;
        for (int i = 0; !shelf && i < min_int(opened, OPEN_SHELVES); i++)
            if (shelves[i].x + width <= shelves[i].right && height <= shelves[i].height) shelf = &shelves[i];
        if (!shelf) {
            if (bottom + height > size || width > size) return false;
            shelf = &shelves[opened++ % OPEN_SHELVES];
            *shelf = (Shelf){0, bottom, size, height};
            bottom += height;
        }
        chart->x = shelf->x + gap / 2;
        chart->y = shelf->y + gap / 2;
        Shelf under = {shelf->x, shelf->y + height, shelf->right, shelf->height - height};
        shelf->x += width;
        if (3 * under.height < height || under.height <= gap) continue;
        shelf->height = height;
        shelves[opened++ % OPEN_SHELVES] = under;
    }
    return true;
}

// The largest scale found at which everything fits, with the charts placed at it.
static float pack_largest(Placed *charts, int count, int size, int gap)
{
    double area = 1e-30;
    for (int i = 0; i < count; i++)
        area += charts[i].size.x * charts[i].size.y;
    float low = 0, high = (float)(size / sqrt(area));
    for (int step = 0; step < SCALE_BISECTIONS; step++)
        *(pack(charts, count, size, gap, (low + high) / 2) ? &low : &high) = (low + high) / 2;
    pack(charts, count, size, gap, low);
    return low;
}

Unwrapping mesh_unwrap(Arena *arena, const Mesh *mesh, int size)
{
    Arena scratch = {0};
    Charts charts = mesh_charts(&scratch, mesh);
    int count = charts.list.count, gap = CHART_GAP;
    Placed *placed = ARENA_RAW(&scratch, Placed, count), *by_chart = ARENA_RAW(&scratch, Placed, count);
    for (int i = 0; i < count; i++)
        placed[i] = (Placed){charts.list.items[i].size, .chart = i};
    qsort(placed, (size_t)count, sizeof *placed, compare_heights);
    while (gap > 0 && 3.0 * count * (gap + 1) * (gap + 1) > (double)size * size)
        gap /= 2;
    float scale = pack_largest(placed, count, size, gap);
    for (int i = 0; i < count; i++)
        by_chart[placed[i].chart] = placed[i];

    Unwrapping unwrapping = {ARENA_RAW(arena, Vec2, 3 * mesh->triangle_count), 1 / max_float(scale, 1e-3f), gap};
    for (int h = 0; h < 3 * mesh->triangle_count; h++) {
        int c = charts.of_triangle[edge_triangle(h)];
        const Chart *chart = &charts.list.items[c];
        Vec2 p = chart_project(chart, corner_position(mesh, h));
        unwrapping.uvs[h] = (Vec2){((float)by_chart[c].x + (p.x - chart->least.x) * scale) / (float)size,
                                   ((float)by_chart[c].y + (p.y - chart->least.y) * scale) / (float)size};
    }
    arena_release(&scratch);
    return unwrapping;
}

static Vec3 across(Vec3 v, Vec3 normal)
{
    return vec3_unit(vec3_add_scaled(v, normal, -vec3_dot(v, normal)));
}

static Vec3 weighted_tangent(const Mesh *mesh, Vec3 normal, const Vec2 *uvs, int h)
{
    int next = edge_next(h), previous = edge_previous(h);
    Vec3 to_next = vec3_sub(corner_position(mesh, next), corner_position(mesh, h));
    Vec3 to_previous = vec3_sub(corner_position(mesh, previous), corner_position(mesh, h));
    Vec3 rising_u =
        vec3_sub(vec3_scale(to_previous, uvs[next].y - uvs[h].y), vec3_scale(to_next, uvs[previous].y - uvs[h].y));
    double angle = maths_acos(clamp_float(vec3_dot(across(to_next, normal), across(to_previous, normal)), -1, 1));
    return vec3_scale(across(vec3_unit(rising_u), normal), (float)angle);
}

Vec3 *mesh_tangents(Arena *arena, const Mesh *mesh, const Vec3 *normals, const Vec2 *uvs)
{
    Vec3 *tangents = ARENA_ARRAY(arena, Vec3, 3 * mesh->triangle_count);
    Arena scratch = {0};
    IntList alike = {0};
    for (int first = 0; first < 3 * mesh->triangle_count; first++) {
        if (!vec3_is_zero(tangents[first])) continue;
        Vec3 sum = vec3_all(0), normal = normals[first];
        alike.count = 0;
        int h = first;
        do {
            if (vec3_equal(normals[h], normal) && uvs[h].x == uvs[first].x && uvs[h].y == uvs[first].y) {
                sum = vec3_add(sum, weighted_tangent(mesh, normal, uvs, h));
                LIST_PUSH(&scratch, alike, h);
            }
            h = edge_around(mesh, h);
        } while (h != first);
        Vec3 tangent = vec3_unit_or(sum, across(vec3_axis(fabsf(normal.x) < 0.9f ? 0 : 1), normal));
        for (int i = 0; i < alike.count; i++)
            tangents[alike.items[i]] = tangent;
    }
    arena_release(&scratch);
    return tangents;
}

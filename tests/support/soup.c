#include "support/soup.h"

#include <stdlib.h>

Soup soup_of(const Asset *asset, int level)
{
    return soup_in(test_arena, asset, level);
}

Soup soup_in(Arena *arena, const Asset *asset, int level)
{
    const AssetLevel *from = &asset->levels.items[level];
    Soup soup = {ARENA_RAW(arena, SoupTriangle, from->triangle_count), 0, from->triangle_count};
    for (const AssetSurface *surface = from->surfaces.items; surface < from->surfaces.items + from->surfaces.count;
         surface++) {
        for (int t = 0; t < surface->triangle_count; t++) {
            SoupTriangle *triangle = LIST_ADD(arena, soup);
            *triangle = (SoupTriangle){.surface = surface,
                                       .color = asset->materials.items[surface->material].color,
                                       .part = surface->parts ? surface->parts[t] : 0};
            for (int k = 0; k < 3; k++) {
                triangle->corners[k] = surface->positions[surface->indices[3 * t + k]];
                triangle->normals[k] = surface->normals[surface->indices[3 * t + k]];
            }
        }
    }
    return soup;
}

Vec3 soup_centre(const SoupTriangle *triangle)
{
    return vec3_scale(vec3_add(vec3_add(triangle->corners[0], triangle->corners[1]), triangle->corners[2]), 1 / 3.f);
}

Vec3 soup_normal(const SoupTriangle *triangle)
{
    return vec3_unit(triangle_cross(triangle->corners[0], triangle->corners[1], triangle->corners[2]));
}

float soup_area(const SoupTriangle *triangle)
{
    return vec3_length(triangle_cross(triangle->corners[0], triangle->corners[1], triangle->corners[2])) / 2;
}

double soup_area_of_color(Soup soup, Color color)
{
    double area = 0;
    for (int t = 0; t < soup.count; t++)
        if (soup.items[t].color == color) area += soup_area(&soup.items[t]);
    return area;
}

bool soup_holds(Soup soup, Vec3 point)
{
    double angle = 0;
    for (const SoupTriangle *t = soup.items; t < soup.items + soup.count; t++) {
        Vec3 a = vec3_unit(vec3_sub(t->corners[0], point)), b = vec3_unit(vec3_sub(t->corners[1], point));
        Vec3 c = vec3_unit(vec3_sub(t->corners[2], point));
        angle += 2 * atan2(vec3_dot(a, vec3_cross(b, c)), 1 + vec3_dot(a, b) + vec3_dot(b, c) + vec3_dot(c, a));
    }
    return angle > 2 * M_PI;
}

typedef struct Keyed {
    double key;
    int corner;
} Keyed;

static int compare_keyed(const void *a, const void *b)
{
    return (((const Keyed *)a)->key > ((const Keyed *)b)->key) - (((const Keyed *)a)->key < ((const Keyed *)b)->key);
}

static int next_corner(int corner)
{
    return corner - corner % 3 + (corner + 1) % 3;
}

static int root_of(int *parents, int item)
{
    while (parents[item] != item)
        item = parents[item] = parents[parents[item]];
    return item;
}

static int *singletons(Arena *arena, int count)
{
    int *parents = ARENA_RAW(arena, int, count);
    for (int i = 0; i < count; i++)
        parents[i] = i;
    return parents;
}

static int count_roots(const int *parents, int count)
{
    int roots = 0;
    for (int i = 0; i < count; i++)
        roots += parents[i] == i;
    return roots;
}

// For each corner, the first corner that lies within float rounding of it.
static int *weld(Arena *arena, Soup soup, float reach, Keyed *keyed)
{
    int count = 3 * soup.count, *vertices = singletons(arena, count);
    for (int c = 0; c < count; c++) {
        Vec3 p = soup.items[c / 3].corners[c % 3];
        keyed[c] = (Keyed){0.53 * p.x + 0.61 * p.y + 0.587 * p.z, c};
    }
    qsort(keyed, (size_t)count, sizeof *keyed, compare_keyed);
    for (int i = 0; i < count; i++) {
        for (int k = i - 1, a = keyed[i].corner; k >= 0 && keyed[i].key - keyed[k].key <= reach; k--) {
            int b = keyed[k].corner;
            if (vec3_distance(soup.items[a / 3].corners[a % 3], soup.items[b / 3].corners[b % 3]) > reach) continue;
            vertices[a] = vertices[b];
            break;
        }
    }
    return vertices;
}

static void measure_topology(Soup soup, SoupMeasure *measure)
{
    Arena scratch = {0};
    int count = 3 * soup.count, edges = 0;
    Keyed *keyed = ARENA_RAW(&scratch, Keyed, count);
    float reach = 4e-7f * max_float(vec3_most(vec3_abs(measure->box.min)), vec3_most(vec3_abs(measure->box.max)));
    const int *vertices = weld(&scratch, soup, reach, keyed);
    for (int c = 0; c < count; c++) {
        int from = vertices[c], to = vertices[next_corner(c)];
        keyed[c] = (Keyed){(double)min_int(from, to) * count + max_int(from, to), c};
        measure->flat_triangles += from == to;
    }
    qsort(keyed, (size_t)count, sizeof *keyed, compare_keyed);
    int *fans = singletons(&scratch, count), *pieces = singletons(&scratch, soup.count);
    for (int first = 0, past = 0; first < count; first = past, edges++) {
        int forwards = 0, a = keyed[first].corner;
        for (; past < count && keyed[past].key == keyed[first].key; past++)
            forwards += vertices[keyed[past].corner] == vertices[a];
        measure->open_edges += 2 * forwards != past - first;
        measure->crowded_edges += past - first > 2;
        if (past - first != 2) continue;
        int b = keyed[first + 1].corner, joined[3][2] = {{a, next_corner(b)}, {b, next_corner(a)}, {a / 3, b / 3}};
        for (int i = 0; i < 3; i++) {
            int *sets = i < 2 ? fans : pieces, root = root_of(sets, joined[i][0]);
            sets[root] = root_of(sets, joined[i][1]);
        }
    }
    measure->pinched_vertices = count_roots(fans, count) - count_roots(vertices, count);
    measure->pieces = count_roots(pieces, soup.count);
    measure->euler = count_roots(vertices, count) - edges + soup.count;
    arena_release(&scratch);
}

SoupMeasure soup_measure(Soup soup)
{
    SoupMeasure measure = {.box = box_empty()};
    for (const SoupTriangle *t = soup.items; t < soup.items + soup.count; t++) {
        measure.area += soup_area(t);
        measure.volume +=
            vec3_dot(soup_normal(t), vec3_sub(t->corners[0], soup.items[0].corners[0])) * soup_area(t) / 3;
        measure.flat_triangles += !(soup_area(t) > 0);
        for (int k = 0; k < 3; k++)
            measure.box = box_include(measure.box, t->corners[k]);
    }
    measure_topology(soup, &measure);
    return measure;
}

SoupMeasure assert_solid(Soup soup)
{
    SoupMeasure measure = soup_measure(soup);
    if (measure.open_edges || measure.crowded_edges || measure.pinched_vertices || measure.flat_triangles ||
        !(measure.volume > 0)) {
        fail_msg("%d open edges, %d crowded, %d pinched vertices, %d flat triangles, volume %g", measure.open_edges,
                 measure.crowded_edges, measure.pinched_vertices, measure.flat_triangles, measure.volume);
    }
    return measure;
}

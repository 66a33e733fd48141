#include "check/clash.h"

#include "field/grid.h"
#include "mesh/box_tree.h"

enum { SAMPLES_ACROSS = 100 };

static Vec3 nearest_on_segment(Vec3 from, Vec3 to, Vec3 point)
{
    Vec3 along = vec3_sub(to, from);
    float share = vec3_dot(vec3_sub(point, from), along) / max_float(vec3_length2(along), 1e-30f);
    return vec3_add_scaled(from, along, clamp_float(share, 0, 1));
}

static float segment_gap(Vec3 a, Vec3 b, Vec3 c, Vec3 d)
{
    Vec3 first = vec3_sub(b, a), second = vec3_sub(d, c), normal = vec3_cross(first, second);
    float share = vec3_dot(vec3_cross(vec3_sub(c, a), second), normal) / max_float(vec3_length2(normal), 1e-30f);
    Vec3 on_second = nearest_on_segment(c, d, vec3_add_scaled(a, first, clamp_float(share, 0, 1)));
    return vec3_distance(on_second, nearest_on_segment(a, b, on_second));
}

// FLT_MAX unless the point lies straight over the triangle.
static float height_over(const Vec3 *triangle, Vec3 point)
{
    Vec3 normal = vec3_unit(triangle_cross(triangle[0], triangle[1], triangle[2]));
    for (int k = 0; k < 3; k++)
        if (vec3_dot(triangle_cross(triangle[k], triangle[(k + 1) % 3], point), normal) <= 0) return FLT_MAX;
    return fabsf(vec3_dot(vec3_sub(point, triangle[0]), normal));
}

// For triangles that do not cross.
static float triangle_gap(const Vec3 *a, const Vec3 *b)
{
    float gap = FLT_MAX;
    for (int i = 0; i < 3; i++) {
        gap = min_float(gap, min_float(height_over(a, b[i]), height_over(b, a[i])));
        for (int k = 0; k < 3; k++)
            gap = min_float(gap, segment_gap(a[i], a[(i + 1) % 3], b[k], b[(k + 1) % 3]));
    }
    return gap;
}

static Vec3 nearest_corner(Points3 corners, Vec3 point)
{
    Vec3 nearest = corners.items[0];
    for (int i = 1; i < corners.count; i++)
        if (vec3_distance2(corners.items[i], point) < vec3_distance2(nearest, point)) nearest = corners.items[i];
    return nearest;
}

static float smallest_gap(Arena *arena, Points3 first, Points3 second)
{
    Box *boxes = ARENA_RAW(arena, Box, second.count / 3);
    for (int t = 0; t < second.count / 3; t++)
        boxes[t] = box_of_points(&second.items[3 * t], 3);
    BoxTree tree = box_tree_build(arena, boxes, second.count / 3);

    // A good first guess keeps the searches small.
    Vec3 guess = nearest_corner(first, nearest_corner(second, nearest_corner(first, second.items[0])));
    float gap = vec3_distance(guess, nearest_corner(second, guess));
    IntList near = {0};
    for (const Vec3 *triangle = first.items; triangle < first.items + first.count; triangle += 3) {
        Box box = box_of_points(triangle, 3);
        box_tree_find(arena, &tree, box_grow(box, gap), &near);
        for (int i = 0; i < near.count; i++)
            if (box_gap(box, boxes[near.items[i]]) < gap)
                gap = min_float(gap, triangle_gap(triangle, &second.items[3 * near.items[i]]));
    }
    return gap;
}

static void measure_overlap(Arena *arena, const Points3 *solids, Box shared, Clash *clash)
{
    float spacing = max_float(vec3_most(box_size(shared)) / SAMPLES_ACROSS, 1e-6f);
    DistanceGrid grids[2];
    for (int k = 0; k < 2; k++)
        grids[k] = grid_of_triangles(
            arena, (GridRequest){solids[k].items, solids[k].count / 3, box_grow(shared, spacing), spacing, 2 * spacing,
                                 .inside = vec3_least(box_size(box_of_points(solids[k].items, solids[k].count))) / 2});
    double filled = 0;
    bool overlaps = false;
    for (int i = 0; i < grids[0].size[0] * grids[0].size[1] * grids[0].size[2]; i++) {
        float outside = max_float(grids[0].values[i], grids[1].values[i]);
        filled += clamp_float(0.5f - grids[0].values[i] / spacing, 0, 1) *
                  clamp_float(0.5f - grids[1].values[i] / spacing, 0, 1);
        overlaps |= outside < -1e-3f * spacing;
        for (int k = 0; k < 2 && outside < 0; k++)
            clash->depths[k] = max_float(clash->depths[k], -grids[1 - k].values[i]);
    }
    if (!overlaps) return;
    clash->volume = (float)filled * spacing * spacing * spacing;
    for (int k = 0; k < 2; k++) {
        EACH_ITEM (corner, solids[k]) {
            Vec3 gradient;
            if (box_distance(shared, *corner) == 0)
                clash->depths[k] = max_float(clash->depths[k], -grid_distance(&grids[1 - k], *corner, &gradient));
        }
    }
}

Clash clash_measure(Points3 first, Points3 second)
{
    Arena scratch = {0};
    Clash clash = {0};
    Box shared = box_intersection(box_of_points(first.items, first.count), box_of_points(second.items, second.count));
    if (!box_is_empty(shared)) measure_overlap(&scratch, (Points3[]){first, second}, shared, &clash);
    if (clash.volume == 0) clash = (Clash){.gap = smallest_gap(&scratch, first, second)};
    arena_release(&scratch);
    return clash;
}

#include "check/clash.h"

#include "field/grid.h"
#include "mesh/box_tree.h"
#include "mesh/measure.h"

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

static BoxTree triangle_tree(Arena *arena, Points3 corners)
{
    Box *boxes = ARENA_RAW(arena, Box, corners.count / 3);
    for (int t = 0; t < corners.count / 3; t++)
        boxes[t] = box_of_points(&corners.items[3 * t], 3);
    return box_tree_build(arena, boxes, corners.count / 3);
}

typedef struct Question {
    const Vec3 *surface; // three corners for each triangle
    const Vec3 *asker;   // a point, or a triangle
} Question;

static float distance2_from_triangle(const void *context, int number)
{
    const Question *question = context;
    float gap = triangle_gap(question->asker, question->surface + 3 * number);
    return gap * gap;
}

static float distance2_from_point(const void *context, int number)
{
    const Question *question = context;
    const Vec3 *triangle = question->surface + 3 * number;
    return triangle_distance2(*question->asker, triangle[0], triangle[1], triangle[2]);
}

static float smallest_gap(Arena *arena, Points3 first, Points3 second)
{
    BoxTree tree = triangle_tree(arena, second);

    // A good first guess keeps the searches small.
    Vec3 guess = nearest_corner(first, nearest_corner(second, nearest_corner(first, second.items[0])));
    Nearest nearest = {.distance2 = vec3_distance2(guess, nearest_corner(second, guess))};
    for (const Vec3 *triangle = first.items; triangle < first.items + first.count; triangle += 3)
        nearest = box_tree_nearest(&tree, box_of_points(triangle, 3), nearest, distance2_from_triangle,
                                   &(Question){second.items, triangle});
    return sqrtf(nearest.distance2);
}

// How far from the surface the farthest of the points is. A few spread ones go first, after which nearly every point
// is ruled out by the triangle that was nearest to the one before it.
static float greatest_distance(Arena *arena, Points3 surface, Points3 points)
{
    static const float SLACK = 1.002f; // on the square; without it each point of a level stretch would need a search
    BoxTree tree = triangle_tree(arena, surface);
    Nearest nearest = {0};
    float most = 0;
    for (int stride = 63 * 63; stride > 0; stride /= 63) {
        for (int i = 0; i < points.count; i += stride) {
            Question question = {surface.items, &points.items[i]};
            nearest.distance2 = distance2_from_point(&question, nearest.number);
            if (nearest.distance2 <= SLACK * most) continue;
            nearest =
                box_tree_nearest(&tree, box_of_points(question.asker, 1), nearest, distance2_from_point, &question);
            most = max_float(most, nearest.distance2);
        }
    }
    return sqrtf(most);
}

// The samples that lie in both solids, and the corners of one that lie in the other.
static Points3 sunken_points(Arena *arena, const DistanceGrid *own, const DistanceGrid *other, Points3 corners,
                             Box shared)
{
    Points3 points = {0};
    for (int i = 0; i < own->size[0] * own->size[1] * own->size[2]; i++) {
        if (max_float(own->values[i], other->values[i]) >= 0) continue;
        int x = i % own->size[0], y = i / own->size[0] % own->size[1], z = i / own->size[0] / own->size[1];
        LIST_PUSH(arena, points, vec3_add_scaled(own->origin, vec3((float)x, (float)y, (float)z), own->spacing));
    }
    EACH_ITEM (corner, corners) {
        Vec3 gradient;
        if (box_distance(shared, *corner) == 0 && grid_distance(other, *corner, &gradient) < 0)
            LIST_PUSH(arena, points, *corner);
    }
    return points;
}

static void measure_overlap(Arena *arena, const Points3 *solids, Box shared, Clash *clash)
{
    float spacing = max_float(vec3_most(box_size(shared)) / SAMPLES_ACROSS, 1e-6f);
    DistanceGrid grids[2];
    for (int k = 0; k < 2; k++)
        grids[k] =
            grid_of_triangles(arena, (GridRequest){solids[k].items, solids[k].count / 3, box_grow(shared, spacing),
                                                   spacing, .outside = spacing / 2, .inside = spacing / 2});
    double filled = 0;
    bool overlaps = false;
    for (int i = 0; i < grids[0].size[0] * grids[0].size[1] * grids[0].size[2]; i++) {
        filled += (0.5f - grids[0].values[i] / spacing) * (0.5f - grids[1].values[i] / spacing);
        overlaps |= max_float(grids[0].values[i], grids[1].values[i]) < -1e-3f * spacing;
    }
    if (!overlaps) return;
    clash->volume = (float)filled * spacing * spacing * spacing;
    for (int k = 0; k < 2; k++)
        clash->depths[k] =
            greatest_distance(arena, solids[1 - k], sunken_points(arena, &grids[k], &grids[1 - k], solids[k], shared));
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

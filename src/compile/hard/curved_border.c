#include "compile/hard/curved_border.h"

enum { BISECTIONS = 22 };

static float distance_at(const Space *space, const CurvedBorder *border, Double3 at)
{
    return border->distance(border->context, double3_rounded(space_to_metres(space, at)));
}

static Double3 crossing_between(const Space *space, const CurvedBorder *border, Double3 inside, Double3 outside)
{
    for (int i = 0; i < BISECTIONS; i++) {
        Double3 middle = double3_add_scaled(inside, double3_sub(outside, inside), 0.5);
        *(distance_at(space, border, middle) < 0 ? &inside : &outside) = middle;
    }
    return inside;
}

// Along the line from where its rim leaves the inside to where it comes back.
static void cut_straight(Arena *arena, const Space *space, const CurvedBorder *border, Polygon polygon,
                         BorderSides *sides)
{
    Double3 leaves = {0}, returns = {0}, before = polygon.corners[polygon.count - 1].at;
    bool was_inside = distance_at(space, border, before) < 0;
    for (int i = 0; i < polygon.count; before = polygon.corners[i++].at) {
        Double3 at = polygon.corners[i].at;
        bool is_inside = distance_at(space, border, at) < 0;
        if (was_inside && !is_inside) leaves = crossing_between(space, border, before, at);
        if (!was_inside && is_inside) returns = crossing_between(space, border, at, before);
        was_inside = is_inside;
    }
    Double3 outward = double3_cross(double3_sub(returns, leaves), polygon.support->normal);
    if (double3_length(outward) * space->unit <= space->tolerance) {
        LIST_PUSH(arena, *sides, {polygon, distance_at(space, border, polygon_middle(polygon)) < 0});
        return;
    }
    const Plane *plane = space_plane(arena, space, half_space_through(outward, space_to_metres(space, leaves)));
    Polygon outside, inside = polygon_split(arena, polygon, plane, &outside);
    if (inside.count) LIST_PUSH(arena, *sides, {inside, true});
    if (outside.count) LIST_PUSH(arena, *sides, {outside, false});
}

void curved_border_cut(Arena *arena, const Space *space, const CurvedBorder *border, Polygon polygon,
                       BorderSides *sides)
{
    Box box = polygon_box(polygon);
    Double3 size = double3_from(box_size(box));
    float distance = distance_at(space, border, polygon_middle(polygon));
    int axis = double3_longest_axis(size);
    if (fabsf(distance) > double3_length(size) * space->unit) {
        LIST_PUSH(arena, *sides, {polygon, distance < 0});
    } else if (size.axis[axis] * space->unit <= fmax(border->step, 16 * space->tolerance)) {
        cut_straight(arena, space, border, polygon, sides);
    } else {
        Polygon halves[2];
        halves[0] = polygon_split(arena, polygon,
                                  plane_create(arena, double3_axis(axis, 1), box_centre(box).axis[axis]), &halves[1]);
        for (int i = 0; i < 2; i++)
            if (halves[i].count) curved_border_cut(arena, space, border, halves[i], sides);
    }
}

#include "compile/smooth/loft_grid.h"

#include "base/maths.h"

enum { SIDES = 32, PIECES = 4, SAMPLES = 60000, MOST_SAMPLES_ALONG = 400 };

static void add_triangle(Arena *arena, Points3 *corners, Double3 a, Double3 b, Double3 c)
{
    Vec3 rounded[3] = {double3_rounded(a), double3_rounded(b), double3_rounded(c)};
    if (vec3_is_zero(triangle_cross(rounded[0], rounded[1], rounded[2]))) return;
    for (int k = 0; k < 3; k++)
        LIST_PUSH(arena, *corners, rounded[k]);
}

static Points3 skin_of(Arena *arena, LoftRings rings)
{
    Points3 corners = {0};
    const Double3 *first = rings.points, *last = first + (rings.count - 1) * rings.sides;
    for (int k = 0; k < rings.sides; k++) {
        int next = (k + 1) % rings.sides;
        for (const Double3 *low = first; low < last; low += rings.sides) {
            const Double3 *high = low + rings.sides;
            add_triangle(arena, &corners, low[k], low[next], high[next]);
            add_triangle(arena, &corners, low[k], high[next], high[k]);
        }
        add_triangle(arena, &corners, first[0], first[next], first[k]);
        add_triangle(arena, &corners, last[0], last[k], last[next]);
    }
    return corners;
}

const DistanceGrid *loft_grid(Arena *arena, const Shape *shape)
{
    Arena scratch = {0};
    Points3 corners = skin_of(&scratch, loft_rings(&scratch, shape, shape->sides ? shape->sides : SIDES, PIECES));
    Box box = shape_box(shape);
    Vec3 size = box_size(box);
    float spacing = (float)maths_cbrt((double)size.x * size.y * size.z / SAMPLES), reach = vec3_length(size);
    spacing = max_float(spacing, vec3_most(size) / MOST_SAMPLES_ALONG);
    DistanceGrid grid =
        grid_of_triangles(arena, (GridRequest){corners.items, corners.count / 3, box, spacing, reach, reach});
    grid.rises_outside = true;
    arena_release(&scratch);
    return ARENA_COPY(arena, &grid, 1);
}

#include "solid/shapes.h"

// The point of a ring that lies farthest in a direction.
static Double3 farthest(const Double3 *ring, int sides, Double3 direction)
{
    Double3 best = ring[0];
    for (int k = 1; k < sides; k++)
        if (double3_dot(ring[k], direction) > double3_dot(best, direction)) best = ring[k];
    return best;
}

static bool has_face(Cell cell, HalfSpace face)
{
    for (int i = 0; i < cell.count; i++)
        if (double3_length(double3_sub(cell.items[i].normal, face.normal)) < 1e-6) return true;
    return false;
}

// The hull of two convex rings in parallel planes: each edge of either makes a face with the other's farthest point.
static Cell hull_of_rings(Arena *arena, const Double3 *low, int sides, Double3 along, int band)
{
    const Double3 *high = low + sides;
    Cell cell = {0};
    for (int k = 0; k < 2 * sides; k++) {
        const Double3 *ring = k < sides ? low : high;
        Double3 edge = double3_sub(ring[(k + 1) % sides], ring[k % sides]), outwards = double3_cross(edge, along);
        if (double3_length(edge) < 1e-7) continue;
        Double3 foot = farthest(low, sides, outwards), rise = double3_sub(farthest(high, sides, outwards), foot);
        HalfSpace face = half_space_through(double3_cross(edge, rise), foot);
        face.band = band;
        if (!has_face(cell, face)) LIST_PUSH(arena, cell, face);
    }
    return cell;
}

Cells solid_loft(Arena *arena, const Double3 *rings, int ring_count, int sides, int axis, bool shades_round)
{
    Cells cells = {0};
    Double3 along = double3_axis(axis, 1);
    for (int r = 0; r + 1 < ring_count; r++) {
        const Double3 *low = &rings[r * sides];
        Cell cell = hull_of_rings(arena, low, sides, along, shades_round ? 1 : NO_BAND);
        HalfSpace bottom = half_space_through(double3_axis(axis, -1), low[0]),
                  top = half_space_through(along, low[sides]);
        bottom.is_seam = r > 0;
        top.is_seam = r + 2 < ring_count;
        LIST_PUSH(arena, cell, bottom);
        LIST_PUSH(arena, cell, top);
        LIST_PUSH(arena, cells, cell);
    }
    return cells;
}

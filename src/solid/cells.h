// A solid as a union of convex cells, each the intersection of half-spaces. Every shape is given to the booleans so.
#pragma once

#include "base/arena.h"
#include "base/doubles.h"

enum { NO_BAND = 0 };

// The points p with normal . p <= offset.
typedef struct HalfSpace {
    Double3 normal; // unit
    double offset;
    int band;     // for a face of a bevel that shades round: faces with the same number shade into each other
    bool is_seam; // it only parts the cell from others of its solid, and must not move to be flush with anything
} HalfSpace;

typedef LIST(HalfSpace) Cell;
typedef LIST(Cell) Cells;

// `normal` need not be a unit vector.
static inline HalfSpace half_space(Double3 normal, double offset)
{
    double scale = 1 / double3_length(normal);
    return (HalfSpace){double3_scale(normal, scale), .offset = offset * scale};
}

static inline HalfSpace half_space_through(Double3 normal, Double3 point)
{
    return half_space(normal, double3_dot(normal, point));
}

static inline HalfSpace half_space_flipped(HalfSpace half)
{
    return (HalfSpace){double3_scale(half.normal, -1), -half.offset, half.band, half.is_seam};
}

// For turns, reflections and moves.
static inline HalfSpace half_space_placed(HalfSpace half, const Affine *frame)
{
    Double3 normal = double3_turned(frame->linear, half.normal);
    HalfSpace placed = half_space(normal, half.offset + double3_dot(normal, double3_from(frame->move)));
    return (HalfSpace){placed.normal, placed.offset, half.band, half.is_seam};
}

// The cells of any closed surface that does not cross itself, convex or not. `corners` holds three for each triangle,
// anticlockwise from outside.
Cells cells_from_triangles(Arena *arena, const Double3 *corners, int triangle_count);

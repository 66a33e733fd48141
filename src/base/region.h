// Regions of the plane, bounded by rings that may cross, overlap and run either way.
#pragma once

#include "base/arena.h"
#include "base/doubles.h"

typedef LIST(Double2) Ring;
typedef LIST(Ring) Rings;

// Which winding numbers are inside.
typedef enum Fill { FILL_EVEN_ODD, FILL_NONZERO, FILL_POSITIVE } Fill;

Ring ring_from_floats(Arena *arena, const Vec2 *points, int count);
double ring_area(Ring ring); // positive when it runs anticlockwise

static inline Double2 ring_at(Ring ring, int i)
{
    return ring.items[i < 0 ? i + ring.count : i >= ring.count ? i - ring.count : i];
}

// The functions below take longer the more often edges cross. This counts that, but stops above `most`.
int region_count_crossings(Rings rings, int most);

// Anticlockwise convex rings that tile the region.
Rings region_convex_pieces(Arena *arena, Rings rings, Fill fill);

// Rings that never cross and have the region on their left, so that holes run clockwise.
Rings region_boundary(Arena *arena, Rings rings, Fill fill);

// The boundary of a region grown by `distance`, or shrunk, with mitred corners.
Rings region_offset(Arena *arena, Rings boundary, double distance);

// Where a corner goes when both its edges move outwards by 1.
Double2 ring_mitre(Ring ring, int corner);

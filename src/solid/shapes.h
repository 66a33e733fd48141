// Exact shapes as cells, each about the origin with y as its axis.
#pragma once

#include "base/region.h"
#include "solid/cells.h"

enum { EDGES_TOP = 1, EDGES_BOTTOM = 2, EDGES_UPRIGHT = 4, EDGES_ALL = 7 };

typedef struct Bevel {
    double size; // 0 for none
    int segments;
    int edges;
    bool shades_round;
} Bevel;

// A round shape's radius reaches the corners of its `sides` flats, the first of which faces +z.

// On these three the bevel's size is a radius: its faces touch the rounded shape from outside.
Cells solid_box(Arena *arena, Double3 size, Bevel bevel);
Cells solid_wedge(Arena *arena, Double3 size, Bevel bevel);
Cells solid_frustum(Arena *arena, double bottom_radius, double top_radius, double height, int sides, Bevel bevel);

Cells solid_ellipsoid(Arena *arena, Double3 radii, int sides);
Cells solid_torus(Arena *arena, double radius, double thickness, int sides);
Cell solid_capsule(Arena *arena, Vec3 from, Vec3 to, double from_radius, double to_radius, int sides);

// The profile is a boundary in (radius, y); what lies at a negative radius is left out.
Cells solid_lathe(Arena *arena, Rings profile, int sides, Bevel bevel);

// The rings are convex, lie across `axis` in rising order, and run anticlockwise about it.
Cells solid_loft(Arena *arena, const Double3 *rings, int ring_count, int sides, int axis, bool shades_round);

// The outline is a boundary in (x, z). The bevel narrows where the outline is thin, and leaves holes sharp.
Cells solid_extrusion(Arena *arena, Rings outline, double height, Bevel bevel);

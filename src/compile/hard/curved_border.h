// Cuts a polygon along a border that only a distance describes, in straight steps.
#pragma once

#include "solid/space.h"

typedef struct CurvedBorder {
    float (*distance)(const void *context, Vec3 point); // in metres, negative inside
    const void *context;
    float step; // the longest
} CurvedBorder;

typedef struct BorderSide {
    Polygon polygon;
    bool is_inside;
} BorderSide;

typedef LIST(BorderSide) BorderSides;

// Adds the pieces to `sides`.
void curved_border_cut(Arena *arena, const Space *space, const CurvedBorder *border, Polygon polygon,
                       BorderSides *sides);

// Bevels on the corners of a flat outline.
#pragma once

#include "solid/shapes.h"

typedef struct EasedOutline {
    Rings rings;
    Ring band_ends; // two points for each edge that shades round
} EasedOutline;

// Replaces the chosen corners of a boundary with arcs whose radius is the bevel's size, or less where edges are short.
EasedOutline ease_corners(Arena *arena, Rings boundary, Bevel bevel, bool (*chooses)(Ring ring, int corner, int edges));

// Whether an edge is part of one of some others, given as two points each.
bool lies_on_stretches(Ring ends, Double2 from, Double2 to);

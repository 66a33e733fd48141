// Bevels on the corners of a flat outline.
#pragma once

#include "solid/shapes.h"

typedef struct EasedOutline {
    Rings rings;
    Ring band_ends; // two points for each edge that shades round
} EasedOutline;

// Replaces the chosen corners of a boundary with arcs whose radius is the bevel's size, or less where edges are short.
EasedOutline ease_corners(Arena *arena, Rings boundary, Bevel bevel, bool (*chooses)(Ring ring, int corner, int edges));

// Whether a stretch of the eased outline is part of an arc that shades round.
bool eased_edge_is_band(const EasedOutline *eased, Double2 from, Double2 to);

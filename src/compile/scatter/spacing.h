// Keeps instances apart: two must be at least the larger of their spacings from each other, seen from above.
#pragma once

#include "base/arena.h"
#include "base/vec.h"

typedef struct SpacedPoint {
    double x, z;
    int next; // in its bucket
} SpacedPoint;

// The points of one spacing, hashed into squares of side `reach`.
typedef struct SpacingGroup {
    double spacing, reach;
    LIST(SpacedPoint) points;
    int *buckets, bucket_count;
} SpacingGroup;

// Zeroed but for its arena, it is empty.
typedef struct Spacing {
    Arena *arena;
    LIST(SpacingGroup) groups;
    int current;
} Spacing;

// Sets the spacing of the points that follow. With 0 they go anywhere, though later ones still keep clear of them.
void spacing_begin(Spacing *spacing, double distance);

// Adds a point, unless it is too near another.
bool spacing_claim(Spacing *spacing, double x, double z);

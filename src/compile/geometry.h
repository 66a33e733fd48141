// The costly stage of compiling. It knows which parts share a colour, but no colour values, clips or looks.
#pragma once

#include "asset/asset.h"
#include "base/progress.h"
#include "compile/paint/paint.h"

typedef struct Geometry {
    // Holds only levels, parts, islands, attribute names, bounds and cell. A surface's material is its place in
    // `paints`.
    Asset asset;
    const Paint *paints;
    int paint_count;
} Geometry;

typedef struct GeometryOptions {
    Workers workers;
    bool keep_all_primitives; // turns pruning off, which must change nothing but the time
} GeometryOptions;

// The first level has no triangles when cuts leave nothing.
Geometry geometry_build(Arena *arena, const Model *model, GeometryOptions options);

// The place of a paint from another meshing of the model among this one's. It is added if it is new.
int geometry_adopt_paint(Arena *arena, const Model *model, Geometry *geometry, Paint paint);

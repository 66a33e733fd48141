// Keeps a texture in place while its mesh is reduced.
#pragma once

#include "compile/import/coloring.h"

// Labels each real face by its paint, or for a textured paint by its chart, so that seams become borders.
// Charts of one plain colour, as kits have by the hundred, share a label: no one sees the seams between them move.
void charts_label(const Original *original, const Coloring *coloring, Mesh *mesh);

typedef struct ChartFinder {
    const Original *original;
    const Mesh *mesh; // the unreduced one
    int *places;      // per triangle of the original: its place in the mesh
    int *visits, search;
} ChartFinder;

ChartFinder chart_finder_create(Arena *arena, const Original *original, const Mesh *mesh);

// The UV nearest to a point, on the chart of the original's `triangle` and searching from there.
Vec2 chart_uv_near(ChartFinder *finder, int triangle, Vec3 point);

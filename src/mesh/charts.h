// Splits a mesh into charts: connected patches that lie flat on a plane without overlapping themselves.
#pragma once

#include "mesh/mesh.h"

typedef struct Chart {
    Vec3 right, down; // unit; seen from outside, they make no mirror image
    Vec2 least, size; // its bounding rectangle along those, in metres
} Chart;

typedef struct Charts {
    LIST(Chart) list;
    int *of_triangle;
} Charts;

// The mesh must have no removed triangles.
Charts mesh_charts(Arena *arena, const Mesh *mesh);

static inline Vec2 chart_project(const Chart *chart, Vec3 point)
{
    return (Vec2){vec3_dot(point, chart->right), vec3_dot(point, chart->down)};
}

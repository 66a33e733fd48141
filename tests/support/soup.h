// Measures an asset as an engine would see it: loose triangles, welded by position. Shares no code with src/mesh/.
#pragma once

#include "support/support.h"

typedef struct SoupTriangle {
    Vec3 corners[3], normals[3];
    const AssetSurface *surface;
    Color color;
    int part;
} SoupTriangle;

typedef LIST(SoupTriangle) Soup;

typedef struct SoupMeasure {
    int open_edges, crowded_edges; // crowded: with more than two faces
    int pinched_vertices;          // where two sheets touch
    int flat_triangles;            // without area
    int pieces, euler;
    double volume, area;
    Box box;
} SoupMeasure;

Soup soup_of(const Asset *asset, int level);
Soup soup_in(Arena *arena, const Asset *asset, int level);
SoupMeasure soup_measure(Soup soup);

// The same, failing the test unless the surface is closed, manifold, outward and has no flat triangle.
SoupMeasure assert_solid(Soup soup);

Vec3 soup_centre(const SoupTriangle *triangle);
Vec3 soup_normal(const SoupTriangle *triangle);
float soup_area(const SoupTriangle *triangle);
double soup_area_of_color(Soup soup, Color color);

// By the winding number.
bool soup_holds(Soup soup, Vec3 point);

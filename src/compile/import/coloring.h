// Which material each triangle of an imported file gets.
#pragma once

#include "asset/asset.h"
#include "compile/import/original.h"
#include "mesh/mesh.h"
#include "notation/palette.h"

// A flat colour, or the piece of a texture that some triangles use.
typedef struct ImportPaint {
    Swatch color; // for a texture, its mean
    Finish finish;
    Image image;            // without pixels for a flat colour
    Vec2 uv_start, uv_size; // the image's place among the file's UVs
} ImportPaint;

typedef struct Coloring {
    LIST(ImportPaint) paints;
    int *triangle_paints; // per triangle of the original
} Coloring;

// The nearest palette colours in OKLab. `mesh` is from mesh_from_triangles.
Coloring coloring_snapped(Arena *arena, const Original *original, const Mesh *mesh, const Palette *palette);

// Gives the faces that are cut out their own pictures, in the palette's colours.
void coloring_add_cut_outs(Arena *arena, const Original *original, const Palette *palette, Coloring *coloring);

Vec3 *palette_labs(Arena *arena, const Palette *palette); // in OKLab
int nearest_lab(const Vec3 *labs, int count, Vec3 lab);

// The file's own colours and textures. Vertex colours become at most 64 flat tints.
Coloring coloring_kept(Arena *arena, const Original *original);

// Whether a real half-edge of that mesh has, on its other side, the same material with the same UVs.
bool texture_continues(const Original *original, const Mesh *mesh, int h);

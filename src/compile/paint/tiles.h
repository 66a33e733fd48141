// Where textures and decals lie on a mesh.
#pragma once

#include "compile/paint/paint.h"

// From -0.5 to 0.5: 0 at the front (+z about y, +y about x, +x about z), and rising to the right as seen from outside.
float turns_around(int axis, Vec3 offset);

// `normal` is that of the face, and of any length.
Vec2 tiling_uv(const Tiling *tiling, Vec3 point, Vec3 normal);

// For each corner, its place in the image that its face wears. NULL when no face wears one.
Vec2 *image_uvs(Arena *arena, const Model *model, const Painting *painting, const Mesh *mesh);

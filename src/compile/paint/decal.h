#pragma once

#include "mesh/regions.h"
#include "notation/paint.h"

// Cuts the part's faces along the decal's rectangle. Face.mark comes in as 0, and leaves as 1 under the decal.
void decal_cut(Mesh *mesh, Selection selection, const Decal *decal);

// From where it is written, which is what the functions below take, to where it shows nearest to a point.
Affine decal_place(const Decal *decal, Vec3 point);

Vec2 decal_uv(const Decal *decal, Vec3 point);

// It covers the faces inside its box that look its way.
Box decal_box(const Decal *decal);
bool decal_faces(const Decal *decal, Vec3 normal);

// A mesh as the rain finds it: the topmost triangle over each point.
#pragma once

#include "asset/asset.h"

typedef struct TopSurface TopSurface;

// The asset's full mesh, at rest, in its exported frame.
const TopSurface *top_surface_build(Arena *arena, const Asset *asset);

// False off the mesh, and where the topmost triangle faces down.
bool top_surface_at(const TopSurface *surface, double x, double z, float *height, Vec3 *normal);

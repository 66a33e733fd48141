// An aircraft's textures. Each material has a tile, which shows the model from above in its upper half and from the
// side in its lower, so that every level of detail can share them.
#pragma once

#include "asset/asset.h"

typedef struct Livery {
    Image diffuse, orm; // the second holds occlusion, roughness and metalness
} Livery;

// With `is_damaged`, soot lies around the asset's hits.
Livery livery_paint(Arena *arena, const Asset *asset, int size, bool is_damaged);

// The surface with coordinates in those textures, and no other vertex data than that, positions and normals.
AssetSurface livery_map(Arena *arena, const Asset *asset, const AssetSurface *surface);

// Which point of which triangle each texel of a map stands for, a tile at a time.
#pragma once

#include "asset/asset.h"
#include "base/jobs.h"

enum { TILE_SIDE = 32, TILE_TEXELS = TILE_SIDE * TILE_SIDE };

typedef struct MapTriangle {
    const AssetSurface *surface;
    int triangle;
} MapTriangle;

typedef struct TexelMap {
    int size, tiles_a_side;
    LIST(MapTriangle) triangles;
    IntList *tiles; // the triangles that come near each
} TexelMap;

typedef struct MapTexel {
    int place;                      // in the image, row by row
    Vec3 position, normal, tangent; // blended as an engine blends them, so not quite of unit length
    float occlusion;
} MapTexel;

// The texels of one tile that belong to one triangle.
typedef struct TexelRun {
    MapTriangle owner;
    int first, count;
    Vec3 step_u, step_v; // one texel along the surface
    Box box;             // around the texels' whole squares
} TexelRun;

typedef struct TileTexels {
    MapTexel texels[TILE_TEXELS];
    TexelRun runs[TILE_TEXELS];
    int texel_count, run_count;
} TileTexels;

TexelMap texel_map_create(Arena *arena, const AssetLevel *level);

// A texel just outside every triangle belongs to the nearest, so that filtering at a chart's edge reads true values.
void texel_map_tile(const TexelMap *map, int tile, TileTexels *found);

// Spreads the texels that are `filled` into the gaps between charts, for mipmaps.
void texel_images_spread(Image *images, int count, const uint8_t *filled, JobPool *pool);

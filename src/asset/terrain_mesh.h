// A terrain's triangles, made from its grids when they are wanted. The map is cut into square tiles, numbered along x
// and then z, and each level halves a tile's grid. A skirt hangs from every tile's edge, to hide the gap between
// levels.
#pragma once

#include "asset/asset.h"

// The same for every tile of one level.
typedef struct TileLayout {
    const AssetTerrain *terrain;
    int step, side; // cells between its vertices, and those intervals along an edge
    int tiles_across, tile_count;
    int vertex_count, triangle_count;
} TileLayout;

// Each has room for the layout's vertices.
typedef struct TileVertices {
    Vec3 *positions; // from the tile's centre
    Vec3 *normals;
    Vec2 *uvs;            // onto the centres of the splat map's pixels
    uint8_t (*colors)[4]; // the layers' blend, as linear RGBA
} TileVertices;

TileLayout tile_layout(const AssetTerrain *terrain, int level);
int terrain_triangle_count(const AssetTerrain *terrain, int level);

Vec3 tile_centre(TileLayout layout, int tile); // at y = 0
Box tile_box(TileLayout layout, int tile);     // exactly around its vertices
void tile_vertices(TileLayout layout, int tile, TileVertices out);
uint16_t *tile_indices(Arena *arena, TileLayout layout);

// One pixel for each grid point, with -z at the top. Red, green and blue are layers 2 to 4; the first is the rest.
Image terrain_splat_image(Arena *arena, const AssetTerrain *terrain);

// Which level each tile is shown at.
typedef struct TerrainDetail {
    int level;
    bool follows_eye; // in place of `level`: as a game would for a camera at `eye`
    Vec3 eye;
} TerrainDetail;

// A copy of a terrain's asset whose one level has a surface for each tile, with the layers' blend as vertex colours.
const Asset *terrain_as_mesh(Arena *arena, const Asset *asset, TerrainDetail detail);

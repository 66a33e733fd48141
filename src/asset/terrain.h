// A terrain: heights and ground layers on a square grid that is centred on the origin.
#pragma once

#include "base/color.h"

enum { MOST_TERRAIN_LAYERS = 4, MOST_TERRAIN_LODS = 4 };

typedef struct TerrainLayer {
    const char *name, *color_name; // the second is "" for a hex literal
    Color color;
    float *weights; // a grid; at each point the layers sum to 1
} TerrainLayer;

// Each grid has `rows` * `stride` floats. Columns run along +x and rows along +z.
typedef struct AssetTerrain {
    int columns, rows, stride; // grid points; the stride is `columns`, padded for vector kernels
    double cell;
    float *heights;
    float *path_distances; // to the nearest path's centre line; NULL without paths
    LIST(TerrainLayer) layers;

    int chunk_cells;           // along the side of one mesh tile
    LIST(float) lod_distances; // level k + 1 takes over at the k-th
    float skirt;
    int collision_step; // cells between collision samples; 0 for no collision
} AssetTerrain;

static inline size_t terrain_index(const AssetTerrain *terrain, int column, int row)
{
    return (size_t)row * (size_t)terrain->stride + (size_t)column;
}

static inline double terrain_x(const AssetTerrain *terrain, double column)
{
    return (column - 0.5 * (terrain->columns - 1)) * terrain->cell;
}

static inline double terrain_z(const AssetTerrain *terrain, double row)
{
    return (row - 0.5 * (terrain->rows - 1)) * terrain->cell;
}

// A place between four grid points.
typedef struct TerrainSpot {
    int column, row;
    double across, down; // from there to the next column and row, 0 to 1
} TerrainSpot;

// A point off the map gets the nearest place on its edge.
static inline TerrainSpot terrain_spot(const AssetTerrain *terrain, double x, double z)
{
    double last_column = terrain->columns - 1, last_row = terrain->rows - 1;
    double u = x / terrain->cell + 0.5 * last_column, v = z / terrain->cell + 0.5 * last_row;
    u = u > 0 ? u : 0; // also for NaN
    v = v > 0 ? v : 0;
    u = u < last_column ? u : last_column;
    v = v < last_row ? v : last_row;
    int column = min_int((int)u, terrain->columns - 2), row = min_int((int)v, terrain->rows - 2);
    return (TerrainSpot){column, row, u - column, v - row};
}

// One of the terrain's grids, read bilinearly.
static inline double terrain_sample(const AssetTerrain *terrain, const float *grid, TerrainSpot spot)
{
    const float *near = grid + terrain_index(terrain, spot.column, spot.row), *far = near + terrain->stride;
    double first = near[0] + ((double)near[1] - near[0]) * spot.across;
    double second = far[0] + ((double)far[1] - far[0]) * spot.across;
    return first + (second - first) * spot.down;
}

// The rise per metre along x and z at a grid point: central differences, or one-sided ones on the map's edge.
static inline Vec2 terrain_grid_gradient(const AssetTerrain *terrain, int column, int row)
{
    int west = column > 0, east = column + 1 < terrain->columns, north = row > 0, south = row + 1 < terrain->rows;
    const float *height = terrain->heights + terrain_index(terrain, column, row);
    float cell = (float)terrain->cell;
    return (Vec2){(height[east] - height[-west]) / ((float)(west + east) * cell),
                  (height[south * terrain->stride] - height[-north * terrain->stride]) /
                      ((float)(north + south) * cell)};
}

static inline Vec3 gradient_normal(Vec2 gradient)
{
    return vec3_unit(vec3(0 - gradient.x, 1, 0 - gradient.y));
}

// Those gradients, read bilinearly.
Vec2 terrain_gradient(const AssetTerrain *terrain, TerrainSpot spot);

#include "asset/terrain.h"

// For a spot away from the edge, where all four corners have central differences.
static float rise_over_two_cells(const float *heights, int stride, int step, float across, float down)
{
    const float *ahead = heights + step, *behind = heights - step;
    float near = (ahead[0] - behind[0]) * (1 - across) + (ahead[1] - behind[1]) * across;
    float far = (ahead[stride] - behind[stride]) * (1 - across) + (ahead[stride + 1] - behind[stride + 1]) * across;
    return near + (far - near) * down;
}

Vec2 terrain_gradient(const AssetTerrain *terrain, TerrainSpot spot)
{
    if (spot.column > 0 && spot.row > 0 && spot.column + 2 < terrain->columns && spot.row + 2 < terrain->rows) {
        const float *heights = terrain->heights + terrain_index(terrain, spot.column, spot.row);
        float across = (float)spot.across, down = (float)spot.down, per_metre = (float)(0.5 / terrain->cell);
        return (Vec2){per_metre * rise_over_two_cells(heights, terrain->stride, 1, across, down),
                      per_metre * rise_over_two_cells(heights, terrain->stride, terrain->stride, across, down)};
    }
    Vec2 sum = {0};
    for (int corner = 0; corner < 4; corner++) {
        int east = corner & 1, south = corner >> 1;
        float share = (float)((east ? spot.across : 1 - spot.across) * (south ? spot.down : 1 - spot.down));
        Vec2 gradient = terrain_grid_gradient(terrain, spot.column + east, spot.row + south);
        sum = (Vec2){sum.x + share * gradient.x, sum.y + share * gradient.y};
    }
    return sum;
}

#include "asset/terrain.h"

Vec2 terrain_gradient(const AssetTerrain *terrain, TerrainSpot spot)
{
    Vec2 sum = {0};
    for (int corner = 0; corner < 4; corner++) {
        int east = corner & 1, south = corner >> 1;
        float share = (float)((east ? spot.across : 1 - spot.across) * (south ? spot.down : 1 - spot.down));
        Vec2 gradient = terrain_grid_gradient(terrain, spot.column + east, spot.row + south);
        sum = (Vec2){sum.x + share * gradient.x, sum.y + share * gradient.y};
    }
    return sum;
}

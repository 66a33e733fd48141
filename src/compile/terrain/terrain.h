// From a terrain's text to its grids.
#pragma once

#include "asset/asset.h"
#include "base/jobs.h"
#include "notation/terrain.h"

// Fills the asset's terrain, bounds and triangle count.
void terrain_build(Arena *arena, const Terrain *written, JobPool *pool, Asset *asset);

// Gives the layers their colours, on which no grid depends.
void terrain_dress(const Terrain *written, const AssetTerrain *terrain);

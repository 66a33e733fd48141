// A terrain while it is being made.
#pragma once

#include "asset/terrain.h"
#include "base/jobs.h"
#include "compile/terrain/kernels.h"
#include "notation/terrain.h"

enum { ROWS_PER_JOB = 16 };

typedef struct TerrainGrid {
    AssetTerrain *terrain;
    const float *x, *z; // of each column and row, padded
    const GroundKernels *kernels;
    JobPool *pool;
} TerrainGrid;

// Changes the heights by one shape, and a path's distances too.
void landform_apply(const TerrainGrid *grid, const Landform *form, int terrain_seed);

// Around all that a shape can change, at y = 0. Noise has no end.
Box landform_reach(const Landform *form, double cell);

// Fills the layers' weights.
void splat_paint(const TerrainGrid *grid, const Terrain *written);

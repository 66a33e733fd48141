// Layers are painted in order: each takes its share from all those before it.
#include "compile/terrain/grid.h"

typedef struct Painting {
    const TerrainGrid *grid;
    const Terrain *written;
} Painting;

static void paint_row(const Painting *painting, size_t start, GroundSamples samples)
{
    const AssetTerrain *terrain = painting->grid->terrain;
    for (int k = 0; k < terrain->layers.count; k++) {
        const SplatLayer *layer = &painting->written->layers.items[k];
        float *weights = terrain->layers.items[k].weights + start, strength = layer->strength;
        for (int i = 0; i < terrain->stride; i++)
            weights[i] = strength;
        painting->grid->kernels->apply_rules(&layer->rules, ground_rule_seed(painting->written->seed, k), samples,
                                             weights);
        for (int under = 0; under < k; under++) {
            float *earlier = terrain->layers.items[under].weights + start;
            for (int i = 0; i < samples.count; i++)
                earlier[i] *= 1 - weights[i];
        }
    }
}

static void paint_rows(void *context, int begin, int end)
{
    const Painting *painting = context;
    const TerrainGrid *grid = painting->grid;
    const AssetTerrain *terrain = grid->terrain;
    Arena scratch = {0};
    float *z = ARENA_ARRAY(&scratch, float, terrain->stride),
          *steepness = ARENA_ARRAY(&scratch, float, terrain->stride);
    for (int row = begin; row < end; row++) {
        for (int column = 0; column < terrain->columns; column++) {
            Vec2 gradient = terrain_grid_gradient(terrain, column, row);
            steepness[column] = sqrtf(gradient.x * gradient.x + gradient.y * gradient.y);
            z[column] = grid->z[row];
        }
        size_t start = terrain_index(terrain, 0, row);
        paint_row(painting, start,
                  (GroundSamples){terrain->stride, grid->x, z, terrain->heights + start, steepness,
                                  terrain->path_distances ? terrain->path_distances + start : NULL});
    }
    arena_release(&scratch);
}

void splat_paint(const TerrainGrid *grid, const Terrain *written)
{
    jobs_run_ranges(grid->pool, grid->terrain->rows, ROWS_PER_JOB, paint_rows, &(Painting){grid, written});
}

#include "compile/terrain/terrain.h"

#include "asset/terrain_mesh.h"
#include "compile/terrain/grid.h"

static float *new_grid(Arena *arena, const AssetTerrain *terrain, float value)
{
    size_t count = terrain_index(terrain, 0, terrain->rows);
    float *grid = ARENA_RAW(arena, float, count);
    for (size_t i = 0; i < count; i++)
        grid[i] = value;
    return grid;
}

static const float *coordinates(Arena *arena, const AssetTerrain *terrain, int count,
                                double (*of)(const AssetTerrain *, double))
{
    float *values = ARENA_RAW(arena, float, simd_padded(count));
    for (int i = 0; i < simd_padded(count); i++)
        values[i] = (float)of(terrain, i);
    return values;
}

// The worst gap between a row or column of the grid and the same line with only every `step`-th point.
static float line_error(const float *heights, int count, size_t stride, int step)
{
    float worst = 0;
    for (int first = 0; first + step < count; first += step) {
        float start = heights[first * stride], rise = (heights[(first + step) * stride] - start) / (float)step;
        for (int i = 1; i < step; i++)
            worst = max_float(worst, fabsf(start + rise * (float)i - heights[(first + i) * stride]));
    }
    return worst;
}

// Two tiles side by side can each be wrong by the coarsest level's error, one up and one down.
static float default_skirt(const AssetTerrain *terrain)
{
    int step = 1 << terrain->lod_distances.count;
    float worst = 0;
    for (int row = 0; row < terrain->rows; row += step) {
        const float *heights = terrain->heights + terrain_index(terrain, 0, row);
        worst = max_float(worst, line_error(heights, terrain->columns, 1, step));
        for (int column = 0; row + step < terrain->rows && column < terrain->columns; column += step)
            worst = max_float(worst, line_error(heights + column, step + 1, (size_t)terrain->stride, step));
    }
    return (float)terrain->cell + 2 * worst;
}

static Box bounds_of(const AssetTerrain *terrain)
{
    float low = FLT_MAX, high = -FLT_MAX;
    for (int row = 0; row < terrain->rows; row++) {
        const float *heights = terrain->heights + terrain_index(terrain, 0, row);
        for (int column = 0; column < terrain->columns; column++) {
            low = min_float(low, heights[column]);
            high = max_float(high, heights[column]);
        }
    }
    float x = (float)terrain_x(terrain, 0), z = (float)terrain_z(terrain, 0);
    return (Box){vec3(x, low, z), vec3(-x, high, -z)};
}

void terrain_dress(const Terrain *written, const AssetTerrain *terrain)
{
    for (int i = 0; i < terrain->layers.count; i++) {
        terrain->layers.items[i].color_name = written->layers.items[i].color.name;
        terrain->layers.items[i].color = written->layers.items[i].color.value;
    }
}

void terrain_build(Arena *arena, const Terrain *written, JobPool *pool, Asset *asset)
{
    AssetTerrain *terrain = ARENA_NEW(arena, AssetTerrain);
    *terrain = (AssetTerrain){written->cells_x + 1,
                              written->cells_z + 1,
                              simd_padded(written->cells_x + 1),
                              as_written(written->cell),
                              .chunk_cells = written->chunk_cells,
                              .collision_step = written->collision};
    for (int i = 0; i < written->lods.count; i++)
        LIST_PUSH(arena, terrain->lod_distances, written->lods.items[i]);
    EACH_ITEM (layer, written->layers) {
        float *weights = ARENA_RAW(arena, float, terrain_index(terrain, 0, terrain->rows));
        LIST_PUSH(arena, terrain->layers, {layer->source.name, .weights = weights});
    }
    terrain_dress(written, terrain);
    terrain->heights = new_grid(arena, terrain, written->base);

    TerrainGrid grid = {terrain, coordinates(arena, terrain, terrain->columns, terrain_x),
                        coordinates(arena, terrain, terrain->rows, terrain_z), ground_kernels(), pool};
    for (int i = 0; i < written->shapes.count; i++) {
        const Landform *form = &written->shapes.items[i].form;
        if (form->kind == LANDFORM_PATH && !terrain->path_distances)
            terrain->path_distances = new_grid(arena, terrain, FLT_MAX);
        landform_apply(&grid, form, written->seed);
    }
    // Kernels of different widths leave different numbers in the padding.
    for (int row = 0; row < terrain->rows; row++)
        for (int column = terrain->columns; column < terrain->stride; column++)
            terrain->heights[terrain_index(terrain, column, row)] = 0;
    splat_paint(&grid, written);
    terrain->skirt = source_has(written->source, "skirt") ? written->skirt : default_skirt(terrain);

    asset->terrain = terrain;
    asset->cell = written->cell;
    asset->bounds = bounds_of(terrain);
    asset->levels.items[0].triangle_count = terrain_triangle_count(terrain, 0);
}

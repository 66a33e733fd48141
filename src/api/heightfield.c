#include "api/handles.h"
#include "compile/terrain/kernels.h"

enum { BATCH = 4 * MOST_LANES };

const KilnHeightfield *kiln_model_heightfield(const KilnModel *model)
{
    return model->heightfield.terrain.heights ? &model->heightfield : NULL;
}

int kiln_heightfield_layer_count(const KilnHeightfield *field)
{
    return field->terrain.layers.count;
}

const char *kiln_heightfield_layer_name(const KilnHeightfield *field, int index)
{
    return index >= 0 && index < field->terrain.layers.count ? field->terrain.layers.items[index].name : NULL;
}

// Some of the places that were asked about. Finding them all before reading any lets the reads wait for memory
// together.
typedef struct Batch {
    int count;
    TerrainSpot spots[BATCH];
    double poison[BATCH]; // added to each answer: 0, or NaN where x or z is
} Batch;

// `step` is the doubles from one x, or z, to the next.
static inline void find_spots(const AssetTerrain *terrain, const double *x, const double *z, size_t step, size_t left,
                              Batch *batch)
{
    batch->count = left < BATCH ? (int)left : BATCH;
    for (int i = 0; i < batch->count; i++, x += step, z += step) {
        batch->spots[i] = terrain_spot(terrain, *x, *z);
        batch->poison[i] = isunordered(*x, *z) ? NAN : 0;
    }
}

static inline void fetch_rows(const AssetTerrain *terrain, const float *grid, const Batch *batch, int first, int last)
{
    for (const TerrainSpot *spot = batch->spots; spot < batch->spots + batch->count; spot++)
        for (int row = first; row <= last; row++)
            __builtin_prefetch(grid +
                               terrain_index(terrain, spot->column, clamp_int(spot->row + row, 0, terrain->rows - 1)));
}

// Writes every `step`-th double of `out`.
static inline void sample_grid(const AssetTerrain *terrain, const float *grid, const Batch *batch, size_t step,
                               double *out)
{
    fetch_rows(terrain, grid, batch, 0, 1);
    for (int i = 0; i < batch->count; i++)
        out[i * step] = terrain_sample(terrain, grid, batch->spots[i]) + batch->poison[i];
}

void kiln_heightfield_height(const KilnHeightfield *field, const double *x, const double *z, size_t count, double *out)
{
    const AssetTerrain terrain = field->terrain; // a copy, which writes to `out` cannot be changing
    Batch batch;
    for (size_t first = 0; first < count; first += BATCH) {
        find_spots(&terrain, x + first, z + first, 1, count - first, &batch);
        sample_grid(&terrain, terrain.heights, &batch, 1, out + first);
    }
}

void kiln_heightfield_distance(const KilnHeightfield *field, const double *points, size_t count, double *out)
{
    const AssetTerrain terrain = field->terrain;
    Batch batch;
    for (size_t first = 0; first < count; first += BATCH) {
        find_spots(&terrain, points + 3 * first, points + 3 * first + 2, 3, count - first, &batch);
        sample_grid(&terrain, terrain.heights, &batch, 1, out + first);
        for (size_t i = first; i < first + (size_t)batch.count; i++)
            out[i] = points[3 * i + 1] - out[i];
    }
}

void kiln_heightfield_splat(const KilnHeightfield *field, const double *x, const double *z, size_t count, double *out)
{
    const AssetTerrain terrain = field->terrain;
    size_t layers = (size_t)terrain.layers.count;
    Batch batch;
    for (size_t first = 0; first < count; first += BATCH) {
        find_spots(&terrain, x + first, z + first, 1, count - first, &batch);
        for (size_t k = 0; k < layers; k++)
            sample_grid(&terrain, terrain.layers.items[k].weights, &batch, layers, out + layers * first + k);
    }
}

void kiln_heightfield_distance_to_path(const KilnHeightfield *field, const double *x, const double *z, size_t count,
                                       double *out)
{
    const AssetTerrain terrain = field->terrain;
    Batch batch;
    for (size_t first = 0; first < count; first += BATCH) {
        find_spots(&terrain, x + first, z + first, 1, count - first, &batch);
        if (terrain.path_distances) sample_grid(&terrain, terrain.path_distances, &batch, 1, out + first);
        for (int i = 0; !terrain.path_distances && i < batch.count; i++)
            out[first + i] = INFINITY + batch.poison[i];
    }
}

void kiln_heightfield_normal(const KilnHeightfield *field, const double *x, const double *z, size_t count, double *out)
{
    const AssetTerrain terrain = field->terrain;
    Batch batch;
    for (size_t first = 0; first < count; first += BATCH) {
        find_spots(&terrain, x + first, z + first, 1, count - first, &batch);
        fetch_rows(&terrain, terrain.heights, &batch, -1, 2);
        for (int i = 0; i < batch.count; i++) {
            Vec3 normal = gradient_normal(terrain_gradient(&terrain, batch.spots[i]));
            for (int axis = 0; axis < 3; axis++)
                *out++ = normal.axis[axis] + batch.poison[i];
        }
    }
}

void kiln_heightfield_slope(const KilnHeightfield *field, const double *x, const double *z, size_t count, double *out)
{
    const AssetTerrain terrain = field->terrain;
    const GroundKernels *kernels = ground_kernels();
    Batch batch;
    float slopes[BATCH] = {0};
    for (size_t first = 0; first < count; first += BATCH) {
        find_spots(&terrain, x + first, z + first, 1, count - first, &batch);
        fetch_rows(&terrain, terrain.heights, &batch, -1, 2);
        for (int i = 0; i < batch.count; i++) {
            Vec2 gradient = terrain_gradient(&terrain, batch.spots[i]);
            slopes[i] = sqrtf(gradient.x * gradient.x + gradient.y * gradient.y);
        }
        kernels->to_slopes(slopes, batch.count);
        for (int i = 0; i < batch.count; i++)
            *out++ = slopes[i] + batch.poison[i];
    }
}

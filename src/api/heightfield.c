#include "api/handles.h"
#include "base/maths.h"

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

static inline double unless_unknown(double x, double z, double answer)
{
    return isunordered(x, z) ? NAN : answer;
}

static inline double sample(const AssetTerrain *terrain, const float *grid, double x, double z)
{
    return unless_unknown(x, z, terrain_sample(terrain, grid, terrain_spot(terrain, x, z)));
}

void kiln_heightfield_height(const KilnHeightfield *field, const double *x, const double *z, size_t count, double *out)
{
    const AssetTerrain terrain = field->terrain; // a copy, which writes to `out` cannot be changing
    for (size_t i = 0; i < count; i++)
        out[i] = sample(&terrain, terrain.heights, x[i], z[i]);
}

void kiln_heightfield_distance(const KilnHeightfield *field, const double *points, size_t count, double *out)
{
    const AssetTerrain terrain = field->terrain;
    for (size_t i = 0; i < count; i++, points += 3)
        out[i] = points[1] - sample(&terrain, terrain.heights, points[0], points[2]);
}

void kiln_heightfield_normal(const KilnHeightfield *field, const double *x, const double *z, size_t count, double *out)
{
    for (size_t i = 0; i < count; i++) {
        Vec3 normal = gradient_normal(terrain_gradient(&field->terrain, terrain_spot(&field->terrain, x[i], z[i])));
        for (int axis = 0; axis < 3; axis++)
            *out++ = unless_unknown(x[i], z[i], normal.axis[axis]);
    }
}

void kiln_heightfield_slope(const KilnHeightfield *field, const double *x, const double *z, size_t count, double *out)
{
    for (size_t i = 0; i < count; i++) {
        Vec2 gradient = terrain_gradient(&field->terrain, terrain_spot(&field->terrain, x[i], z[i]));
        double rise = vec3_length(vec3(gradient.x, 0, gradient.y));
        out[i] = unless_unknown(x[i], z[i], maths_atan2(rise, 1) * (180 / PI));
    }
}

void kiln_heightfield_splat(const KilnHeightfield *field, const double *x, const double *z, size_t count, double *out)
{
    const AssetTerrain terrain = field->terrain;
    for (size_t i = 0; i < count; i++) {
        TerrainSpot spot = terrain_spot(&terrain, x[i], z[i]);
        for (int k = 0; k < terrain.layers.count; k++)
            *out++ = unless_unknown(x[i], z[i], terrain_sample(&terrain, terrain.layers.items[k].weights, spot));
    }
}

void kiln_heightfield_distance_to_path(const KilnHeightfield *field, const double *x, const double *z, size_t count,
                                       double *out)
{
    const AssetTerrain terrain = field->terrain;
    for (size_t i = 0; i < count; i++)
        out[i] = terrain.path_distances ? sample(&terrain, terrain.path_distances, x[i], z[i])
                                        : unless_unknown(x[i], z[i], INFINITY);
}

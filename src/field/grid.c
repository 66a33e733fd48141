#include "field/grid.h"

// The three samples along one axis that a coordinate mixes.
typedef struct Taps {
    int first;
    float weights[3], slopes[3];
    float beyond; // metres past the lattice
} Taps;

static Taps taps_at(const DistanceGrid *grid, Vec3 point, int axis)
{
    float place = (point.axis[axis] - grid->origin.axis[axis]) / grid->spacing - 0.5f;
    float clamped = clamp_float(place, 0, (float)grid->size[axis] - 2);
    int first = min_int((int)clamped, grid->size[axis] - 3);
    float t = clamped - (float)first, rate = place == clamped ? 1 / grid->spacing : 0;
    return (Taps){first,
                  {(1 - t) * (1 - t) / 2, 0.5f + t * (1 - t), t * t / 2},
                  {(t - 1) * rate, (1 - 2 * t) * rate, t * rate},
                  (place - clamped) * grid->spacing};
}

static float mix(const float weights[3], const float *values)
{
    return weights[0] * values[0] + weights[1] * values[1] + weights[2] * values[2];
}

float grid_distance(const DistanceGrid *grid, Vec3 point, Vec3 *gradient)
{
    Taps x = taps_at(grid, point, 0), y = taps_at(grid, point, 1), z = taps_at(grid, point, 2);
    float planes[3], planes_by_x[3], planes_by_y[3];
    for (int k = 0; k < 3; k++) {
        float rows[3], rows_by_x[3];
        for (int j = 0; j < 3; j++) {
            const float *row = &grid->values[((z.first + k) * grid->size[1] + y.first + j) * grid->size[0] + x.first];
            rows[j] = mix(x.weights, row);
            rows_by_x[j] = mix(x.slopes, row);
        }
        planes[k] = mix(y.weights, rows);
        planes_by_x[k] = mix(y.weights, rows_by_x);
        planes_by_y[k] = mix(y.slopes, rows);
    }
    *gradient = vec3(mix(z.weights, planes_by_x), mix(z.weights, planes_by_y), mix(z.slopes, planes));
    if (!grid->rises_outside) return mix(z.weights, planes);
    Vec3 beyond = vec3(x.beyond, y.beyond, z.beyond);
    *gradient = vec3_add(*gradient, vec3_unit_or(beyond, vec3_all(0)));
    return mix(z.weights, planes) + vec3_length(beyond);
}

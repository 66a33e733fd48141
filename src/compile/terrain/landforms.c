// Each shape gives every grid point a weight from 0 to 1, and its blend turns that into a new height.
#include "base/maths.h"
#include "compile/terrain/curve.h"

typedef struct Shaping {
    const TerrainGrid *grid;
    const Landform *form;
    Fractal fractal;
    Box reach;
    float cosine, sine;
    const float *levels; // a path's, at each point of its polyline
} Shaping;

static float smooth_max(float a, float b, float rounding)
{
    float overlap = rounding - fabsf(a - b);
    return max_float(a, b) + (overlap > 0 ? overlap * overlap / (4 * rounding) : 0);
}

static float blended(const Landform *form, float height, float weight)
{
    switch (form->blend) {
    case HEIGHT_ADD: return height + weight * form->height;
    case HEIGHT_SUBTRACT: return height - weight * form->height;
    case HEIGHT_MAX: return height + weight * (smooth_max(height, form->height, form->smooth) - height);
    case HEIGHT_MIN: return height + weight * (-smooth_max(-height, -form->height, form->smooth) - height);
    default: return height + weight * (form->height - height);
    }
}

// 1 inside a flat core, falling to 0 at `rim` beyond it.
static float rim_weight(float beyond, float rim)
{
    return beyond <= 0 ? 1 : beyond >= rim ? 0 : smoothstep(1 - beyond / rim);
}

static void add_noise_rows(void *context, int begin, int end)
{
    const Shaping *shaping = context;
    const TerrainGrid *grid = shaping->grid;
    float amount = blended(shaping->form, 0, 1);
    for (int row = begin; row < end; row++)
        grid->kernels->add_fractal(&shaping->fractal, amount, grid->x, grid->z[row], grid->terrain->columns,
                                   grid->terrain->heights + terrain_index(grid->terrain, 0, row));
}

static void raise_mound_rows(void *context, int begin, int end)
{
    const Shaping *shaping = context;
    const TerrainGrid *grid = shaping->grid;
    const Landform form = *shaping->form;
    int first = terrain_spot(grid->terrain, shaping->reach.min.x, 0).column;
    int last = terrain_spot(grid->terrain, shaping->reach.max.x, 0).column + 1;
    float least_radius = min_float(form.radius.x, form.radius.y);
    for (int row = begin; row < end; row++) {
        if (grid->z[row] < shaping->reach.min.z || grid->z[row] > shaping->reach.max.z) continue;
        float *heights = grid->terrain->heights + terrain_index(grid->terrain, 0, row);
        for (int column = first; column <= last; column++) {
            float dx = grid->x[column] - form.at.x, dz = grid->z[row] - form.at.y;
            float u = (dx * shaping->cosine - dz * shaping->sine) / form.radius.x;
            float v = (dx * shaping->sine + dz * shaping->cosine) / form.radius.y;
            float radii = sqrtf(u * u + v * v);
            float weight =
                form.kind == LANDFORM_HILL ? rim_weight(radii, 1) : rim_weight((radii - 1) * least_radius, form.edge);
            heights[column] = blended(&form, heights[column], weight);
        }
    }
}

static void shape_tile(void *context, int first_column, int first_row, const CurveTile *tile)
{
    const Shaping *shaping = context;
    const Landform form = *shaping->form;
    const AssetTerrain *terrain = shaping->grid->terrain;
    for (int row = 0; row < min_int(CURVE_TILE, terrain->rows - first_row); row++) {
        size_t start = terrain_index(terrain, first_column, first_row + row);
        float *heights = terrain->heights + start;
        for (int column = 0; column < CURVE_TILE; column++) {
            float distance = tile->distance[row][column];
            if (form.kind == LANDFORM_RIDGE) {
                heights[column] = blended(&form, heights[column], rim_weight(distance, form.width));
                continue;
            }
            terrain->path_distances[start + column] = min_float(terrain->path_distances[start + column], distance);
            float weight = rim_weight(distance - form.width / 2, form.edge);
            if (weight == 0) continue;
            const float *ends = shaping->levels + tile->segment[row][column];
            float level = ends[0] + (ends[1] - ends[0]) * tile->along[row][column] - form.depth;
            heights[column] += weight * (level - heights[column]);
        }
    }
}

// Each value becomes the mean of those within `half` places; the first and the last stand for all beyond the ends.
static void box_average(Arena *scratch, float *values, int count, int half)
{
    double *sums = ARENA_ARRAY(scratch, double, count + 1), first = values[0], last = values[count - 1];
    for (int i = 0; i < count; i++)
        sums[i + 1] = sums[i] + values[i];
    for (int i = 0; i < count; i++) {
        int begin = i - half, end = i + half + 1;
        double inside = sums[min_int(end, count)] - sums[max_int(begin, 0)];
        values[i] = (float)((inside + first * max_int(-begin, 0) + last * max_int(end - count, 0)) / (2.0 * half + 1));
    }
}

// The ground's height along a path, evened out.
static const float *path_levels(Arena *scratch, const AssetTerrain *terrain, Points2 polyline, float smooth)
{
    float *levels = ARENA_RAW(scratch, float, polyline.count);
    double length = 0;
    for (int i = 0; i < polyline.count; i++) {
        Vec2 point = polyline.items[i], previous = polyline.items[max_int(i - 1, 0)];
        levels[i] = (float)terrain_sample(terrain, terrain->heights, terrain_spot(terrain, point.x, point.y));
        length += vec3_length(vec3(point.x - previous.x, 0, point.y - previous.y));
    }
    double half = length > 0 ? fmin(nearbyint(smooth * (polyline.count - 1.0) / (2 * length)), 1e8) : 0;
    for (int pass = 0; half > 1 && pass < 2; pass++)
        box_average(scratch, levels, polyline.count, (int)half);
    return levels;
}

Box landform_reach(const Landform *form, double cell)
{
    if (form->kind == LANDFORM_NOISE) return box_around(vec3_all(0), vec3_all(FLT_MAX));
    if (form->kind == LANDFORM_HILL || form->kind == LANDFORM_PLATEAU) {
        // An oval's rim is `edge` wide on its short axis, and wider in proportion on its long one.
        float most = max_float(form->radius.x, form->radius.y), least = min_float(form->radius.x, form->radius.y);
        return box_around(vec3(form->at.x, 0, form->at.y), vec3_all(most * (1 + form->edge / least)));
    }
    Arena scratch = {0};
    Points2 polyline = curve_sample(&scratch, form->points, cell);
    Box box = box_empty();
    for (int i = 0; i < polyline.count; i++)
        box = box_include(box, vec3(polyline.items[i].x, 0, polyline.items[i].y));
    arena_release(&scratch);
    return box_grow(box, form->kind == LANDFORM_RIDGE ? form->width : form->width / 2 + form->edge);
}

void landform_apply(const TerrainGrid *grid, const Landform *form, int terrain_seed)
{
    const AssetTerrain *terrain = grid->terrain;
    Shaping shaping = {.grid = grid, .form = form};
    if (form->kind == LANDFORM_NOISE) {
        uint32_t seed = 7919u * (uint32_t)terrain_seed + (uint32_t)form->seed;
        shaping.fractal = (Fractal){seed, form->scale, form->roughness, form->octaves, form->ridged};
        jobs_run_ranges(grid->pool, terrain->rows, ROWS_PER_JOB, add_noise_rows, &shaping);
    } else if (form->kind == LANDFORM_HILL || form->kind == LANDFORM_PLATEAU) {
        shaping.reach = box_grow(landform_reach(form, terrain->cell), (float)terrain->cell);
        shaping.cosine = (float)maths_cos_degrees(form->rotate);
        shaping.sine = (float)maths_sin_degrees(form->rotate);
        jobs_run_ranges(grid->pool, terrain->rows, ROWS_PER_JOB, raise_mound_rows, &shaping);
    } else {
        Arena scratch = {0};
        Points2 polyline = curve_sample(&scratch, form->points, terrain->cell);
        if (form->kind == LANDFORM_PATH) shaping.levels = path_levels(&scratch, terrain, polyline, form->smooth);
        curve_visit(grid, polyline, form->kind == LANDFORM_PATH ? INFINITY : form->width, shape_tile, &shaping);
        arena_release(&scratch);
    }
}

// Each entry throws candidates evenly over the area, keeps each with the chance that its rules give, and drops those
// that are too near an earlier instance.
#include "compile/scatter/scatter.h"

#include "base/mersenne.h"
#include "compile/scatter/placing.h"
#include "compile/scatter/spacing.h"
#include "compile/scatter/top_surface.h"
#include "compile/terrain/kernels.h"

enum { MOST_CANDIDATES = 1000000, MOST_INSTANCES = 200000, BATCH = 256 };

typedef struct Sowing {
    Arena *scratch;
    const Model *ground_model;
    const AssetTerrain *terrain; // at most one of these two
    const TopSurface *top;
    NumberRange x, z;
    Spacing spacing;
    LIST(Placing) placed; // by the current entry
} Sowing;

typedef struct Batch {
    double keep[BATCH];
    Placing placings[BATCH];
    float x[BATCH], z[BATCH], height[BATCH], steepness[BATCH], path_distance[BATCH], chance[BATCH];
} Batch;

// Fills in the surface at the `i`-th candidate. Its chance is 0 where there is none.
static void sample_ground(const Sowing *sowing, unsigned layers, Batch *batch, int i)
{
    Placing *placing = &batch->placings[i];
    const AssetTerrain *terrain = sowing->terrain;
    float chance = 1;
    if (terrain) {
        TerrainSpot spot = terrain_spot(terrain, placing->x, placing->z);
        placing->height = (float)terrain_sample(terrain, terrain->heights, spot);
        placing->normal = gradient_normal(terrain_gradient(terrain, spot));
        if (terrain->path_distances)
            batch->path_distance[i] = (float)terrain_sample(terrain, terrain->path_distances, spot);
        chance = !layers;
        for (int k = 0; k < terrain->layers.count; k++)
            if (layers >> k & 1) chance += (float)terrain_sample(terrain, terrain->layers.items[k].weights, spot);
        if (fabs(placing->x) > -terrain_x(terrain, 0) || fabs(placing->z) > -terrain_z(terrain, 0)) chance = 0;
    } else if (sowing->top) {
        chance = top_surface_at(sowing->top, placing->x, placing->z, &placing->height, &placing->normal);
    }
    Vec3 normal = placing->normal;
    batch->x[i] = (float)placing->x;
    batch->z[i] = (float)placing->z;
    batch->height[i] = placing->height;
    batch->steepness[i] = chance > 0 ? sqrtf(normal.x * normal.x + normal.z * normal.z) / normal.y : 0;
    batch->chance[i] = chance;
}

static Placing placing_of(const Sowing *sowing, const ScatterEntry *entry, const double *draws)
{
    return (Placing){range_at(sowing->x, draws[DRAW_X]),
                     range_at(sowing->z, draws[DRAW_Z]),
                     0,
                     vec3_axis(1),
                     (int)(draws[DRAW_MODEL] * entry->choices.count),
                     (float)draws[DRAW_YAW],
                     (float)draws[DRAW_SCALE],
                     (float)draws[DRAW_LEAN],
                     (float)draws[DRAW_HEADING],
                     (float)draws[DRAW_SHADE],
                     (float)draws[DRAW_TINT]};
}

// Stops soon after placing more than `room`.
static void sow_entry(Sowing *sowing, const Scatter *written, int index, int candidates, int room)
{
    const ScatterEntry *entry = &written->entries.items[index];
    unsigned layers = 0;
    for (int i = 0; i < entry->layers.count; i++)
        layers |= 1u << terrain_layer_index(&sowing->ground_model->terrain, entry->layers.items[i]);
    Mersenne random;
    mersenne_seed_text(&random, str_format(sowing->scratch, "kiln-scatter:%d:%d", written->seed, index));
    spacing_begin(&sowing->spacing, as_written(entry->spacing));
    const GroundKernels *kernels = ground_kernels();
    bool has_paths = sowing->terrain && sowing->terrain->path_distances;

    Batch *batch = ARENA_NEW(sowing->scratch, Batch);
    sowing->placed.count = 0;
    for (; candidates > 0 && sowing->placed.count <= room; candidates -= BATCH) {
        int count = min_int(candidates, BATCH);
        for (int i = 0; i < count; i++) {
            double draws[DRAW_COUNT];
            for (int k = 0; k < DRAW_COUNT; k++)
                draws[k] = mersenne_uniform(&random);
            batch->keep[i] = draws[DRAW_KEEP];
            batch->placings[i] = placing_of(sowing, entry, draws);
        }
        for (int i = 0; i < count; i++)
            sample_ground(sowing, layers, batch, i);
        GroundSamples samples = {count,         batch->x,         batch->z,
                                 batch->height, batch->steepness, has_paths ? batch->path_distance : NULL};
        kernels->apply_rules(&entry->rules, ground_rule_seed(written->seed, index) + 1, samples, batch->chance);
        for (int i = 0; i < count; i++)
            if (batch->keep[i] < batch->chance[i] &&
                spacing_claim(&sowing->spacing, batch->placings[i].x, batch->placings[i].z))
                LIST_PUSH(sowing->scratch, sowing->placed, batch->placings[i]);
    }
}

static NumberRange centred(float size)
{
    return (NumberRange){-as_written(size) / 2, as_written(size) / 2};
}

static Sowing prepare_ground(Arena *scratch, const Compiled *compiled)
{
    const Scatter *written = &compiled->model->scatter;
    Sowing sowing = {scratch, .x = centred(written->size.x), .z = centred(written->size.y),
                     .spacing = {.arena = scratch}};
    if (str_equal(written->onto, FLAT_GROUND)) return sowing;

    const Compiled *ground = compiled_need(compiled, written->onto);
    const Asset *asset = ground->asset;
    sowing.ground_model = ground->model;
    sowing.terrain = asset->terrain;
    if (!asset->terrain) sowing.top = top_surface_build(scratch, asset);
    if (!source_has(written->source, "size")) {
        Vec3 min = vec3_sub(asset->bounds.min, asset->origin), max = vec3_sub(asset->bounds.max, asset->origin);
        sowing.x = (NumberRange){as_written(min.x), as_written(max.x)};
        sowing.z = (NumberRange){as_written(min.z), as_written(max.z)};
    }
    return sowing;
}

static Box bounds_of(const Compiled *compiled, const AssetScatter *scatter)
{
    Box bounds = scatter->groups.count
                     ? box_empty()
                     : (Box){vec3(scatter->min.x, 0, scatter->min.y), vec3(scatter->max.x, 0, scatter->max.y)};
    EACH_ITEM (group, scatter->groups) {
        const Asset *placed = compiled_need(compiled, group->model)->asset;
        Box box = {vec3_sub(placed->bounds.min, placed->origin), vec3_sub(placed->bounds.max, placed->origin)};
        for (int i = 0; i < group->count; i++)
            bounds = box_union(bounds, box_transform(box, group->transforms[i]));
    }
    return bounds;
}

bool scatter_build(Arena *arena, Findings *findings, const Compiled *compiled, JobPool *pool, Asset *asset)
{
    const Scatter *written = &compiled->model->scatter;
    Arena scratch = {0};
    Sowing sowing = prepare_ground(&scratch, compiled);
    AssetScatter *scatter = ARENA_NEW(arena, AssetScatter);
    *scatter = (AssetScatter){written->seed,
                              sowing.terrain ? GROUND_TERRAIN
                              : sowing.top   ? GROUND_MODEL
                                             : GROUND_FLAT,
                              written->onto,
                              {(float)sowing.x.low, (float)sowing.z.low},
                              {(float)sowing.x.high, (float)sowing.z.high},
                              .chunk = written->chunk};
    double area = (sowing.x.high - sowing.x.low) * (sowing.z.high - sowing.z.low);
    int errors = findings->errors_met, room = MOST_INSTANCES;
    for (int i = 0; room >= 0 && i < written->entries.count; i++) {
        const ScatterEntry *entry = &written->entries.items[i];
        double candidates = nearbyint(as_written(entry->density) * area);
        if (candidates > MOST_CANDIDATES) {
            source_report(
                findings, RULE_E015, entry->source, "density", "lower it, or give the scatter a smaller `size`",
                "%.0f candidates on %.0f square metres is over the limit of %d", candidates, area, MOST_CANDIDATES);
            continue;
        }
        sow_entry(&sowing, written, i, (int)candidates, room);
        room -= sowing.placed.count;
        if (room < 0)
            source_report(findings, RULE_E015, entry->source, "density", "lower the densities, or split the scatter",
                          "with this entry the scatter has over %d instances", MOST_INSTANCES);
        else
            scatter_add_groups(arena, compiled, i, sowing.placed.items, sowing.placed.count, pool, scatter);
    }
    arena_release(&scratch);
    asset->scatter = scatter;
    asset->bounds = bounds_of(compiled, scatter);
    return findings->errors_met == errors;
}

#include "compile/geometry.h"

#include "compile/hard/coarse.h"
#include "compile/maps/maps.h"
#include "compile/measures.h"
#include "compile/occlusion.h"
#include "compile/paint/uv.h"
#include "compile/rig/gibs.h"
#include "compile/rig/weights.h"
#include "compile/surfaces.h"
#include "compile/vehicle/damage.h"
#include "field/refit.h"
#include "mesh/measure.h"
#include "mesh/mend.h"
#include "mesh/normals.h"
#include "mesh/reduce.h"

// Parts under this share of the model's diagonal get more triangles than their error alone would earn: eyes and
// buttons are what people look at.
static const float SMALL_PART = 0.04f;
static const float KEPT_IMPORTANCE = 150;

// Beside smooth parts, hard ones give up detail when they would take more of a budget than this.
static const float HARD_SHARE = 0.75f;

typedef struct Compilation {
    Arena *arena;
    const Model *model;
    Workers workers;
    Plan plan;
    SmoothMesh smooth;
    Reducer *reducer; // NULL without smooth parts
    HardMesher *hard; // NULL without hard ones
    Painting painting;
    Mapping *mapping;
    Asset *asset;
} Compilation;

static StrList attribute_names(Arena *arena, const Model *model)
{
    NameTable names = {0};
    for (const Part *part = model->parts.items; part < model->parts.items + model->parts.count; part++)
        for (int i = 0; i < part->attributes.count; i++)
            name_table_add(arena, &names, part->attributes.items[i].source.name);
    str_list_sort(names.names);
    return names.names;
}

static float *part_importance(Arena *arena, const Model *model, const Plan *plan)
{
    float *importance = ARENA_RAW(arena, float, model->parts.count);
    for (int p = 0; p < model->parts.count; p++) {
        float size = vec3_length(box_size(shape_box(&model->parts.items[p].shape)));
        float smallness = clamp_float(SMALL_PART * vec3_length(box_size(model->box)) / size, 1, 8);
        // A part's triangles grow as its importance to the power 0.4.
        float density = model->parts.items[p].density;
        importance[p] = smallness * smallness * density * density * sqrtf(density);
        if (plan->parts[p].piece >= 0 && plan_piece_of(plan, p)->is_kept)
            importance[p] = max_float(importance[p], KEPT_IMPORTANCE);
    }
    return importance;
}

static Vec3 *settle_and_shade(Arena *arena, const Compilation *compilation, Mesh *mesh)
{
    const StyleShape *style = &compilation->model->style->shape;
    JobPool *pool = compilation->workers.pool;
    Vec3 *normals = ARENA_RAW(arena, Vec3, 3 * mesh->triangle_count);
    mesh_mend_triangles(mesh);
    bool *doubtful = ARENA_RAW(arena, bool, mesh->triangle_count);
    field_refit(mesh, compilation->smooth.part_trees, normals, doubtful, pool);
    mesh_separate_vertices(mesh);
    if (style->smooth)
        mesh_smooth_estimates(mesh, style->sharp_angle, normals, doubtful, pool);
    else
        mesh_face_normals(mesh, normals);
    return normals;
}

// The dense mesh reduced to a budget, with its normals and weights.
static ShadedMesh smooth_level(Arena *arena, const Compilation *compilation, int budget)
{
    Workers workers = compilation->workers;
    progress_stage(workers.progress, "reduce");
    reducer_run(compilation->reducer, budget);
    progress_stage(workers.progress, "refit");
    Mesh *mesh = ARENA_NEW(arena, Mesh);
    *mesh = mesh_compact(arena, &compilation->smooth.mesh);
    ShadedMesh shaded = {mesh, .normals = settle_and_shade(arena, compilation, mesh)};

    progress_stage(workers.progress, "finish");
    smooth_reassign_parts(&compilation->smooth, &compilation->plan, mesh, workers.pool);
    if (compilation->model->skin == SKIN_SOFT)
        shaded.weights = skin_weights(arena, compilation->model, &compilation->plan, mesh, workers.pool);
    return shaded;
}

static void record_parts(const Compilation *compilation, const HardMesh *hard)
{
    const Model *model = compilation->model;
    for (int p = 0; p < model->parts.count; p++) {
        const Part *part = &model->parts.items[p];
        const PartSurvey *survey = &compilation->smooth.parts[p];
        LIST_PUSH(compilation->arena, compilation->asset->parts,
                  {model->skin == SKIN_NONE ? 0 : part->bone, hard && part->hard ? hard->areas[p] : survey->area,
                   survey->cell, .has_uv = part->uv.projection != UV_NONE});
    }
    if (hard)
        compilation->asset->bevel_budget =
            (int)ceilf((float)hard->bevel_triangles / (compilation->reducer ? HARD_SHARE : 1));
}

// Gives its triangles. Each level must have a smaller budget than the one before.
static int add_level(const Compilation *compilation, int number, int budget)
{
    Arena scratch = {0};
    const Model *model = compilation->model;
    int hard_budget = compilation->reducer ? (int)(HARD_SHARE * (float)budget) : budget;
    const HardMesh *hard = compilation->hard ? hard_mesh_within(compilation->hard, number, hard_budget) : NULL;
    if (hard && number && hard->mesh.triangle_count > hard_budget)
        hard = hard_mesh_coarsened(&scratch, model, hard, hard_budget, compilation->workers.pool);
    int smooth_budget = budget - (hard ? min_int(hard->mesh.triangle_count, hard_budget) : 0);
    ShadedMesh shaded =
        compilation->reducer ? smooth_level(&scratch, compilation, smooth_budget) : (ShadedMesh){.mesh = &(Mesh){0}};
    AssetLevel level = {.number = number, .budget = budget};
    level.part_shares = measure_part_shares(compilation->arena, model, compilation->smooth.parts, shaded.mesh);
    for (int p = 0; hard && hard->shares && p < model->parts.count; p++)
        level.part_shares[p] = min_float(level.part_shares[p], hard->shares[p]);
    if (hard) shaded = hard_mesh_append(&scratch, model, shaded, hard);

    shaded.part_uvs = part_uvs(&scratch, model, shaded.mesh);
    maps_prepare_level(&scratch, compilation->mapping, &shaded, &level);
    level.open_edges = mesh_count_open_edges(shaded.mesh);
    surfaces_from_mesh(compilation->arena, model, &compilation->painting, compilation->asset->attribute_names, shaded,
                       &level);
    LIST_PUSH(compilation->arena, compilation->asset->levels, level);
    if (number == 0) {
        record_parts(compilation, hard);
        compilation->asset->bounds = mesh_bounds(shaded.mesh);
        measure_islands(compilation->arena, model, &compilation->plan, shaded.mesh, compilation->asset);
    }
    arena_release(&scratch);
    return level.triangle_count;
}

// The largest LOD budget below `triangles` that has no level yet, as its number; or 0.
static int next_lod(const Model *model, const bool *made, int triangles)
{
    int best = 0;
    for (int k = 1; k <= model->lods.count; k++) {
        int budget = model->lods.items[k - 1];
        if (!made[k] && budget < triangles && (!best || budget > model->lods.items[best - 1])) best = k;
    }
    return best;
}

static void add_levels(Arena *scratch, const Compilation *compilation)
{
    const Model *model = compilation->model;
    int triangles = add_level(compilation, 0, model->budget);
    bool *made = ARENA_ARRAY(scratch, bool, model->lods.count + 1);
    for (int k; (k = next_lod(model, made, triangles)) > 0; made[k] = true)
        add_level(compilation, k, model->lods.items[k - 1]);

    // They were made from the largest down; list them as they were written.
    AssetLevel *levels = compilation->asset->levels.items;
    for (int i = 1; i < compilation->asset->levels.count; i++) {
        for (int k = i; levels[k].number < levels[k - 1].number; k--) {
            AssetLevel later = levels[k - 1];
            levels[k - 1] = levels[k];
            levels[k] = later;
        }
    }
}

static void mesh_smooth_parts(Arena *scratch, Compilation *compilation, GeometryOptions options)
{
    const Model *model = compilation->model;
    compilation->smooth = smooth_mesh(scratch, model, &compilation->plan, options.workers, options.keep_all_primitives);
    Mesh *dense = &compilation->smooth.mesh;
    progress_stage(options.workers.progress, "paint");
    compilation->painting = paint_mesh(compilation->arena, model, &compilation->plan, dense);

    progress_stage(options.workers.progress, "reduce");
    ReduceWeights weights = {part_importance(scratch, model, &compilation->plan),
                             model->skin == SKIN_SOFT ? skin_bending_vertices(scratch, model, dense) : NULL};
    compilation->reducer = reducer_create(scratch, dense, weights, options.workers.pool);
}

Geometry geometry_build(Arena *arena, const Model *model, GeometryOptions options)
{
    Arena scratch = {0};
    Geometry geometry = {.asset = {.cell = model->cell, .attribute_names = attribute_names(arena, model)}};
    Compilation compilation = {arena, model, options.workers, plan_pieces(&scratch, model), .asset = &geometry.asset};
    compilation.mapping =
        &(Mapping){&scratch, model, &compilation.plan, &compilation.painting, .workers = options.workers};
    if (compilation.plan.pieces.count || !compilation.plan.hard_pieces.count)
        mesh_smooth_parts(&scratch, &compilation, options);
    else
        compilation.smooth.parts = ARENA_ARRAY(&scratch, PartSurvey, model->parts.count);
    if (compilation.plan.hard_pieces.count)
        compilation.hard = hard_mesher_create(
            &scratch, (Labeller){arena, model, &compilation.plan, &compilation.painting}, options.workers);
    add_levels(&scratch, &compilation);
    geometry.paints = compilation.painting.paints.items;
    geometry.paint_count = compilation.painting.paints.count;
    if (model_wants_occlusion(model)) occlusion_from_field(arena, model, &geometry.asset, options.workers.pool);
    maps_finish(arena, compilation.mapping, &compilation.smooth, &geometry.asset);
    arena_release(&scratch);
    gibs_add(arena, model, options, &geometry);
    damage_add(arena, model, options, &geometry);
    return geometry;
}

int geometry_adopt_paint(Arena *arena, const Model *model, Geometry *geometry, Paint paint)
{
    for (int i = 0; i < geometry->paint_count; i++)
        if (same_paint(model, geometry->paints[i], paint)) return i;
    Paint *paints = ARENA_RAW(arena, Paint, geometry->paint_count + 1);
    memcpy(paints, geometry->paints, (size_t)geometry->paint_count * sizeof *paints);
    paints[geometry->paint_count] = paint;
    geometry->paints = paints;
    return geometry->paint_count++;
}

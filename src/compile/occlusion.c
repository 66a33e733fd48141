#include "compile/occlusion.h"

#include <stdlib.h>

#include "compile/pieces.h"
#include "compile/smooth/terms.h"
#include "field/probe.h"
#include "mesh/box_tree.h"
#include "mesh/measure.h"

enum { STEPS = 4, GROUP = 64, SAMPLES = GROUP * STEPS, PLACE_BITS = 6 };

static const float REACH = 0.07f; // of the model's diagonal
static const float GAIN = 1.4f;   // so that a square corner comes out nearly as dark as can be

// Vertices of one surface that lie close together, and the points above them.
typedef struct Group {
    AssetSurface *surface;
    int vertices[GROUP], count;
} Group;

typedef struct Samples {
    Vec3 points[SAMPLES];
    float distances[SAMPLES]; // start as the height above the vertex
    int count;
    Box box; // holds all that can be nearer than that
} Samples;

typedef void DistanceFunction(const void *occluders, const Group *group, Samples *samples);

typedef struct Bake {
    LIST(Group) groups;
    float reach;
    DistanceFunction *lower_distances;
    const void *occluders;
} Bake;

bool model_wants_occlusion(const Model *model)
{
    return model->project->atlas_ao > 0 || model->shade.cavity > 0;
}

static float step_height(const Bake *bake, int step)
{
    return bake->reach * (float)(step % STEPS + 1) / STEPS;
}

static void bake_group(void *context, int index)
{
    const Bake *bake = context;
    const Group *group = &bake->groups.items[index];
    const AssetSurface *surface = group->surface;
    Samples samples = {.count = group->count * STEPS, .box = box_empty()};
    for (int i = 0; i < samples.count; i++) {
        int v = group->vertices[i / STEPS];
        samples.distances[i] = step_height(bake, i);
        samples.points[i] = vec3_add_scaled(surface->positions[v], surface->normals[v], samples.distances[i]);
        samples.box = box_union(samples.box, box_around(samples.points[i], vec3_all(samples.distances[i])));
    }
    bake->lower_distances(bake->occluders, group, &samples);
    for (int k = 0; k < group->count; k++) {
        float hidden = 0;
        for (int i = k * STEPS; i < (k + 1) * STEPS; i++)
            hidden += min_float(1 - samples.distances[i] / step_height(bake, i), 1);
        surface->occlusion[group->vertices[k]] = clamp_float(GAIN * hidden / STEPS, 0, 1);
    }
}

static int compare_keys(const void *left, const void *right)
{
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

// Its place along a Morton curve through the box.
static uint64_t place_of(Box box, Vec3 point)
{
    Vec3 cell = vec3_scale(vec3_sub(point, box.min), ((1 << PLACE_BITS) - 1) / vec3_most(box_size(box)));
    uint64_t place = 0;
    for (int bit = 0; bit < 3 * PLACE_BITS; bit++)
        place |= (uint64_t)((int)cell.axis[bit % 3] >> bit / 3 & 1) << bit;
    return place;
}

static void add_groups(Arena *scratch, Bake *bake, Box bounds, AssetSurface *surface)
{
    uint64_t *keys = ARENA_RAW(scratch, uint64_t, surface->vertex_count);
    for (int v = 0; v < surface->vertex_count; v++)
        keys[v] = place_of(bounds, surface->positions[v]) << 32 | (uint64_t)v;
    qsort(keys, (size_t)surface->vertex_count, sizeof *keys, compare_keys);
    for (int i = 0; i < surface->vertex_count; i++) {
        if (i % GROUP == 0) LIST_PUSH(scratch, bake->groups, {.surface = surface});
        Group *group = &bake->groups.items[bake->groups.count - 1];
        group->vertices[group->count++] = (int)(uint32_t)keys[i];
    }
}

static void bake_asset(Arena *arena, Asset *asset, DistanceFunction *function, const void *occluders, JobPool *pool)
{
    Arena scratch = {0};
    Bake bake = {.reach = REACH * vec3_length(box_size(asset->bounds)), function, occluders};
    EACH_ITEM (level, asset->levels) {
        for (int s = 0; s < level->surfaces.count; s++) {
            AssetSurface *surface = &level->surfaces.items[s];
            surface->occlusion = ARENA_RAW(arena, float, surface->vertex_count);
            add_groups(&scratch, &bake, asset->bounds, surface);
        }
    }
    jobs_run(pool, bake.groups.count, bake_group, &bake);
    arena_release(&scratch);
}

typedef struct PieceField {
    Field field;
    int separate_bone; // or -1
} PieceField;

typedef struct Fields {
    const Model *model;
    LIST(PieceField) pieces;
} Fields;

static void lower_to_fields(const void *occluders, const Group *group, Samples *samples)
{
    const Fields *fields = occluders;
    Arena scratch = {0};
    EACH_ITEM (piece, fields->pieces) {
        if (piece->separate_bone >= 0 && piece->separate_bone != group->surface->bone) continue;
        IntList near = {0};
        for (int i = 0; i < piece->field.primitives.count; i++) {
            const Term *term = &piece->field.terms.items[piece->field.primitives.items[i].term];
            bool reaches = box_gap(fields->model->parts.items[term->part].box, samples->box) <= term->blend;
            if (term->join == JOIN_ADD ? reaches : near.count && (reaches || term->join == JOIN_INTERSECT))
                LIST_PUSH(&scratch, near, i);
        }
        if (!near.count) continue;
        float distances[SAMPLES];
        field_probe_list(&piece->field, (PrimitiveList){near.items, near.count}, samples->points, samples->count,
                         (Probe){.distances = distances});
        for (int i = 0; i < samples->count; i++)
            samples->distances[i] = min_float(samples->distances[i], distances[i]);
    }
    arena_release(&scratch);
}

static void add_fields(Arena *arena, Pieces pieces, Fields *fields)
{
    const Model *model = fields->model;
    EACH_ITEM (piece, pieces) {
        PieceField own = {.field.cell = model->cell, .separate_bone = -1};
        for (int i = 0; i < piece->parts.count; i++) {
            const Part *part = &model->parts.items[piece->parts.items[i]];
            field_add_part(arena, &own.field, part, (Term){.part = piece->parts.items[i]}, 0);
            if (part_adds(part) && model->skin != SKIN_NONE && model->bones.items[part->bone].separate)
                own.separate_bone = part->bone;
        }
        LIST_PUSH(arena, fields->pieces, own);
    }
}

void occlusion_from_field(Arena *arena, const Model *model, Asset *asset, JobPool *pool)
{
    Arena scratch = {0};
    Plan plan = plan_pieces(&scratch, model);
    Fields fields = {.model = model};
    add_fields(&scratch, plan.pieces, &fields);
    add_fields(&scratch, plan.hard_pieces, &fields);
    bake_asset(arena, asset, lower_to_fields, &fields, pool);
    arena_release(&scratch);
}

typedef struct Triangles {
    LIST(Vec3) corners;
    BoxTree tree;
} Triangles;

static void lower_to_triangles(const void *occluders, const Group *group, Samples *samples)
{
    (void)group;
    const Triangles *triangles = occluders;
    Arena scratch = {0};
    IntList near = {0};
    for (int i = 0; i < samples->count; i++) {
        Vec3 point = samples->points[i];
        float least = samples->distances[i] * samples->distances[i];
        box_tree_find(&scratch, &triangles->tree, box_around(point, vec3_all(samples->distances[i])), &near);
        for (int k = 0; k < near.count; k++) {
            const Vec3 *corners = &triangles->corners.items[3 * near.items[k]];
            least = min_float(triangle_distance2(point, corners[0], corners[1], corners[2]), least);
        }
        samples->distances[i] = sqrtf(least);
    }
    arena_release(&scratch);
}

void occlusion_from_mesh(Arena *arena, Asset *asset, JobPool *pool)
{
    enum { ENOUGH_TRIANGLES = 16384 }; // more are so small that a share of them gives the same distances
    Arena scratch = {0};
    const AssetLevel *level = &asset->levels.items[0];
    Triangles triangles = {0};
    LIST(Box) boxes = {0};
    for (int s = 0; s < level->surfaces.count; s++) {
        const AssetSurface *surface = &level->surfaces.items[s];
        for (int t = 0; t < surface->triangle_count; t += 1 + level->triangle_count / ENOUGH_TRIANGLES) {
            Box box = box_empty();
            for (int c = 3 * t; c < 3 * t + 3; c++) {
                LIST_PUSH(&scratch, triangles.corners, surface->positions[surface->indices[c]]);
                box = box_include(box, surface->positions[surface->indices[c]]);
            }
            LIST_PUSH(&scratch, boxes, box);
        }
    }
    triangles.tree = box_tree_build(&scratch, boxes.items, boxes.count);
    bake_asset(arena, asset, lower_to_triangles, &triangles, pool);
    arena_release(&scratch);
}

#include "compile/vehicle/damage.h"

#include "base/random.h"
#include "compile/vehicle/debris.h"

enum { SHARDS = 3, TRIANGLES_PER_HIT = 150 };

static const float USUAL_SIZE = 1.0f / 12; // of the model's length
static const float SHARD_REACH = 2;        // in radii of a hit
static const float LARGEST_DEBRIS = 2;     // in holes' widths

typedef struct Target {
    Vec3 corners[3];
    int part;
    double area_so_far;
} Target;

typedef LIST(Target) Targets;

static Targets targets_of(Arena *arena, const Model *model, const AssetLevel *level)
{
    Targets targets = {0};
    double area = 0;
    for (const AssetSurface *surface = level->surfaces.items; surface < level->surfaces.items + level->surfaces.count;
         surface++) {
        for (int t = 0; t < surface->triangle_count; t++) {
            Target target = {.part = surface->parts[t]};
            StrList ids = model->damage.ids;
            if (ids.count && str_list_find(ids, model->parts.items[target.part].id) < 0) continue;
            for (int k = 0; k < 3; k++)
                target.corners[k] = surface->positions[surface->indices[3 * t + k]];
            area += vec3_length(triangle_cross(target.corners[0], target.corners[1], target.corners[2]));
            target.area_so_far = area;
            LIST_PUSH(arena, targets, target);
        }
    }
    return targets;
}

static float draw(NumpyRandom *random, float least, float most)
{
    return least + (most - least) * (float)numpy_random_uniform(random);
}

static Vec3 draw_vec3(NumpyRandom *random, float least, float most)
{
    Vec3 drawn;
    for (int axis = 0; axis < 3; axis++)
        drawn.axis[axis] = draw(random, least, most);
    return drawn;
}

// Each hit gets its own share of the area, so that they spread over the model.
static const Target *draw_target(NumpyRandom *random, Targets targets, int hit, int hits)
{
    double area = targets.items[targets.count - 1].area_so_far * (hit + numpy_random_uniform(random)) / hits;
    const Target *target = targets.items;
    while (target < &targets.items[targets.count - 1] && target->area_so_far < area)
        target++;
    return target;
}

static Vec3 draw_point(NumpyRandom *random, const Target *target)
{
    Vec3 on_edge = vec3_lerp(target->corners[1], target->corners[2], draw(random, 0, 1));
    return vec3_lerp(target->corners[0], on_edge, sqrtf(draw(random, 0, 1)));
}

// Boxes at odd angles overlap into a jagged hole.
static Part shard_of(Arena *arena, NumpyRandom *random, const Model *model, AssetHit hit)
{
    Part shard;
    schema_reset(&PART_SCHEMA, &shard);
    shard.cut.cuts = true;
    shard.color = model->damage.color;
    shard.shape = (Shape){.kind = SHAPE_BOX};
    shard.shape.placement.at = vec3_add_scaled(hit.centre, draw_vec3(random, -0.2f, 0.2f), hit.radius);
    shard.shape.size = vec3_scale(draw_vec3(random, 0.8f, 1.7f), hit.radius);
    shard.shape.placement.rotate = draw_vec3(random, 0, 180);
    part_place(arena, &shard);
    return shard;
}

static float hole_size(const Model *model, const Asset *asset)
{
    return model->damage.size > 0 ? model->damage.size : USUAL_SIZE * vec3_most(box_size(asset->bounds));
}

// The model without LODs or gibs, and with the cuts. `victims` gets the part that each of those struck.
static Model struck_model(Arena *arena, Arena *scratch, const Model *model, Asset *asset, IntList *victims)
{
    const Damage *damage = &model->damage;
    Model struck = *model;
    struck.damage.hits = 0;
    struck.lods = (IntList){0};
    struck.budget += TRIANGLES_PER_HIT * damage->hits;
    struck.parts.capacity = struck.parts.count; // so that adding one copies them
    struck.bones.items = ARENA_COPY(scratch, model->bones.items, model->bones.count);
    for (int b = 0; b < struck.bones.count; b++)
        struck.bones.items[b].gib.wanted = false;

    Targets targets = targets_of(scratch, model, &asset->levels.items[0]);
    NumpyRandom random = numpy_random_seeded((uint32_t)damage->seed);
    for (int i = 0; targets.count && i < damage->hits; i++) {
        const Target *target = draw_target(&random, targets, i, damage->hits);
        AssetHit hit = {.centre = draw_point(&random, target)};
        hit.radius = hole_size(model, asset) / 2 * draw(&random, 0.7f, 1.3f);
        LIST_PUSH(arena, asset->hits, hit);
        for (int k = 0; k < SHARDS; k++) {
            Part shard = shard_of(scratch, &random, model, hit);
            shard.hard = model->parts.items[target->part].hard;
            LIST_PUSH(scratch, struck.parts, shard);
            LIST_PUSH(scratch, *victims, target->part);
        }
    }
    return struck;
}

// The shards' paint alone does not tell, since a part may wear it too.
static const bool *torn_faces(Arena *arena, const Model *struck, const Geometry *damaged, const Asset *clean)
{
    const AssetLevel *level = &damaged->asset.levels.items[0];
    Paint torn_paint = {struck->parts.count - 1, .pattern = NO_PATTERN};
    bool *is_torn = ARENA_ARRAY(arena, bool, level->triangle_count), *next = is_torn;
    for (const AssetSurface *surface = level->surfaces.items; surface < level->surfaces.items + level->surfaces.count;
         next += surface++->triangle_count) {
        if (!same_paint(struck, damaged->paints[surface->material], torn_paint)) continue;
        for (int t = 0; t < surface->triangle_count; t++) {
            Vec3 corner = surface->positions[surface->indices[3 * t]];
            for (const AssetHit *hit = clean->hits.items; hit < clean->hits.items + clean->hits.count; hit++)
                next[t] |= vec3_distance(corner, hit->centre) < SHARD_REACH * hit->radius;
        }
    }
    return is_torn;
}

void damage_add(Arena *arena, const Model *model, GeometryOptions options, Geometry *geometry)
{
    if (!model->damage.hits || !geometry->asset.levels.items[0].triangle_count) return;
    Arena scratch = {0};
    IntList victims = {0};
    Model struck = struck_model(arena, &scratch, model, &geometry->asset, &victims);
    Geometry own = geometry_build(arena, &struck, options);
    AssetLevel level = own.asset.levels.items[0];
    debris_remove(&level, torn_faces(&scratch, &struck, &own, &geometry->asset),
                  LARGEST_DEBRIS * hole_size(model, &geometry->asset));
    for (AssetSurface *surface = level.surfaces.items; surface < level.surfaces.items + level.surfaces.count;
         surface++) {
        Paint paint = own.paints[surface->material];
        if (paint.part >= model->parts.count) paint = (Paint){.pattern = NO_PATTERN, .under = UNDER_DAMAGE};
        surface->material = geometry_adopt_paint(arena, model, geometry, paint);
        for (int t = 0; t < surface->triangle_count; t++) {
            int shard = surface->parts[t] - model->parts.count;
            if (shard >= 0 && shard < victims.count) surface->parts[t] = victims.items[shard];
        }
    }
    LIST_PUSH(arena, geometry->asset.damaged, level);
    arena_release(&scratch);
}

// Two meshes of one shape agree in this, however their triangles are ordered or cut.
static double mesh_area(const AssetLevel *level, int bone)
{
    double area = 0;
    for (const AssetSurface *surface = level->surfaces.items; surface < level->surfaces.items + level->surfaces.count;
         surface++) {
        for (int t = 0; surface->bone == bone && t < surface->triangle_count; t++) {
            const uint32_t *corners = &surface->indices[3 * t];
            area += vec3_length(triangle_cross(surface->positions[corners[0]], surface->positions[corners[1]],
                                               surface->positions[corners[2]]));
        }
    }
    return area;
}

void damage_find_twins(Findings *findings, const Model *model, Asset *asset)
{
    if (!asset->damaged.count) return;
    const AssetLevel *damaged = &asset->damaged.items[0];
    if (asset_has_maps(asset))
        source_report(findings, RULE_E003, model->source, "damage", "remove it, or write `normal_map: 0`",
                      "a model with baked maps cannot be damaged");
    else if (!damaged->triangle_count)
        source_report(findings, RULE_E009, model->source, "damage", "give it a smaller `size`",
                      "the hits leave nothing");
    for (int b = 0; b < asset->bones.count; b++) {
        double clean = mesh_area(&asset->levels.items[0], b);
        AssetBone *bone = &asset->bones.items[b];
        bone->has_twin = clean > 0 && fabs(mesh_area(damaged, b) - clean) > 1e-5 * clean;
        if (bone->has_twin && model_find_bone(model, str_format(findings->arena, "%s_b", bone->name)) >= 0)
            source_report(findings, RULE_E007, model->source, "damage", "rename that id",
                          "'%s_b' is an id, and would also be the damaged twin of '%s'", bone->name, bone->name);
    }
}

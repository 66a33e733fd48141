#include "compile/dress.h"

#include "base/files.h"
#include "compile/animation/clips.h"
#include "compile/collision.h"
#include "compile/materials.h"
#include "compile/vehicle/aircraft.h"
#include "compile/vehicle/channels.h"
#include "compile/vehicle/damage.h"

static void add_bones(Arena *arena, const Model *model, Asset *asset)
{
    bool has_skin = model->skin != SKIN_NONE;
    for (int b = 0; b < (has_skin ? model->bones.count : 1); b++) {
        const Bone *bone = &model->bones.items[b];
        LIST_PUSH(arena, asset->bones,
                  {bone->id, bone->parent, bone->pivot, bone->meta, has_skin && bone->separate, box_empty(),
                   .revealed_by = bone->revealed, .node_sets = bone->node_sets});
        for (int i = 0; has_skin && i < bone->sockets.count; i++)
            LIST_PUSH(arena, asset->sockets, {bone->sockets.items[i].source.name, b, bone->sockets.items[i].position});
    }
    if (!has_skin) {
        asset->bones.items[0].box = asset->bounds;
        return;
    }
    const AssetLevel *level = &asset->levels.items[0];
    EACH_ITEM (surface, level->surfaces) {
        for (int i = 0; i < 3 * surface->triangle_count; i++) {
            Box *box = &asset->bones.items[asset->parts.items[surface->parts[i / 3]].bone].box;
            *box = box_include(*box, surface->positions[surface->indices[i]]);
        }
    }
}

static void add_variants(Arena *arena, const Model *model, Asset *asset)
{
    EACH_ITEM (written, model->variants) {
        AssetVariant variant = {.name = written->source.name};
        for (int i = 0; i < written->swaps.count; i++)
            LIST_PUSH(arena, variant.swaps, {written->swaps.items[i].from, written->swaps.items[i].to});
        LIST_PUSH(arena, asset->variants, variant);
    }
}

static Vec3 origin_point(Origin origin, Box bounds)
{
    Vec3 centre = box_centre(bounds);
    if (origin.kind == ORIGIN_GROUND) return vec3(0, bounds.min.y, 0);
    if (origin.kind == ORIGIN_BASE) return vec3(centre.x, bounds.min.y, centre.z);
    return origin.kind == ORIGIN_CENTER ? centre : origin.point;
}

const Asset *geometry_dress(Arena *arena, Findings *findings, const Model *model, const Geometry *geometry)
{
    static const AssetSkin SKINS[] = {[SKIN_NONE] = ASSET_STATIC, [SKIN_RIGID] = ASSET_RIGID, [SKIN_SOFT] = ASSET_SOFT};
    if (geometry->asset.levels.items[0].triangle_count == 0 && !model->instances.count) {
        source_report(findings, RULE_E009, model->source, "parts",
                      "check the cuts and intersects, and that the parts are thicker than a cell",
                      "nothing is left to mesh");
        return NULL;
    }
    int errors = findings->errors_met;
    Asset *asset = ARENA_COPY(arena, &geometry->asset, 1);
    asset->name = model->name;
    asset->node_prefix = model->node_prefix;
    asset->skin = SKINS[model->skin];
    asset->has_origin = model->origin.kind != ORIGIN_AS_WRITTEN;
    asset->origin = origin_point(model->origin, asset->bounds);
    materials_add(arena, findings, model, geometry, asset);
    add_bones(arena, model, asset);
    add_variants(arena, model, asset);
    collision_build(arena, model, asset);
    asset->is_humanoid = model->skeleton.kind == SKELETON_HUMANOID && model->skin != SKIN_NONE;
    asset->animations_only = model->animations_only;
    if (model->fit_to.file)
        asset->attachment =
            (AssetAttachment){path_name(model->fit_to.file), model->fit_to.bone, model->fit_to.character->to_bone};
    clips_add(arena, findings, model, asset);
    channels_add(arena, model, asset);
    damage_find_twins(findings, model, asset);
    aircraft_check(findings, model, asset);
    return findings->errors_met == errors ? asset : NULL;
}

// Which of a model's parts are drawn, taking them off, and their skinning matrices.
#include "world/models.h"

// Whether the bone, or one that it hangs from, was detached or despawned.
static bool is_gone(const KilnWorld *world, const Asset *asset, const Rig *rig, int bone)
{
    for (; bone >= 0; bone = asset->bones.items[bone].parent)
        if (!kiln_alive(world, rig->nodes[bone].entity) || kiln_has(world, rig->nodes[bone].entity, KILN_DETACHED))
            return true;
    return false;
}

static bool is_covered(const KilnWorld *world, const Asset *asset, const Rig *rig, int bone)
{
    EACH_ITEM (name, asset->bones.items[bone].revealed_by) {
        const RigNode *cover = rig_find_node(rig->nodes, rig->bone_count, *name);
        if (cover && is_gone(world, asset, rig, (int)(cover - rig->nodes))) return false;
    }
    return asset->bones.items[bone].revealed_by.count > 0;
}

bool bone_is_switched(const Asset *asset, int bone)
{
    // No set has an empty name, so only a bone that is in all of them is in that one.
    return asset->bones.items[bone].revealed_by.count || !asset_bone_in_set(asset, bone, "");
}

void model_show_parts(KilnWorld *world, KilnEntity model)
{
    const Rig *rig;
    const Asset *asset = model_asset(world, model, &rig);
    KilnModelSource source;
    if (!asset || !kiln_get(world, model, KILN_MODEL, &source)) return;
    for (int b = 0; b < rig->bone_count; b++) {
        if (!rig->nodes[b].is_switched || is_gone(world, asset, rig, b)) continue;
        if (is_covered(world, asset, rig, b) || !asset_bone_in_set(asset, b, source.node_set))
            kiln_add(world, rig->nodes[b].entity, KILN_HIDDEN, NULL);
        else
            kiln_remove(world, rig->nodes[b].entity, KILN_HIDDEN);
    }
}

static void choose_node_set(KilnWorld *world, KilnEntity model, const void *name)
{
    KilnModelSource source;
    if (!kiln_get(world, model, KILN_MODEL, &source)) return;
    source.node_set = name;
    kiln_set(world, model, KILN_MODEL, &source);
}

bool kiln_set_node_set(KilnWorld *world, KilnEntity model, const char *name)
{
    if (!model_has_name(world, model, asset_node_sets, "node-set", name)) return false;
    model_change(world, model, choose_node_set, name, name ? strlen(name) + 1 : 0);
    return true;
}

static void detach(KilnWorld *world, KilnEntity part, const void *parameters)
{
    (void)parameters;
    if (!kiln_has(world, part, KILN_TRANSFORM)) return;
    KilnTransform place = transform_in_world(world, part);
    kiln_set(world, part, KILN_TRANSFORM, &place);
    kiln_remove(world, part, KILN_CHILD_OF);
    kiln_add(world, part, KILN_DETACHED, NULL);
    model_show_parts(world, kiln_target(world, part, KILN_PART_OF));
}

void kiln_detach(KilnWorld *world, KilnEntity part)
{
    model_change(world, part, detach, NULL, 0);
}

void kiln_skinning(const KilnWorld *world, KilnEntity model, float *matrices, bool *shown)
{
    const Rig *rig;
    const Asset *asset = model_asset(world, model, &rig);
    bool is_shown = shown && !kiln_has(world, model, KILN_HIDDEN) &&
                    !kiln_has(world, kiln_target(world, model, KILN_CHILD_OF), KILN_HIDDEN);
    for (int b = 0; asset && b < rig->bone_count; b++) {
        const AssetBone *bone = &asset->bones.items[b];
        KilnEntity part = rig->nodes[b].entity;
        bool exists = world_has(world, part, world->traits[KILN_TRANSFORM]);
        if (shown) shown[b] = is_shown && exists && !bits_has(world->traits[KILN_HIDDEN]->held, KILN_INDEX(part));
        if (!matrices) continue;
        float *rows = &matrices[MATRIX_FLOATS * b];
        if (exists)
            rows_about(affine_of_rows(world->placed.matrices[KILN_INDEX(part)]), bone->pivot, rows);
        else if (b) // skin that it pulled stays with its parent
            memcpy(rows, &matrices[MATRIX_FLOATS * bone->parent], MATRIX_FLOATS * sizeof(float));
        else
            memset(rows, 0, MATRIX_FLOATS * sizeof(float));
    }
}

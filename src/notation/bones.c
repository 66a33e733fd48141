// From a model's ids and its `rig` as written to its bones, and finding them afterwards.
#include "notation/joints.h"
#include "notation/model.h"

bool model_bone_hangs_from(const Model *model, int bone, int ancestor)
{
    while (bone > ancestor)
        bone = model->bones.items[bone].parent;
    return bone == ancestor;
}

int model_find_bone(const Model *model, const char *id)
{
    return name_table_find(&model->ids, id);
}

int model_expect_bone(const Model *model, Findings *findings, Rule rule, Source source, const char *key, const char *id)
{
    int bone = model_find_bone(model, id);
    if (bone >= 0) return bone;
    source_report(findings, rule, source, key, names_advice(findings->arena, model->ids.names, id, NULL),
                  "no part has the id '%.60s'", id);
    return -1;
}

const char *model_twin_id(const Model *model, const char *id)
{
    EACH_ITEM (part, model->parts)
        if (part->mirror_id && part_adds(part) && str_equal(part->id, id) && !str_equal(id, "root"))
            return part->mirror_id;
    return id;
}

static StrList twin_ids(Arena *arena, const Model *model, StrList ids)
{
    StrList twins = {0};
    for (int i = 0; i < ids.count; i++)
        LIST_PUSH(arena, twins, model_twin_id(model, ids.items[i]));
    return twins;
}

static Bone mirrored(Arena *arena, const Model *model, Bone bone, const Part *twin)
{
    int axis = twin->mirror[0] ? 0 : twin->mirror[1] ? 1 : 2;
    bone.id = twin->id;
    bone.pivot = vec3_reflect(bone.pivot, axis);
    if (bone.parent_id) bone.parent_id = model_twin_id(model, bone.parent_id);
    bone.revealed = twin_ids(arena, model, bone.revealed);
    bone.gib.ids = twin_ids(arena, model, bone.gib.ids);
    bone.sockets.items = ARENA_COPY(arena, bone.sockets.items, bone.sockets.count);
    for (int i = 0; i < bone.sockets.count; i++)
        bone.sockets.items[i].position = vec3_reflect(bone.sockets.items[i].position, axis);
    return bone;
}

// One bone per id, in the order of first use, from its own entry or its twin's.
static Bone *gather_bones(Arena *arena, Findings *findings, Model *model)
{
    name_table_add(arena, &model->ids, "root");
    EACH_ITEM (part, model->parts)
        if (part_adds(part)) name_table_add(arena, &model->ids, part->id);
    Bone *bones = ARENA_ARRAY(arena, Bone, model->ids.names.count);
    EACH_ITEM (entry, model->rig) {
        // A template may rig ids that only the models extending it bring.
        int bone = model->is_template
                       ? model_find_bone(model, entry->source.name)
                       : model_expect_bone(model, findings, RULE_E007, entry->source, NULL, entry->source.name);
        if (bone < 0) continue;
        bones[bone] = *entry;
        bones[bone].id = entry->source.name;
        bones[bone].has_pivot = source_has(entry->source, "pivot");
    }
    EACH_ITEM (part, model->parts) {
        if (!part->mirror_id || !part_adds(part)) continue;
        int own = model_find_bone(model, part->id), other = model_find_bone(model, part->mirror_id);
        if (own > 0 && other > 0 && !bones[own].id && bones[other].id)
            bones[own] = mirrored(arena, model, bones[other], part);
    }
    return bones;
}

static void find_parents(Findings *findings, const Model *model, Bone *bones)
{
    for (int b = 0; b < model->ids.names.count; b++) {
        Bone *bone = &bones[b];
        bone->id = model->ids.names.items[b];
        bone->parent = b ? 0 : -1;
        const HumanoidJoint *joint = model_humanoid_joint(model, bone->id);
        if (joint && (!bone->parent_id || str_equal(bone->parent_id, "root"))) {
            bone->parent = max_int(0, model_find_bone(model, joint->parent));
            continue;
        }
        if (!bone->parent_id) continue;
        if (b == 0)
            source_report(findings, RULE_E007, bone->source, "parent", "remove it", "the root cannot have a parent");
        else if (model->is_template)
            bone->parent = max_int(0, model_find_bone(model, bone->parent_id));
        else
            bone->parent =
                max_int(0, model_expect_bone(model, findings, RULE_E007, bone->source, "parent", bone->parent_id));
    }
}

// Repeated passes over the ids, taking each once its parent is in.
static void order_bones(Arena *arena, Findings *findings, Model *model, Bone *bones)
{
    int count = model->ids.names.count;
    int *places = ARENA_ARRAY(arena, int, count); // plus one
    model->ids = (NameTable){0};
    while (model->bones.count < count) {
        int before = model->bones.count, waiting = 0;
        for (int b = 0; b < count; b++) {
            Bone bone = bones[b];
            if (!places[b] && b && !places[bone.parent]) waiting = b;
            if (places[b] || (b && !places[bone.parent])) continue;
            if (b) bone.parent = places[bone.parent] - 1;
            LIST_PUSH(arena, model->bones, bone);
            places[b] = name_table_add(arena, &model->ids, bone.id) + 1;
        }
        if (model->bones.count > before) continue;
        for (int step = 0; step < count; step++)
            waiting = bones[waiting].parent; // ends inside the loop
        source_report(findings, RULE_E007, bones[waiting].source, "parent", "hang one of them from root",
                      "'%s' is its own ancestor", bones[waiting].id);
        bones[waiting].parent = 0;
    }
}

static void check_sockets(Arena *arena, Findings *findings, const Model *model, const Bone *bone)
{
    for (int i = 0; i < bone->sockets.count; i++) {
        Source source = bone->sockets.items[i].source;
        const char *node = str_format(arena, "%s_%s", bone->id, source.name);
        if (!name_is_plain(source.name))
            source_report(findings, RULE_E007, source, NULL, "use lower-case letters, digits, _ and -",
                          "'%.60s' cannot name a socket", source.name);
        else if (model_find_bone(model, node) >= 0)
            source_report(findings, RULE_E007, source, NULL, "rename the socket",
                          "its node would be '%s', which is also an id", node);
    }
}

static void check_detaching(Arena *arena, Findings *findings, const Model *model, Bone *bone)
{
    StrList present = {0};
    for (int i = 0; i < bone->revealed.count; i++) {
        const char *id = bone->revealed.items[i];
        if (str_equal(id, bone->id))
            source_report(findings, RULE_E007, bone->source, "revealed", "name the part that hides it",
                          "'%s' cannot reveal itself", id);
        else if (model_find_bone(model, id) >= 0)
            LIST_PUSH(arena, present, id);
        else if (!bone->fold && !model->is_template)
            model_expect_bone(model, findings, RULE_E007, bone->source, "revealed", id);
    }
    bone->revealed = present;
    if (bone->under.material && model->style && !style_preset(model->style, bone->under.material))
        source_report(findings, RULE_E005, bone->under.source, "material", "name one of the style's materials",
                      "style '%s' has no material '%.60s'", model->style->name, bone->under.material);
    for (int i = 0; !model->is_template && i < bone->gib.ids.count; i++)
        model_expect_bone(model, findings, RULE_E007, bone->source, "gib", bone->gib.ids.items[i]);
    if ((present.count || bone->gib.wanted) && model->skin == SKIN_NONE)
        source_report(findings, RULE_E007, bone->source, present.count ? "revealed" : "gib",
                      "add `skin: rigid` or `skin: soft`",
                      "a model without a skin is one mesh, so nothing can come off it");
}

void rig_build(Arena *arena, Findings *findings, Model *model)
{
    Bone *bones = gather_bones(arena, findings, model);
    find_parents(findings, model, bones);
    order_bones(arena, findings, model, bones);

    EACH_ITEM (part, model->parts)
        if (part_adds(part)) part->bone = model_find_bone(model, part->id);
    joints_place(model);
    skeleton_check(findings, model);
    for (int b = 0; b < model->bones.count; b++) {
        Bone *bone = &model->bones.items[b];
        check_detaching(arena, findings, model, bone);
        check_sockets(arena, findings, model, bone);
    }
}

bool rig_has_entry(const Model *model, const char *id)
{
    for (int i = 0; i < model->rig.count; i++)
        if (str_equal(model->rig.items[i].source.name, id)) return true;
    return false;
}

#include "notation/joints.h"

typedef struct Limb {
    Box box;
    Vec3 ends[2];
    float length;   // of its longest axis segment; 0 without one
    Vec3 near, far; // the ends, once it is known which is towards the body
    bool is_worn;   // it has a fitted shell
    int limb_children;
} Limb;

static void offer_axis(Limb *limb, const Part *part)
{
    const Shape *shape = &part->shape;
    Vec3 from = vec3(0, -shape->height / 2, 0), to = vec3(0, shape->height / 2, 0);
    if (part->copies.count != 1 || part->fold[0] || part->fold[1] || part->fold[2]) return;
    if (shape->path.count) {
        from = shape->path.items[0];
        to = shape->path.items[shape->path.count - 1];
    } else if (shape->kind != SHAPE_CYLINDER && shape->kind != SHAPE_CONE) {
        return;
    }
    if (vec3_distance(from, to) <= limb->length) return;
    limb->length = vec3_distance(from, to);
    limb->ends[0] = affine_apply(part->copies.items[0], from);
    limb->ends[1] = affine_apply(part->copies.items[0], to);
}

static void take_ends_from_box(Limb *limb)
{
    Vec3 size = box_size(limb->box);
    int axis = size.x == vec3_most(size) ? 0 : size.y == vec3_most(size) ? 1 : 2;
    limb->ends[0] = limb->ends[1] = box_centre(limb->box);
    limb->ends[0].axis[axis] = limb->box.min.axis[axis];
    limb->ends[1].axis[axis] = limb->box.max.axis[axis];
}

static Limb *measure_limbs(Arena *arena, const Model *model)
{
    Limb *limbs = ARENA_ARRAY(arena, Limb, model->bones.count);
    for (int b = 0; b < model->bones.count; b++)
        limbs[b].box = box_empty();
    EACH_ITEM (part, model->parts) {
        if (!part_adds(part)) continue;
        limbs[part->bone].box = box_union(limbs[part->bone].box, part->box);
        limbs[part->bone].is_worn |= part_is_fitted(part);
        offer_axis(&limbs[part->bone], part);
    }
    for (int b = 0; b < model->bones.count; b++)
        if (limbs[b].length == 0 && !box_is_empty(limbs[b].box)) take_ends_from_box(&limbs[b]);
    return limbs;
}

static void order_ends(Limb *limb, Vec3 body)
{
    bool second_is_nearer = vec3_distance2(limb->ends[1], body) < vec3_distance2(limb->ends[0], body);
    limb->near = limb->ends[second_is_nearer];
    limb->far = limb->ends[!second_is_nearer];
}

static Vec3 humanoid_pivot(const char *id, Limb *limb, const Limb *parent)
{
    Vec3 centre = box_centre(limb->box);
    order_ends(limb, box_centre(parent->box));
    if (str_equal(id, "hips")) return centre;
    if (!strchr(id, '_')) return vec3(centre.x, limb->box.min.y, centre.z);
    if (str_starts_with(id, "upper") || str_starts_with(id, "lower")) return limb->near;
    return vec3_min(vec3_max(parent->far, limb->box.min), limb->box.max);
}

// Helmets and armour hang from a bone without being the next link of its limb.
static void find_next_bones(Model *model, Limb *limbs)
{
    for (int b = 0; b < model->bones.count; b++) {
        Bone *bone = &model->bones.items[b];
        bone->next = -1;
        if (b == 0 || bone->revealed.count || (limbs[b].is_worn && !bone->has_pivot)) continue;
        model->bones.items[bone->parent].next = ++limbs[bone->parent].limb_children == 1 ? b : -1;
    }
    EACH_ITEM (bone, model->bones) {
        const HumanoidJoint *joint = model_humanoid_joint(model, bone->id);
        if (joint) bone->next = joint->aimed_at ? model_find_bone(model, joint->aimed_at) : -1;
    }
}

void joints_place(Model *model)
{
    Arena scratch = {0};
    Limb *limbs = measure_limbs(&scratch, model);
    model->bones.items[0].pivot = vec3_all(0);
    for (int b = 1; b < model->bones.count; b++) {
        Bone *bone = &model->bones.items[b];
        bool is_joint = model_humanoid_joint(model, bone->id) != NULL;
        Vec3 usual = is_joint ? humanoid_pivot(bone->id, &limbs[b], &limbs[bone->parent]) : box_centre(limbs[b].box);
        bone->pivot_is_worked_out |= !bone->has_pivot;
        if (bone->pivot_is_worked_out) bone->pivot = usual;
        bone->has_pivot |= is_joint;
        order_ends(&limbs[b], bone->pivot);
    }
    find_next_bones(model, limbs);
    for (int b = 0; b < model->bones.count; b++) {
        Bone *bone = &model->bones.items[b];
        bone->end = bone->next >= 0 ? model->bones.items[bone->next].pivot : limbs[b].far;
    }
    arena_release(&scratch);
}

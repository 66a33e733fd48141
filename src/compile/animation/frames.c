#include "compile/animation/frames.h"

#include "base/maths.h"

typedef struct Moment {
    const Model *model;
    const Cycle *cycle;
    double t; // through the cycle, 0 to 1
    BoneMotion *bones;
} Moment;

static float wave(double t)
{
    return (float)maths_sin_degrees(360 * t);
}

static BoneMotion *bone_named(const Moment *moment, const char *id)
{
    return &moment->bones[model_find_bone(moment->model, id)];
}

// The ids written under `key`, or else those of the usual pair that the model has. `storage` holds the latter.
static StrList limbs(const Moment *moment, const char *key, StrList written, const char *storage[2])
{
    if (source_has(moment->cycle->source, key)) return written;
    StrList found = {.items = storage};
    for (int i = 0; i < 2; i++)
        if (model_find_bone(moment->model, storage[i]) >= 0) found.items[found.count++] = storage[i];
    return found;
}

static void move_gait(const Moment *moment)
{
    const Cycle *cycle = moment->cycle;
    const char *usual_legs[2] = {"leg_l", "leg_r"}, *usual_arms[2] = {"arm_l", "arm_r"};
    StrList legs = limbs(moment, "legs", cycle->legs, usual_legs),
            arms = limbs(moment, "arms", cycle->arms, usual_arms);
    for (int k = 0; k < legs.count; k++)
        bone_named(moment, legs.items[k])->rotate.x = cycle->swing * wave(moment->t + k / 2.0);
    for (int k = 0; k < arms.count; k++)
        bone_named(moment, arms.items[k])->rotate.x = -cycle->arm_swing * wave(moment->t + k / 2.0);
    BoneMotion *body = bone_named(moment, cycle->part);
    body->offset.y = cycle->bounce * fabsf(wave(moment->t));
    body->rotate.z = cycle->roll * wave(moment->t);
}

static void move_wave(const Moment *moment)
{
    const Cycle *cycle = moment->cycle;
    const char *usual_arms[2] = {"arm_l", "arm_r"};
    StrList arms = limbs(moment, "arms", cycle->arms, usual_arms);
    int arm = model_find_bone(moment->model, arms.count ? arms.items[arms.count - 1] : cycle->part);
    float outwards = moment->model->bones.items[arm].pivot.x > 0 ? 1 : -1;
    moment->bones[arm].rotate.z = outwards * (cycle->raise + cycle->angle * wave(moment->t));
}

static void move_chain(const Moment *moment)
{
    const Cycle *cycle = moment->cycle;
    StrList links = cycle->parts, ids = moment->model->ids.names;
    if (!source_has(cycle->source, "parts")) links = (StrList){.items = ids.items + 1, .count = ids.count - 1};
    for (int k = 0; k < links.count; k++)
        bone_named(moment, links.items[k])->rotate.axis[cycle->axis] =
            cycle->angle * wave(moment->t - (double)cycle->phase * k);
}

// Taller and thinner by `amount`, keeping about the same volume.
static Vec3 stretch(float amount)
{
    return vec3(1 - amount / 2, 1 + amount, 1 - amount / 2);
}

static void move_cycle(const Moment *moment)
{
    const Cycle *cycle = moment->cycle;
    BoneMotion *part = bone_named(moment, cycle->part);
    switch (cycle->kind) {
    case CYCLE_NONE: break;
    case CYCLE_WALK:
    case CYCLE_WADDLE: move_gait(moment); break;
    case CYCLE_HOP:
        part->offset.y = cycle->height * wave(moment->t / 2);
        if (moment->t == 0) part->scale = stretch(-cycle->squash);
        break;
    case CYCLE_BOB: part->offset.y = cycle->amount * wave(moment->t); break;
    case CYCLE_SPIN: part->rotate.axis[cycle->axis] = (float)((cycle->direction < 0 ? -360 : 360) * moment->t); break;
    case CYCLE_SWING: part->rotate.axis[cycle->axis] = cycle->angle * wave(moment->t); break;
    case CYCLE_BREATHE: part->scale = stretch(cycle->amount * wave(moment->t)); break;
    case CYCLE_WAVE: move_wave(moment); break;
    case CYCLE_CHAIN: move_chain(moment); break;
    }
}

int animation_frame_count(const Animation *animation)
{
    return animation->cycle.kind ? animation->cycle.frames : animation->poses.count;
}

void animation_frame(const Model *model, const Animation *animation, int frame, BoneMotion *bones)
{
    for (int b = 0; b < model->bones.count; b++)
        bones[b] = (BoneMotion){.scale = vec3_all(1)};
    Moment moment = {model, &animation->cycle, (double)frame / animation_frame_count(animation), bones};
    if (animation->cycle.kind) move_cycle(&moment);
    if (!animation->poses.count) return;
    const Pose *pose = &animation->poses.items[frame % animation->poses.count];
    for (const BonePose *posed = pose->bones.items; posed < pose->bones.items + pose->bones.count; posed++)
        *bone_named(&moment, posed->source.name) = (BoneMotion){posed->offset, posed->rotate, posed->scale};
}

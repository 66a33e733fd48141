#include "compile/animation/cycles.h"

#include "base/maths.h"
#include "compile/animation/reach.h"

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

static void swing_arms(const Moment *moment)
{
    const Cycle *cycle = moment->cycle;
    for (int k = 0; k < cycle->arms.count; k++)
        bone_named(moment, cycle->arms.items[k])->rotate.x = -cycle->arm_swing * wave(moment->t + k / 2.0);
    for (int k = 0; k < cycle->elbows.count; k++)
        bone_named(moment, cycle->elbows.items[k])->rotate.x = -cycle->elbow;
}

// Folds each knee while its leg swings forwards, and keeps its foot level. Gives how far the lower ankle has risen.
static float bend_knees(const Moment *moment)
{
    const Cycle *cycle = moment->cycle;
    float least_rise = FLT_MAX;
    for (int k = 0; k < cycle->knees.count; k++) {
        int knee = model_find_bone(moment->model, cycle->knees.items[k]);
        const Bone *shin = &moment->model->bones.items[knee];
        BoneMotion *thigh = bone_named(moment, cycle->legs.items[k]);
        float folding = max_float(-wave(moment->t + k / 2.0 + 0.25), 0);
        thigh->rotate.x -= cycle->crouch;
        moment->bones[knee].rotate.x = cycle->knee_rest + 2 * cycle->crouch + cycle->knee * folding;
        if (shin->next >= 0) moment->bones[shin->next].rotate.x = -thigh->rotate.x - moment->bones[knee].rotate.x;
        least_rise = min_float(least_rise, posed_point(moment->model, moment->bones, knee, shin->end).y - shin->end.y);
    }
    return least_rise;
}

static void move_gait(const Moment *moment)
{
    const Cycle *cycle = moment->cycle;
    for (int k = 0; k < cycle->legs.count; k++)
        bone_named(moment, cycle->legs.items[k])->rotate.x = cycle->swing * wave(moment->t + k / 2.0);
    swing_arms(moment);
    BoneMotion *body = bone_named(moment, cycle->part);
    body->rotate.z = cycle->roll * wave(moment->t);
    (cycle->torso ? bone_named(moment, cycle->torso) : body)->rotate.x += cycle->lean;
    body->offset.y = cycle->knees.count ? 0 - bend_knees(moment) : cycle->bounce * fabsf(wave(moment->t));
}

static void move_wave(const Moment *moment)
{
    const Cycle *cycle = moment->cycle;
    int arm = model_find_bone(moment->model, cycle->part);
    float outwards = moment->model->bones.items[arm].pivot.x > 0 ? 1 : -1, waving = cycle->angle * wave(moment->t);
    moment->bones[arm].rotate.z = outwards * (cycle->raise + (cycle->elbows.count ? 0 : waving));
    if (cycle->elbows.count)
        bone_named(moment, cycle->elbows.items[cycle->elbows.count - 1])->rotate.z = outwards * (cycle->bend + waving);
}

static void move_chain(const Moment *moment)
{
    const Cycle *cycle = moment->cycle;
    for (int k = 0; k < cycle->parts.count; k++)
        bone_named(moment, cycle->parts.items[k])->rotate.axis[cycle->axis] =
            cycle->angle * wave(moment->t - (double)cycle->phase * k);
}

// Taller and thinner by `amount`, keeping about the same volume.
static Vec3 stretch(float amount)
{
    return vec3(1 - amount / 2, 1 + amount, 1 - amount / 2);
}

static void move_idle(const Moment *moment)
{
    const Cycle *cycle = moment->cycle;
    BoneMotion *chest = bone_named(moment, cycle->torso ? cycle->torso : cycle->part);
    chest->scale = stretch(cycle->amount * wave(moment->t));
    chest->rotate.z = cycle->sway * wave(moment->t);
    if (cycle->head)
        bone_named(moment, cycle->head)->rotate =
            vec3(cycle->nod * wave(2 * moment->t), cycle->look * wave(moment->t), 0);
    swing_arms(moment);
}

void cycle_move(const Model *model, const Cycle *cycle, double t, BoneMotion *bones)
{
    const Moment *moment = &(Moment){model, cycle, t, bones};
    BoneMotion *part = bone_named(moment, cycle->part);
    switch (cycle->kind) {
    case CYCLE_NONE: break;
    case CYCLE_GAIT: move_gait(moment); break;
    case CYCLE_IDLE: move_idle(moment); break;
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

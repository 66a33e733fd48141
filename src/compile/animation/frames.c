#include "compile/animation/frames.h"

#include "compile/animation/cycles.h"
#include "compile/animation/reach.h"

static const BoneMotion AT_REST = {.scale = {{1, 1, 1}}};

int animation_frame_count(const Animation *animation)
{
    if (!animation->keys.count) return animation->cycle.kind ? animation->cycle.frames : animation->poses.count;
    int steps = (int)rintf(animation->keys.items[animation->keys.count - 1].at * animation->fps);
    return max_int(steps + !animation->loop, 1); // a loop ends on its first frame
}

// What a pose says of each bone, or NULL.
static const BonePose **by_bone(Arena *arena, const Model *model, const Pose *pose)
{
    const BonePose **posed = ARENA_ARRAY(arena, const BonePose *, model->bones.count);
    for (int i = 0; i < pose->bones.count; i++)
        posed[model_find_bone(model, pose->bones.items[i].source.name)] = &pose->bones.items[i];
    return posed;
}

static void apply_pose(const Model *model, const BonePose *const *posed, BoneMotion *bones)
{
    for (int b = 0; b < model->bones.count; b++)
        if (posed[b]) bones[b] = (BoneMotion){posed[b]->offset, posed[b]->rotate, .scale = posed[b]->scale};
    for (int b = 0; b < model->bones.count; b++)
        if (posed[b] && pose_has_goal(posed[b])) solve_goal(model, posed[b], b, bones);
}

static float eased(Ease ease, float t)
{
    static const float OVERSHOOT = 1.7f; // about a tenth of the way
    float left = 1 - t;
    switch (ease) {
    case EASE_IN_OUT: return smoothstep(t);
    case EASE_LINEAR: return t;
    case EASE_IN: return t * t;
    case EASE_OUT: return 1 - left * left;
    case EASE_BACK: return 1 - left * left * ((OVERSHOOT + 1) * left - OVERSHOOT);
    case EASE_HOLD: return t < 0.9999f ? 0 : 1;
    }
    return t;
}

// Written angles are mixed as numbers, so that a swing can be more than half a turn.
static BoneMotion mixed(BoneMotion a, BoneMotion b, float t)
{
    BoneMotion motion = {vec3_lerp(a.offset, b.offset, t), vec3_lerp(a.rotate, b.rotate, t),
                         vec3_max(vec3_lerp(a.scale, b.scale, t), vec3_all(1e-6f)), a.is_solved || b.is_solved};
    if (motion.is_solved) motion.rotate = euler_from_quat(quat_slerp(quat_euler(a.rotate), quat_euler(b.rotate), t));
    return motion;
}

static bool have_same_goal(const BonePose *a, const BonePose *b)
{
    static const char *const KEYS[] = {"aim", "reach", "pole"};
    for (int i = 0; a && b && i < COUNT_OF(KEYS); i++)
        if (source_has(a->source, KEYS[i]) != source_has(b->source, KEYS[i])) return false;
    return a && b && pose_has_goal(a);
}

static void apply_keys(Arena *arena, const Model *model, const Animation *animation, float seconds, BoneMotion *bones)
{
    const PoseKey *keys = animation->keys.items, *last = keys + animation->keys.count - 1, *after = keys;
    while (after < last && after->at <= seconds)
        after++;
    const PoseKey *before = after > keys ? after - 1 : after;
    float t =
        before == after ? 0 : eased(after->ease, clamp_float((seconds - before->at) / (after->at - before->at), 0, 1));

    const BonePose **from = by_bone(arena, model, &before->pose), **to = by_bone(arena, model, &after->pose);
    BoneMotion *ends = ARENA_COPY(arena, bones, model->bones.count);
    apply_pose(model, from, bones);
    apply_pose(model, to, ends);
    for (int b = 0; b < model->bones.count; b++)
        bones[b] = mixed(bones[b], ends[b], t);
    // A goal that both keys give is followed all the way, so a planted foot stays planted.
    for (int b = 0; b < model->bones.count; b++) {
        if (!have_same_goal(from[b], to[b])) continue;
        BonePose goal = {from[b]->source, .aim = vec3_lerp(from[b]->aim, to[b]->aim, t),
                         .reach = vec3_lerp(from[b]->reach, to[b]->reach, t),
                         .pole = vec3_lerp(from[b]->pole, to[b]->pole, t)};
        solve_goal(model, &goal, b, bones);
    }
}

void animation_frame(const Model *model, const Animation *animation, int frame, BoneMotion *bones)
{
    Arena scratch = {0};
    int frames = animation_frame_count(animation);
    for (int b = 0; b < model->bones.count; b++)
        bones[b] = AT_REST;
    if (animation->cycle.kind) cycle_move(model, &animation->cycle, (double)frame / frames, bones);
    if (animation->poses.count)
        apply_pose(model, by_bone(&scratch, model, &animation->poses.items[frame % animation->poses.count]), bones);
    if (animation->keys.count) {
        bool is_last = !animation->loop && frame == frames - 1; // it shows the last key, wherever frames fall
        apply_keys(&scratch, model, animation, is_last ? FLT_MAX : (float)frame / animation->fps, bones);
    }
    arena_release(&scratch);
}

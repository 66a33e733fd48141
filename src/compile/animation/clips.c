#include "compile/animation/clips.h"

#include "base/files.h"
#include "compile/animation/frames.h"
#include "compile/animation/retarget.h"
#include "compile/animation/thin.h"

static PoseFrames written_frames(Arena *arena, Arena *scratch, const Model *model, const Asset *asset,
                                 const Animation *animation, AssetClip *clip)
{
    int bones = asset->bones.count, count = animation_frame_count(animation);
    PoseFrames frames = {ARENA_RAW(scratch, BoneTransform, (size_t)count * (size_t)bones), count};
    BoneMotion *motions = ARENA_RAW(scratch, BoneMotion, model->bones.count);
    for (int frame = 0; frame < count; frame++) {
        animation_frame(model, animation, frame, motions);
        for (int b = 0; b < bones; b++) {
            BoneMotion motion = motions[b];
            frames.poses[frame * bones + b] = (BoneTransform){vec3_add(asset_rest_translation(asset, b), motion.offset),
                                                              quat_euler(motion.rotate), motion.scale};
            bool starts_moved = frame == 0 && !(vec3_is_zero(motion.rotate) && vec3_is_zero(motion.offset));
            if (starts_moved) LIST_PUSH(arena, clip->starts, {b, motion.rotate, motion.offset});
        }
    }
    return frames;
}

// Three tracks for every bone, with a key on every frame.
static void add_tracks(Arena *arena, int bones, PoseFrames frames, AssetClip *clip)
{
    int key_count = frames.count + (clip->loop && frames.count > 1);
    float *times = ARENA_RAW(arena, float, key_count);
    for (int key = 0; key < key_count; key++)
        times[key] = (float)key / clip->fps;
    for (int b = 0; b < bones; b++) {
        Vec3 *translations = ARENA_RAW(arena, Vec3, key_count), *scales = ARENA_RAW(arena, Vec3, key_count);
        Quat *rotations = ARENA_RAW(arena, Quat, key_count);
        for (int key = 0; key < key_count; key++) {
            BoneTransform pose = frames.poses[key % frames.count * bones + b];
            // q and -q are one rotation; engines that blend naively need neighbours on the same side.
            bool far_side = key > 0 && quat_dot(pose.rotation, rotations[key - 1]) < 0;
            rotations[key] = far_side ? quat_scale(pose.rotation, -1) : pose.rotation;
            translations[key] = pose.translation;
            scales[key] = pose.scale;
        }
        LIST_PUSH(arena, clip->tracks, {b, TRACK_TRANSLATION, key_count, times, (const float *)translations});
        LIST_PUSH(arena, clip->tracks, {b, TRACK_ROTATION, key_count, times, (const float *)rotations});
        LIST_PUSH(arena, clip->tracks, {b, TRACK_SCALE, key_count, times, (const float *)scales});
    }
}

static void add_events(Arena *arena, Findings *findings, const Animation *animation, AssetClip *clip)
{
    float duration = (float)clip->frames / clip->fps;
    for (int i = 0; i < animation->events.count; i++) {
        const AnimationEvent *event = &animation->events.items[i];
        if (event->at > duration + 1e-4f)
            findings_report(findings, RULE_E008, event->written, "give its time in seconds",
                            "the event '%s' is at %g s, but '%s' lasts %.3g s", event->name, event->at, clip->name,
                            duration);
        AssetEvent *place = LIST_ADD(arena, clip->events);
        for (; place > clip->events.items && place[-1].time > event->at; place--)
            *place = place[-1];
        *place = (AssetEvent){event->name, event->at};
    }
}

void clips_add(Arena *arena, Findings *findings, const Model *model, Asset *asset)
{
    if (model->animation_library) return;
    Arena files = {0};
    Retargeter *retargeter = retargeter_create(&files, findings, model, asset);
    EACH_ITEM (a, model->animations) {
        Arena scratch = {0};
        AssetClip clip = {a->source.name, a->fps, .loop = a->loop, .step = a->interpolation == INTERPOLATE_STEP};
        PoseFrames frames = a->import ? retarget_clip(&scratch, retargeter, a, &clip.source_clip)
                                      : written_frames(arena, &scratch, model, asset, a, &clip);
        if (frames.count) {
            clip.frames = frames.count;
            clip.source_file = a->import ? path_name(a->import) : NULL;
            if (a->import) clip.source_clip = str_copy(arena, clip.source_clip);
            add_tracks(arena, asset->bones.count, frames, &clip);
            add_events(arena, findings, a, &clip);
            LIST_PUSH(arena, asset->clips, clip);
        }
        arena_release(&scratch);
    }
    retargeter_close(retargeter);
    arena_release(&files);
    clips_thin_imported(arena, asset);
}

#include "compile/animation/clips.h"

#include "compile/animation/frames.h"

typedef struct BoneKeys {
    Vec3 *translations, *scales;
    Quat *rotations;
} BoneKeys;

static void set_key(BoneKeys keys, int key, Vec3 rest, BoneMotion motion)
{
    Quat rotation = quat_euler(motion.rotate);
    // q and -q are one rotation; engines that blend naively need neighbours on the same side.
    bool far_side = key > 0 && quat_dot(rotation, keys.rotations[key - 1]) < 0;
    keys.rotations[key] = far_side ? quat_scale(rotation, -1) : rotation;
    keys.translations[key] = vec3_add(rest, motion.offset);
    keys.scales[key] = motion.scale;
}

AssetClip clip_bake(Arena *arena, const Model *model, const Asset *asset, const Animation *animation)
{
    int frames = animation_frame_count(animation), key_count = frames + (animation->loop && frames > 1);
    AssetClip clip = {animation->source.name, animation->fps, frames, animation->loop,
                      .step = animation->interpolation == INTERPOLATE_STEP};
    float *times = ARENA_RAW(arena, float, key_count);
    BoneKeys *keys = ARENA_RAW(arena, BoneKeys, asset->bones.count);
    for (int b = 0; b < asset->bones.count; b++) {
        keys[b] = (BoneKeys){ARENA_RAW(arena, Vec3, key_count), ARENA_RAW(arena, Vec3, key_count),
                             ARENA_RAW(arena, Quat, key_count)};
        LIST_PUSH(arena, clip.tracks, {b, TRACK_TRANSLATION, key_count, times, (const float *)keys[b].translations});
        LIST_PUSH(arena, clip.tracks, {b, TRACK_ROTATION, key_count, times, (const float *)keys[b].rotations});
        LIST_PUSH(arena, clip.tracks, {b, TRACK_SCALE, key_count, times, (const float *)keys[b].scales});
    }
    BoneMotion *motions = ARENA_RAW(arena, BoneMotion, model->bones.count);
    for (int key = 0; key < key_count; key++) {
        times[key] = (float)key / animation->fps;
        animation_frame(model, animation, key % frames, motions);
        for (int b = 0; b < asset->bones.count; b++) {
            set_key(keys[b], key, asset_rest_translation(asset, b), motions[b]);
            bool starts_moved = key == 0 && !(vec3_is_zero(motions[b].rotate) && vec3_is_zero(motions[b].offset));
            if (starts_moved) LIST_PUSH(arena, clip.starts, {b, motions[b].rotate, motions[b].offset});
        }
    }
    return clip;
}

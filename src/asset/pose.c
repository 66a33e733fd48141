#include "asset/pose.h"

#include <string.h>

void pose_at_rest(const Asset *asset, BoneTransform *pose)
{
    for (int b = 0; b < asset->bones.count; b++)
        pose[b] = (BoneTransform){asset_rest_translation(asset, b), quat_identity(), vec3_all(1)};
}

static inline bool same_bits(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) == 0;
}

// A clip's tracks mostly share their times, so the last one's key is a good guess.
static inline int find_key(const AssetTrack *track, float seconds, int guess)
{
    bool is_right = guess + 1 < track->key_count && track->times[guess] <= seconds && seconds < track->times[guess + 1];
    return is_right ? guess : key_before(track->times, track->key_count, seconds);
}

static inline float share_past(const AssetTrack *track, int key, float seconds)
{
    return max_float(seconds - track->times[key], 0) / (track->times[key + 1] - track->times[key]);
}

// Most tracks hold still at any moment, and cost only a copy.
static void apply_tracks(const AssetClip *clip, float seconds, BoneTransform *pose)
{
    int key = 0;
    EACH_ITEM (track, clip->tracks) {
        key = find_key(track, seconds, key);
        bool blends = !clip->step && key + 1 < track->key_count;
        BoneTransform *bone = &pose[track->bone];
        if (track->kind == TRACK_ROTATION) {
            const Quat *keys = (const Quat *)track->values + key;
            if (blends && !same_bits(keys, keys + 1, sizeof *keys))
                bone->rotation = quat_slerp(keys[0], keys[1], share_past(track, key, seconds));
            else
                bone->rotation = keys[0];
        } else {
            const Vec3 *keys = (const Vec3 *)track->values + key;
            Vec3 *value = track->kind == TRACK_SCALE ? &bone->scale : &bone->translation;
            if (blends && !same_bits(keys, keys + 1, sizeof *keys))
                *value = vec3_lerp(keys[0], keys[1], share_past(track, key, seconds));
            else
                *value = keys[0];
        }
    }
}

void pose_blend(const Asset *asset, BoneTransform *pose, const BoneTransform *other, float share)
{
    for (int b = 0; b < asset->bones.count; b++) {
        pose[b].translation = vec3_lerp(pose[b].translation, other[b].translation, share);
        pose[b].scale = vec3_lerp(pose[b].scale, other[b].scale, share);
        if (!same_bits(&pose[b].rotation, &other[b].rotation, sizeof(Quat)))
            pose[b].rotation = quat_slerp(pose[b].rotation, other[b].rotation, share);
    }
}

void pose_from_clip(const Asset *asset, const AssetClip *clip, float seconds, BoneTransform *pose)
{
    pose_at_rest(asset, pose);
    float period = (float)clip->frames / clip->fps;
    if (clip->loop) seconds -= period * floorf(seconds / period);
    apply_tracks(clip, seconds, pose);
}

const AssetChannel *asset_find_channel(const Asset *asset, const char *name)
{
    for (int i = 0; i < asset->channels.count; i++)
        if (str_equal(asset->channels.items[i].name, name)) return &asset->channels.items[i];
    return NULL;
}

void pose_set_channel(const Asset *asset, const AssetChannel *channel, float value, BoneTransform *pose)
{
    const AssetClip *clip = &asset->clips.items[channel->clip];
    float share = channel->range == CHANNEL_SPIN     ? value - floorf(value)
                  : channel->range == CHANNEL_SIGNED ? (value + 1) / 2
                                                     : value;
    apply_tracks(clip, clamp_float(share, 0, 1) * (float)clip->frames / clip->fps, pose);
}

void pose_skinning(const Asset *asset, const BoneTransform *pose, Affine *skinning)
{
    for (int b = 0; b < asset->bones.count; b++) {
        Affine local = affine_compose(pose[b].translation, pose[b].rotation, pose[b].scale);
        int parent = asset->bones.items[b].parent;
        skinning[b] = parent < 0 ? local : affine_multiply(skinning[parent], local);
    }
    for (int b = 0; b < asset->bones.count; b++)
        skinning[b].move = affine_apply(skinning[b], vec3_scale(asset->bones.items[b].pivot, -1));
}

Affine pose_vertex_matrix(const AssetSurface *surface, int vertex, const Affine *skinning)
{
    if (surface->bone != SURFACE_SKINNED) return skinning[surface->bone];
    const VertexWeights *weights = &surface->weights[vertex];
    Affine sum = {0};
    for (int k = 0; k < JOINTS_PER_VERTEX && weights->weights[k] > 0; k++) {
        const Affine *bone = &skinning[weights->joints[k]];
        for (int row = 0; row < 3; row++)
            sum.linear.row[row] = vec3_add_scaled(sum.linear.row[row], bone->linear.row[row], weights->weights[k]);
        sum.move = vec3_add_scaled(sum.move, bone->move, weights->weights[k]);
    }
    return sum;
}

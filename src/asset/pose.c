#include "asset/pose.h"

void pose_at_rest(const Asset *asset, BoneTransform *pose)
{
    for (int b = 0; b < asset->bones.count; b++)
        pose[b] = (BoneTransform){asset_rest_translation(asset, b), quat_identity(), vec3_all(1)};
}

static void apply_tracks(const AssetClip *clip, float seconds, BoneTransform *pose)
{
    EACH_ITEM (track, clip->tracks) {
        int key = key_before(track->times, track->key_count, seconds),
            next = clip->step ? key : min_int(key + 1, track->key_count - 1);
        float t =
            next == key ? 0 : max_float(seconds - track->times[key], 0) / (track->times[next] - track->times[key]);
        const float *a = &track->values[key * track_width(track->kind)],
                    *b = &track->values[next * track_width(track->kind)];
        BoneTransform *bone = &pose[track->bone];
        if (track->kind == TRACK_ROTATION)
            bone->rotation = quat_slerp((Quat){a[0], a[1], a[2], a[3]}, (Quat){b[0], b[1], b[2], b[3]}, t);
        else
            *(track->kind == TRACK_SCALE ? &bone->scale : &bone->translation) =
                vec3_lerp(vec3(a[0], a[1], a[2]), vec3(b[0], b[1], b[2]), t);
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

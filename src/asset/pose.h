// Plays an asset's clips, as a glTF viewer plays the exported file.
#pragma once

#include "asset/asset.h"

// A bone relative to its parent.
typedef struct BoneTransform {
    Vec3 translation;
    Quat rotation;
    Vec3 scale;
} BoneTransform;

// Each fills one item per bone.
void pose_at_rest(const Asset *asset, BoneTransform *pose);
void pose_from_clip(const Asset *asset, const AssetClip *clip, float seconds, BoneTransform *pose);

// Moves a pose towards another, by a share from 0 to 1.
void pose_blend(const Asset *asset, BoneTransform *pose, const BoneTransform *other, float share);

const AssetChannel *asset_find_channel(const Asset *asset, const char *name); // NULL when absent

// Sets what the channel moves, and leaves the rest of the pose. A value past the channel's range stops at its end.
void pose_set_channel(const Asset *asset, const AssetChannel *channel, float value, BoneTransform *pose);

// For each bone, where a model-space point that follows it goes.
void pose_skinning(const Asset *asset, const BoneTransform *pose, Affine *skinning);

// The blend of those matrices that moves one vertex.
Affine pose_vertex_matrix(const AssetSurface *surface, int vertex, const Affine *skinning);

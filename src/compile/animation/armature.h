// The joints of a file of clips: finding them by name, and following them through a clip.
#pragma once

#include "formats/gltf_scene.h"
#include "notation/model.h"

typedef struct Armature {
    GltfFile file;
    GltfScene scene;
    int *joints;                  // per bone of the model: its node, or GLTF_NONE
    int *children;                // per bone: the mapped bone that gives it its direction, or -1
    int moving_joint, moved_bone; // root motion: a node and a bone, or -1 twice
} Armature;

// Opens the animation's file and binds the model's bones to it. Close its `file` whatever this gives.
bool armature_open(Arena *arena, Findings *findings, const Model *model, const Animation *animation,
                   Armature *armature);
bool armature_read_clip(Findings *findings, Armature *armature, const Animation *animation, GltfClip *clip);

// How a joint has gone from rest. The clip's scales are left out.
typedef struct JointState {
    Vec3 position;
    Quat turn; // in world space
} JointState;

// Fills one item per node.
void armature_sample(const Armature *armature, const GltfClip *clip, float seconds, JointState *states);

static inline Vec3 armature_rest(const Armature *armature, int node)
{
    return armature->scene.nodes[node].world.move;
}

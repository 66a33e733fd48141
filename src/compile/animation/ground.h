// How low a posed body reaches, so that a retargeted humanoid meets the ground where the clip's own body does.
#pragma once

#include "asset/asset.h"
#include "compile/animation/armature.h"

typedef struct BodyPoint {
    Vec3 position; // at rest
    int joints[JOINTS_PER_VERTEX];
    float weights[JOINTS_PER_VERTEX];
} BodyPoint;

typedef struct Body {
    LIST(BodyPoint) points;
    float rest_height; // of the lowest
} Body;

// The faces of the standard joints. What is worn or carried under other ids is left out.
Body body_of_asset(Arena *arena, const Asset *asset);

// The file's skinned meshes; without any, its joints and the ground under its feet.
Body body_of_armature(Arena *arena, const Model *model, Armature *armature);

// How far its lowest point is above where it is at rest. `skinning` moves the points of each joint.
float body_rise(const Body *body, const Affine *skinning);

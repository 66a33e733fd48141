// A written animation, worked out frame by frame.
#pragma once

#include "notation/model.h"

typedef struct BoneMotion {
    Vec3 offset, rotate, scale;
    bool is_solved; // `rotate` came from `aim` or `reach`, so its three angles mean nothing one by one
} BoneMotion;

int animation_frame_count(const Animation *animation); // 0 for an imported clip

// Fills one item per bone.
void animation_frame(const Model *model, const Animation *animation, int frame, BoneMotion *bones);

// An animation's poses and cycle, worked out frame by frame.
#pragma once

#include "notation/model.h"

typedef struct BoneMotion {
    Vec3 offset, rotate, scale;
} BoneMotion;

int animation_frame_count(const Animation *animation);

// Fills one item per bone.
void animation_frame(const Model *model, const Animation *animation, int frame, BoneMotion *bones);

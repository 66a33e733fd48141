// Plays clips that were made for another armature on a model's own bones.
#pragma once

#include "asset/pose.h"
#include "notation/model.h"

typedef struct PoseFrames {
    BoneTransform *poses; // frame after frame, one for each bone
    int count;
} PoseFrames;

// Keeps each file open for the other clips in it.
typedef struct Retargeter Retargeter;

Retargeter *retargeter_create(Arena *arena, Findings *findings, const Model *model, const Asset *asset);
void retargeter_close(Retargeter *retargeter);

// No frames after an error. `clip_name` gets the clip's name in the file, which lasts as long as the retargeter.
PoseFrames retarget_clip(Arena *arena, Retargeter *retargeter, const Animation *animation, const char **clip_name);

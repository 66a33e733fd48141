// Animations as written: poses, a cycle, or both.
#pragma once

#include "notation/schema.h"

typedef struct BonePose {
    Source source; // its name is the id
    Vec3 offset, rotate, scale;
} BonePose;

typedef struct Pose {
    Source source;
    LIST(BonePose) bones;
} Pose;

typedef enum CycleKind {
    CYCLE_NONE,
    CYCLE_WALK,
    CYCLE_WADDLE,
    CYCLE_HOP,
    CYCLE_BOB,
    CYCLE_SPIN,
    CYCLE_SWING,
    CYCLE_BREATHE,
    CYCLE_WAVE,
    CYCLE_CHAIN,
} CycleKind;

typedef struct Cycle {
    Source source;
    CycleKind kind;
    const char *type;
    int frames, axis;
    const char *part; // `body` in a gait
    StrList legs, arms, parts;
    float swing, arm_swing, bounce, roll;
    float height, squash, amount, direction, angle, raise, phase;
} Cycle;

typedef enum Interpolation { INTERPOLATE_LINEAR, INTERPOLATE_STEP } Interpolation;

typedef struct Animation {
    Source source;
    float fps;
    bool loop;
    Interpolation interpolation;
    LIST(Pose) poses;
    Cycle cycle;
} Animation;

typedef struct Model Model;

extern const Schema ANIMATION_SCHEMA;

// Checks the animations' names, and every id in them, against the model's bones.
void animations_check(Findings *findings, const Model *model);

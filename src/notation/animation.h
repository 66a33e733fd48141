// Animations as written: poses, keys, a cycle, or a clip from another file.
#pragma once

#include "notation/schema.h"

typedef struct BonePose {
    Source source; // its name is the id
    Vec3 offset, rotate, scale;
    Vec3 aim, reach, pole; // each counts only when written
} BonePose;

typedef struct Pose {
    Source source;
    LIST(BonePose) bones;
} Pose;

typedef enum Ease { EASE_IN_OUT, EASE_LINEAR, EASE_IN, EASE_OUT, EASE_BACK, EASE_HOLD } Ease;

typedef struct PoseKey {
    Source source;
    float at;  // seconds
    Ease ease; // on the way from the key before
    Pose pose;
} PoseKey;

typedef struct AnimationEvent {
    const char *name;
    float at;
    Location written;
} AnimationEvent;

typedef LIST(AnimationEvent) AnimationEvents;

// An entry of `keep` or `offset`. Its name is an id, or what an _l and _r pair share.
typedef struct JointTuning {
    Source source;
    float keep;
    Vec3 offset;
} JointTuning;

typedef LIST(JointTuning) JointTunings;

typedef struct Retarget {
    Source source;
    JointTunings keeps, offsets;
} Retarget;

typedef enum CycleKind {
    CYCLE_NONE,
    CYCLE_GAIT,
    CYCLE_IDLE,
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
    const char *part;         // `body` in a gait
    const char *torso, *head; // NULL when the model has none
    StrList legs, arms, knees, elbows, parts;
    float swing, arm_swing, bounce, roll;
    float knee, knee_rest, elbow, lean, crouch, bend, sway, look, nod;
    float height, squash, amount, direction, angle, raise, phase;
} Cycle;

typedef enum Interpolation { INTERPOLATE_LINEAR, INTERPOLATE_STEP } Interpolation;

typedef struct Animation {
    Source source;
    float fps;
    bool loop;
    Interpolation interpolation;
    LIST(Pose) poses;
    LIST(PoseKey) keys;
    Cycle cycle;
    AnimationEvents events;
    const char *import, *clip; // a file from the project's root, and the name in it; or NULL
    float speed;
    Retarget retarget;
} Animation;

typedef struct Model Model;

extern const Schema ANIMATION_SCHEMA;

// Checks the animations' names, and every id in them, against the model's bones. Gives each cycle the limbs that it
// does not name, and notes the need for an `animation_library`.
void animations_check(Arena *arena, Findings *findings, Model *model);

// The tuning for an id: its own, or else its pair's. NULL without one.
const JointTuning *joint_tuning(JointTunings tunings, const char *id);

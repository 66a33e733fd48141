// How a model's bones stand to the joints of clips that were made for another armature.
#pragma once

#include "notation/schema.h"

typedef enum JointNaming { NAMING_KAYKIT, NAMING_MIXAMO, NAMING_GODOT, NAMING_COUNT } JointNaming;

typedef struct HumanoidJoint {
    const char *id, *parent;
    const char *aimed_at; // the child that gives it its direction, or NULL
    const char *names[NAMING_COUNT];
} HumanoidJoint;

enum { HUMANOID_JOINT_COUNT = 18 };

// Parents come first. A humanoid has them all, but perhaps not the toes.
extern const HumanoidJoint HUMANOID_JOINTS[HUMANOID_JOINT_COUNT];

const HumanoidJoint *humanoid_joint(const char *id); // NULL for any other id

typedef struct MappedBone {
    Source source; // its name is the id
    const char *joint;
    const char *child; // the mapped bone below it that gives it its direction, or NULL
} MappedBone;

typedef enum SkeletonKind { SKELETON_NONE, SKELETON_HUMANOID, SKELETON_MAP } SkeletonKind;

typedef struct Skeleton {
    Source source;
    SkeletonKind kind;
    LIST(MappedBone) map;    // empty for a humanoid
    const char *root_motion; // a clip's joint, or NULL
} Skeleton;

typedef struct Model Model;

extern const Schema SKELETON_SCHEMA;
bool read_skeleton(Reader *reader, Value value, void *target);

// Checks that a humanoid has its joints, and that a map names bones.
void skeleton_check(Findings *findings, const Model *model);

// NULL unless the model is a humanoid and `id` one of the standard joints.
const HumanoidJoint *model_humanoid_joint(const Model *model, const char *id);

// Whether a clip can drive this id.
bool skeleton_maps(const Model *model, const char *id);

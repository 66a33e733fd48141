#include "notation/skeleton.h"

#define LIMBS(s, Side)                                                                                            \
    {"upperarm_" s, "chest", "lowerarm_" s, {"upperarm." s, "mixamorig:" Side "Arm", Side "UpperArm"}},           \
        {"lowerarm_" s, "upperarm_" s, "hand_" s, {"lowerarm." s, "mixamorig:" Side "ForeArm", Side "LowerArm"}}, \
        {"hand_" s, "lowerarm_" s, NULL, {"hand." s, "mixamorig:" Side "Hand", Side "Hand"}},                     \
        {"upperleg_" s, "hips", "lowerleg_" s, {"upperleg." s, "mixamorig:" Side "UpLeg", Side "UpperLeg"}},      \
        {"lowerleg_" s, "upperleg_" s, "foot_" s, {"lowerleg." s, "mixamorig:" Side "Leg", Side "LowerLeg"}},     \
        {"foot_" s, "lowerleg_" s, "toes_" s, {"foot." s, "mixamorig:" Side "Foot", Side "Foot"}},                \
    {                                                                                                             \
        "toes_" s, "foot_" s, NULL,                                                                               \
        {                                                                                                         \
            "toes." s, "mixamorig:" Side "ToeBase", Side "Toes"                                                   \
        }                                                                                                         \
    }

const HumanoidJoint HUMANOID_JOINTS[HUMANOID_JOINT_COUNT] = {
    {"hips", "root", "spine", {"hips", "mixamorig:Hips", "Hips"}},
    {"spine", "hips", "chest", {"spine", "mixamorig:Spine", "Spine"}},
    {"chest", "spine", "head", {"chest", "mixamorig:Spine2", "Chest"}},
    {"head", "chest", NULL, {"head", "mixamorig:Head", "Head"}},
    LIMBS("l", "Left"),
    LIMBS("r", "Right"),
};

const HumanoidJoint *humanoid_joint(const char *id)
{
    for (int j = 0; j < HUMANOID_JOINT_COUNT; j++)
        if (str_equal(HUMANOID_JOINTS[j].id, id)) return &HUMANOID_JOINTS[j];
    return NULL;
}

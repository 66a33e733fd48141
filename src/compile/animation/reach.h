// Turning bones towards points: a pose's `aim`, and two-bone inverse kinematics for its `reach`.
#pragma once

#include "compile/animation/frames.h"

// Where a point that follows `bone` goes.
Vec3 posed_point(const Model *model, const BoneMotion *bones, int bone, Vec3 point);

// Sets the turn of `bone`, and for a `reach` its child's, from the goal in `pose`. Its ancestors must be posed.
void solve_goal(const Model *model, const BonePose *pose, int bone, BoneMotion *bones);

// Degrees about x, then y, then z.
Vec3 euler_from_quat(Quat rotation);

static inline bool pose_has_goal(const BonePose *pose)
{
    return source_has(pose->source, "aim") || source_has(pose->source, "reach");
}

#include "compile/animation/reach.h"

#include "base/maths.h"

static const float STRAIGHT = 0.04f; // a limb whose joint is off its line by less than this share of a bone

Vec3 euler_from_quat(Quat rotation)
{
    Mat3 m = mat3_from_quat(rotation);
    float level = sqrtf(m.row[0].x * m.row[0].x + m.row[1].x * m.row[1].x);
    bool is_locked = level < 3e-4f; // x and z then turn about one line
    double x = is_locked ? maths_atan2(-m.row[1].z, m.row[1].y) : maths_atan2(m.row[2].y, m.row[2].z);
    double z = is_locked ? 0 : maths_atan2(m.row[1].x, m.row[0].x);
    return vec3_scale(vec3((float)x, (float)maths_atan2(-m.row[2].x, level), (float)z), (float)(180 / PI));
}

Vec3 posed_point(const Model *model, const BoneMotion *bones, int bone, Vec3 point)
{
    for (; bone >= 0; bone = model->bones.items[bone].parent) {
        Vec3 pivot = model->bones.items[bone].pivot;
        point = mat3_apply(mat3_euler(bones[bone].rotate), vec3_mul(vec3_sub(point, pivot), bones[bone].scale));
        point = vec3_add(point, vec3_add(pivot, bones[bone].offset));
    }
    return point;
}

// The inverse of posed_point.
static Vec3 resting_point(const Model *model, const BoneMotion *bones, int bone, Vec3 point)
{
    if (bone < 0) return point;
    const Bone *own = &model->bones.items[bone];
    Vec3 scale = bones[bone].scale;
    point = vec3_sub(resting_point(model, bones, own->parent, point), vec3_add(own->pivot, bones[bone].offset));
    point = mat3_apply(mat3_transpose(mat3_euler(bones[bone].rotate)), point);
    return vec3_add(own->pivot, vec3(point.x / scale.x, point.y / scale.y, point.z / scale.z));
}

// From the bone's pivot to a point of the posed model, in its parent's axes.
static Vec3 towards(const Model *model, const BoneMotion *bones, int bone, Vec3 point)
{
    const Bone *own = &model->bones.items[bone];
    return vec3_sub(resting_point(model, bones, own->parent, point), vec3_add(own->pivot, bones[bone].offset));
}

static Quat arc(Vec3 from, Vec3 to)
{
    return vec3_is_zero(from) || vec3_is_zero(to) ? quat_identity() : quat_between(vec3_unit(from), vec3_unit(to));
}

static Vec3 across(Vec3 v, Vec3 unit_line)
{
    return vec3_add_scaled(v, unit_line, -vec3_dot(v, unit_line));
}

static void set_turn(BoneMotion *motion, Quat turn)
{
    motion->rotate = euler_from_quat(turn);
    motion->is_solved = true;
}

// The way that the middle joint sticks out at rest. A straight leg bends forwards, and other limbs back.
static Vec3 rest_bend(const Bone *bone, Vec3 upper, Vec3 line)
{
    Vec3 bend = across(upper, line);
    if (vec3_length(bend) > STRAIGHT * vec3_length(upper)) return vec3_unit(bend);
    bool is_leg = strstr(bone->id, "leg") || strstr(bone->id, "thigh");
    bend = across(vec3(0, 0, is_leg ? 1 : -1), line);
    return vec3_unit(vec3_length(bend) > 0.1f ? bend : across(vec3(0, -1, 0), line));
}

static void solve_reach(const Model *model, const BonePose *pose, int b, BoneMotion *bones)
{
    const Bone *bone = &model->bones.items[b], *child = &model->bones.items[bone->next];
    Vec3 upper = vec3_mul(vec3_add(vec3_sub(child->pivot, bone->pivot), bones[bone->next].offset), bones[b].scale);
    Vec3 lower = vec3_mul(vec3_sub(child->end, child->pivot), vec3_mul(bones[b].scale, bones[bone->next].scale));
    Vec3 goal = towards(model, bones, b, pose->reach), rest_line = vec3_unit_or(vec3_add(upper, lower), vec3(0, -1, 0));
    Vec3 line = vec3_unit_or(goal, rest_line);

    Quat turn = arc(rest_line, line);
    Vec3 carried = quat_apply(turn, rest_bend(bone, upper, rest_line)), bend = carried;
    if (source_has(pose->source, "pole")) {
        bend = vec3_unit_or(across(towards(model, bones, b, pose->pole), line), carried);
        double twist = maths_atan2(vec3_dot(vec3_cross(carried, bend), line), vec3_dot(carried, bend));
        turn = quat_multiply(quat_about(line, twist * 180 / PI), turn);
    }
    float first = vec3_length(upper), second = vec3_length(lower);
    float span = clamp_float(vec3_length(goal), fabsf(first - second) + 1e-6f, first + second + 1e-6f);
    float along = (first * first - second * second + span * span) / (2 * span);
    Vec3 middle = vec3_add_scaled(vec3_scale(line, along), bend, sqrtf(max_float(first * first - along * along, 0)));

    turn = quat_multiply(arc(quat_apply(turn, upper), middle), turn);
    set_turn(&bones[b], turn);
    set_turn(&bones[bone->next], arc(lower, quat_apply(quat_inverse(turn), vec3_sub(vec3_scale(line, span), middle))));
}

void solve_goal(const Model *model, const BonePose *pose, int bone, BoneMotion *bones)
{
    const Bone *own = &model->bones.items[bone];
    bool reaches = source_has(pose->source, "reach");
    if (reaches && own->next >= 0) {
        solve_reach(model, pose, bone, bones);
        return;
    }
    Vec3 direction = vec3_mul(vec3_sub(own->end, own->pivot), bones[bone].scale);
    set_turn(&bones[bone], arc(direction, towards(model, bones, bone, reaches ? pose->reach : pose->aim)));
}

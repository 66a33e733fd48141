// How an image stands when it is laid on a model along an axis: upright, and reading from left to right.
#pragma once

#include "base/vec.h"

// `facing` is a unit vector along an axis, and `offset` is from the image's middle.
static inline Vec3 facing_up(Vec3 facing)
{
    return facing.y != 0 ? vec3(0, 0, -facing.y) : vec3(0, 1, 0);
}

static inline Vec2 facing_uv(Vec3 facing, Vec3 offset, Vec2 size)
{
    Vec3 up = facing_up(facing);
    return (Vec2){0.5f + vec3_dot(offset, vec3_cross(up, facing)) / size.x, 0.5f - vec3_dot(offset, up) / size.y};
}

// The one of the two directions along an axis that a normal leans towards.
static inline Vec3 facing_along(int axis, Vec3 normal)
{
    return vec3_scale(vec3_axis(axis), normal.axis[axis] < 0 ? -1 : 1);
}

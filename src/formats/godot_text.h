// Values as Godot's text files write them.
#pragma once

#include "base/color.h"
#include "base/str.h"

// A quoted string that reads back as exactly `text`, whatever it holds.
const char *godot_string(Arena *arena, const char *text);
const char *godot_color(Arena *arena, Color color);
const char *godot_vec3(Arena *arena, Vec3 v);
const char *godot_transform(Arena *arena, Affine transform);
const char *godot_floats(Arena *arena, const char *type, const float *values, int count); // type(a, b, ...)

static inline const char *godot_bool(bool value)
{
    return value ? "true" : "false";
}

#include "formats/godot_text.h"

const char *godot_string(Arena *arena, const char *text)
{
    const char *escaped = str_replace(arena, str_replace(arena, text, "\\", "\\\\"), "\"", "\\\"");
    return str_format(arena, "\"%s\"", escaped);
}

const char *godot_color(Arena *arena, Color color)
{
    float channels[4] = {[3] = 1};
    for (int c = 0; c < 3; c++)
        channels[c] = (float)color_channel(color, c) / 255;
    return godot_floats(arena, "Color", channels, 4);
}

const char *godot_vec3(Arena *arena, Vec3 v)
{
    return godot_floats(arena, "Vector3", v.axis, 3);
}

const char *godot_transform(Arena *arena, Affine transform)
{
    float values[12];
    for (int i = 0; i < 9; i++)
        values[i] = transform.linear.row[i / 3].axis[i % 3];
    memcpy(&values[9], transform.move.axis, sizeof transform.move);
    return godot_floats(arena, "Transform3D", values, 12);
}

const char *godot_floats(Arena *arena, const char *type, const float *values, int count)
{
    Buffer text = {.arena = arena};
    buffer_print(&text, "%s(", type);
    for (int i = 0; i < count; i++)
        buffer_print(&text, i ? ", %.7g" : "%.7g", values[i] + 0.0); // adding zero turns -0 into 0
    buffer_print(&text, ")");
    return buffer_text(&text);
}

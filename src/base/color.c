#include "base/color.h"

#include <stdlib.h>

#include "base/maths.h"
#include "base/str.h"

bool color_parse(const char *text, Color *color)
{
    if (text[0] != '#' || strspn(text + 1, "0123456789abcdefABCDEF") != 6 || text[7] != '\0') return false;
    *color = (Color)strtoul(text + 1, NULL, 16);
    return true;
}

const char *color_hex(Arena *arena, Color color)
{
    return str_format(arena, "#%06x", color);
}

float srgb_to_linear(float encoded)
{
    return (float)(encoded <= 0.04045 ? encoded / 12.92 : maths_pow((encoded + 0.055) / 1.055, 2.4));
}

float linear_to_srgb(float linear)
{
    return (float)(linear <= 0.0031308 ? linear * 12.92 : 1.055 * maths_pow(linear, 1 / 2.4) - 0.055);
}

Vec3 color_linear(Color color)
{
    Vec3 linear;
    for (int channel = 0; channel < 3; channel++)
        linear.axis[channel] = srgb_to_linear((float)color_channel(color, channel) / 255);
    return linear;
}

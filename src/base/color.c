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

Color color_from_linear(Vec3 linear)
{
    Color color = 0;
    for (int channel = 0; channel < 3; channel++)
        color = color << 8 | (Color)lrintf(255 * linear_to_srgb(clamp_float(linear.axis[channel], 0, 1)));
    return color;
}

Vec3 oklab_from_linear(Vec3 linear)
{
    Mat3 to_cones = {{vec3(0.4122214708f, 0.5363325363f, 0.0514459929f),
                      vec3(0.2119034982f, 0.6806995451f, 0.1073969566f),
                      vec3(0.0883024619f, 0.2817188376f, 0.6299787005f)}};
    Mat3 to_lab = {{vec3(0.2104542553f, 0.7936177850f, -0.0040720468f),
                    vec3(1.9779984951f, -2.4285922050f, 0.4505937099f),
                    vec3(0.0259040371f, 0.7827717662f, -0.8086757660f)}};
    Vec3 cones = mat3_apply(to_cones, linear);
    for (int i = 0; i < 3; i++)
        cones.axis[i] = (float)maths_cbrt(cones.axis[i]);
    return mat3_apply(to_lab, cones);
}

Vec3 oklab_to_linear(Vec3 lab)
{
    Mat3 to_cones = {{vec3(1, 0.3963377774f, 0.2158037573f), vec3(1, -0.1055613458f, -0.0638541728f),
                      vec3(1, -0.0894841775f, -1.2914855480f)}};
    Mat3 to_linear = {{vec3(4.0767416621f, -3.3077115913f, 0.2309699292f),
                       vec3(-1.2684380046f, 2.6097574011f, -0.3413193965f),
                       vec3(-0.0041960863f, -0.7034186147f, 1.7076147010f)}};
    Vec3 cones = mat3_apply(to_cones, lab);
    return mat3_apply(to_linear, vec3_mul(cones, vec3_mul(cones, cones)));
}

Vec3 color_oklab(Color color)
{
    return oklab_from_linear(color_linear(color));
}

// Colours as written (8-bit sRGB) and as lit (linear).
#pragma once

#include <stdint.h>

#include "base/arena.h"
#include "base/vec.h"

typedef uint32_t Color; // 0xRRGGBB, in sRGB

bool color_parse(const char *text, Color *color); // exactly "#rrggbb", in either case
const char *color_hex(Arena *arena, Color color);
Vec3 color_linear(Color color);
float srgb_to_linear(float encoded);
float linear_to_srgb(float linear);
Color color_from_linear(Vec3 linear); // the nearest; channels are held to 0 to 1

// OKLab (Ottosson 2020): lightness, then two axes of hue. Equal distances in it look about equally different.
Vec3 oklab_from_linear(Vec3 linear);
Vec3 oklab_to_linear(Vec3 lab);
Vec3 color_oklab(Color color);

static inline uint8_t color_channel(Color color, int channel)
{
    return (uint8_t)(color >> (16 - 8 * channel));
}

static inline Vec3 color_channels(Color color) // each from 0 to 255
{
    return vec3(color_channel(color, 0), color_channel(color, 1), color_channel(color, 2));
}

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

static inline uint8_t color_channel(Color color, int channel)
{
    return (uint8_t)(color >> (16 - 8 * channel));
}

// The smaller copies of a texture.
#pragma once

#include "formats/image.h"

// What a texture's first three channels mean, which decides how they are averaged.
typedef enum TexelMeaning {
    TEXELS_COLOR,   // sRGB: averaged as light, and weighted by alpha so that clear texels leave no fringe
    TEXELS_DATA,    // plain numbers, such as occlusion, roughness and metalness
    TEXELS_NORMALS, // directions, which are made unit again
} TexelMeaning;

int mip_count(Image image); // down to 1 x 1, counting the image itself

// Half the size, rounded down. Every texel counts equally, at odd sizes too.
Image mip_halve(Arena *arena, Image image, TexelMeaning meaning, JobPool *pool);

// The image itself, and then each half of it.
ImageList mip_chain(Arena *arena, Image image, TexelMeaning meaning);

// RGBA; alpha is full for an image without any.
static inline void image_texel(Image image, int x, int y, uint8_t rgba[4])
{
    const uint8_t *texel = &image.pixels[((size_t)y * (size_t)image.width + (size_t)x) * (size_t)image.channels];
    memcpy(rgba, texel, 3);
    rgba[3] = image.channels == 4 ? texel[3] : UINT8_MAX;
}

// Images on surfaces, filtered as the exported samplers ask: small ones stay crisp, and large ones get mipmaps.
#pragma once

#include "base/vec.h"
#include "formats/mips.h"

typedef struct Sampler {
    ImageList levels; // RGBA
    bool crisp, repeats;
} Sampler;

// RGBA from 0 to 255, as stored.
typedef float Texel __attribute__((vector_size(4 * sizeof(float))));

Sampler *sampler_create(Arena *arena, Image image, TexelMeaning meaning);

// The level for a place where one sample stands for this much of the unit square of UVs.
int sampler_level(const Sampler *sampler, float uv_area);

Texel sampler_read(const Sampler *sampler, int level, Vec2 uv);

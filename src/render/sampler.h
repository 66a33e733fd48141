// Images on surfaces, filtered as the exported samplers ask: small ones stay crisp, and large ones get mipmaps.
#pragma once

#include "asset/texture.h"
#include "base/vec.h"

typedef struct Sampler {
    Texture texture;
    bool crisp, repeats;
} Sampler;

// 0 to 255, as stored.
typedef struct Texel {
    float channel[4];
} Texel;

Sampler *sampler_create(Arena *arena, Image image);

// The level for a place where one sample stands for this much of the unit square of UVs.
int sampler_level(const Sampler *sampler, float uv_area);

Texel sampler_read(const Sampler *sampler, int level, Vec2 uv);

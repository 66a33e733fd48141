// Writes KTX 2.0 textures.
#pragma once

#include "formats/mips.h"

typedef enum Ktx2Format {
    KTX2_BC1,   // RGB, 4 bits a texel
    KTX2_BC3,   // RGBA, 8 bits
    KTX2_BC5,   // red and green, 8 bits; never sRGB
    KTX2_RGBA8, // lossless
} Ktx2Format;

typedef struct Ktx2Options {
    Ktx2Format format;
    TexelMeaning meaning; // colours are marked as sRGB, the rest as linear
    bool marked_linear;   // even colours: Godot refuses the sRGB block formats
    bool no_mips;
    bool zstd;
} Ktx2Options;

// BC5 for normals, BC3 when any texel is less than opaque, and else BC1.
Ktx2Format ktx2_block_format(const Image *layers, int layer_count, TexelMeaning meaning);

// The layers are RGB or RGBA, and of one size; more than one make an array.
Bytes ktx2_encode(Arena *arena, const Image *layers, int layer_count, Ktx2Options options, JobPool *pool);

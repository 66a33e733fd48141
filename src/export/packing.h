// Fewer draw calls: merges an asset's surfaces as the project's `vertex_colors` or `atlas` asks.
#pragma once

#include "export/atlas.h"

// An asset in one colouring, as its files hold it.
typedef struct Packed {
    const Asset *asset;          // with merged surfaces; their materials follow the original's
    const AssetVariant *variant; // still to be applied to the materials, or NULL
    const Atlas *atlas;          // or NULL
    const Asset *original;
    bool vertex_colors;
    bool for_outline; // as in GlbOptions
} Packed;

Packed asset_pack(Arena *arena, const Project *project, const Asset *asset);
Packed packed_variant(Arena *arena, Packed base, const AssetVariant *variant);

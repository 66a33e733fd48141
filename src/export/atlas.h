// The palette atlas: one cell of a few small textures for each pair of colour and preset, so that a single material
// draws them all.
#pragma once

#include "export/export.h"

typedef struct Atlas {
    LIST(AssetMaterial) cells; // sorted by colour, then preset
    int *cell_of;              // per material of the asset; -1 for one that has a texture of its own
    int material;              // the one that draws them, in the packed asset
    int width, height;
    float most_emission;
    bool has_rim;
} Atlas;

// The files of one colouring, from the output folder. `glow` and `rim` may be NULL.
typedef struct AtlasFiles {
    const char *palette, *material, *glow, *rim;
} AtlasFiles;

// NULL when no material can go in one.
const Atlas *atlas_create(Arena *arena, const Project *project, const Asset *asset);

Vec2 atlas_cell_uv(const Atlas *atlas, int cell);
AtlasFiles atlas_files(Arena *arena, const Atlas *atlas, const Asset *asset, const AssetVariant *variant);

// Adds the textures of the asset and its variants, and describes them in the manifest.
void atlas_export(Arena *arena, const Project *project, const Atlas *atlas, const Asset *asset, Export *export);

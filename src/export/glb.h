// An asset as a .glb file.
#pragma once

#include "asset/asset.h"

typedef struct GlbOptions {
    int level;                   // its place in the asset's levels
    const AssetVariant *variant; // or NULL
} GlbOptions;

Bytes glb_export(Arena *arena, const Asset *asset, GlbOptions options);

// Names that the manifest gives too.
const char *glb_clip_name(Arena *arena, const AssetClip *clip);
const char *glb_socket_name(Arena *arena, const Asset *asset, const AssetSocket *socket);
const char *glb_skinned_mesh_name(Arena *arena, const Asset *asset);
const char *glb_attribute_name(Arena *arena, const char *attribute);
int glb_part_uv_set(const Asset *asset);

// An asset as a .glb file.
#pragma once

#include "export/atlas.h"

typedef struct GlbOptions {
    int level;                            // its place in the asset's levels
    const AssetVariant *variant;          // or NULL
    const Atlas *atlas;                   // the one that the asset is packed for, or NULL
    const char *const *external_textures; // per material, the stem of its .ktx2 files in the aircraft layout; or NULL
    bool without_materials;
    bool for_outline; // surfaces without maps get tangents, which are the directions of compile/outline.h
} GlbOptions;

Bytes glb_export(Arena *arena, const Asset *asset, GlbOptions options);

// Names that the manifest gives too.
const char *glb_clip_name(Arena *arena, const AssetClip *clip);
const char *glb_socket_name(Arena *arena, const Asset *asset, const AssetSocket *socket);
const char *glb_skinned_mesh_name(Arena *arena, const Asset *asset);
const char *glb_attribute_name(Arena *arena, const char *attribute);
int glb_part_uv_set(const Asset *asset, bool has_atlas);

// What Godot scenes repeat.
const char *glb_material_name(Arena *arena, const Asset *asset, GlbOptions options, int material);
const char *glb_decal_name(Arena *arena, const Asset *asset, const AssetVariant *variant, int material);
Bytes glb_decal_png(Arena *arena, const Asset *asset, const AssetVariant *variant, int material);

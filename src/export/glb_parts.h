// What the files that write one .glb share.
#pragma once

#include "export/glb.h"
#include "formats/gltf_writer.h"

typedef struct GlbWork {
    Arena *arena; // scratch
    GltfWriter writer;
    const Asset *asset;
    GlbOptions options;
    json_t *normal_map, *color_map; // what materials hold to use them, once added; borrowed
    int *materials;                 // per asset material: its place in the file plus one, once used
    int *meshes;                    // the same per bone, for those that instances share
} GlbWork;

// Each gives the index of what it added.
int glb_material(GlbWork *work, const AssetSurface *surface);
int glb_add_mesh(GlbWork *work, const char *name, const AssetSurface *surfaces, int count, Vec3 origin);

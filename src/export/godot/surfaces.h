// The materials of a model's surfaces, in any scene that draws them.
#pragma once

#include "export/godot/scene.h"
#include "export/packing.h"

// Adds each material to the scene once, when it is first asked for.
typedef struct SurfaceMaterials {
    SceneFile *scene;
    const Model *model;
    Packed packed;
    const char *id_prefix; // when a scene draws several models
    bool tinted;           // let a MultiMesh's instance colours through
    const char **references;
} SurfaceMaterials;

// `surface` is one of `packed.asset`.
const char *godot_surface_material(SurfaceMaterials *materials, const AssetSurface *surface);

// A scene cannot refer to an image inside a .glb, so each decal is written as a file too.
void godot_export_decals(Arena *arena, const Project *project, Packed packed, Export *export);

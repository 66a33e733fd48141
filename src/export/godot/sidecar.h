// The .import file beside an asset, which tells Godot how to import it. Godot keeps the asset's uid there and users
// their own settings, so it is edited in place. Only for an output folder inside a Godot project.
#pragma once

#include "export/export.h"

typedef enum Importer { IMPORT_SCENE, IMPORT_ANIMATION_LIBRARY, IMPORT_TEXTURE } Importer;

typedef struct Sidecar {
    Arena *arena;
    const char *path, *text;
} Sidecar;

// `asset` is from the output folder, such as "models/fox.glb". A damaged sidecar is started afresh.
Sidecar sidecar_open(Arena *arena, const Project *project, const char *asset, Importer importer);

// Import parameters, in Godot's syntax. An absent one is NULL.
const char *sidecar_get(const Sidecar *sidecar, const char *parameter);
void sidecar_set(Sidecar *sidecar, const char *parameter, const char *value);

// The same for the settings of single nodes and the like. `keys` lead into `_subresources`.
#define SIDECAR_KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})
const char *sidecar_get_nested(const Sidecar *sidecar, const char *const *keys);
void sidecar_set_nested(Sidecar *sidecar, const char *const *keys, const char *value);

void sidecar_save(const Sidecar *sidecar, Export *export);

// Adds a PNG to the export. Inside a Godot project, it gets a sidecar that keeps its pixels exact.
void export_texture(Arena *arena, const Project *project, Export *export, OutputFile png, bool mipmaps);

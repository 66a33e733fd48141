// The files of a model's baked maps.
#pragma once

#include "export/export.h"

// Paths from the output folder. `level` is a place in the asset's levels, and `variant` may be NULL.
const char *normal_map_path(Arena *arena, const Asset *asset, int level);
const char *color_map_path(Arena *arena, const Asset *asset, int level,
                           const AssetVariant *variant); // NULL without one

void maps_add_files(Arena *arena, const Project *project, const Asset *asset, Export *export);

// Adds the files, and lists the first level's in the manifest entry.
void maps_export(Arena *arena, const Project *project, const Asset *asset, Export *export);

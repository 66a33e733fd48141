// The files of terrains, scatters and effects.
#pragma once

#include "export/export.h"

// For a model of which model_is_scenery holds.
Export export_scenery(Arena *arena, const Compiled *compiled);

// Each adds to the export's files and to its manifest entry.
void export_terrain(Arena *arena, const Model *model, const Asset *asset, Export *export);
void export_scatter(Arena *arena, const Model *model, const Asset *asset, Export *export);
void export_effect(Arena *arena, const Model *model, const Asset *asset, Export *export);

// Vertex colours are in the mesh, so with them a variant has levels of its own.
const char *scatter_level_path(Arena *arena, const Project *project, const ScatterGroup *group, int level);

// "models/<name>.glb" for level 0, and "models/<name>.lod<level>.glb" for the others.
static inline const char *level_glb_path(Arena *arena, const char *name, int level)
{
    return level ? str_format(arena, "models/%s.lod%d.glb", name, level) : str_format(arena, "models/%s.glb", name);
}

// Of a model, or of its variant unless that is NULL.
static inline const char *model_file_path(Arena *arena, const char *name, const char *variant, const char *ending)
{
    return str_format(arena, "models/%s%s%s.%s", name, variant ? "." : "", variant ? variant : "", ending);
}

// The scenes of terrains, scatters and effects. Each function adds one, and its path in the manifest entry.
#pragma once

#include "export/export.h"

void godot_export_terrain(Arena *arena, const Model *model, const Asset *asset, Export *export);
void godot_export_scatter(Arena *arena, const Compiled *compiled, Export *export);
void godot_export_effect(Arena *arena, const Model *model, const Asset *asset, Export *export);

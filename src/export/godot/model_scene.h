// A model's scenes: its .glb with the style's materials, levels of detail and collision, all without a script.
#pragma once

#include "export/packing.h"

// Adds the scene of the model and of each variant, after their .glb files.
void godot_export_model_scenes(Arena *arena, const Model *model, Packed packed, Export *export);

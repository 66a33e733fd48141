// An asset's materials and images, from the paints of its geometry.
#pragma once

#include "compile/geometry.h"

AssetMaterial material_of_preset(const Preset *preset, Swatch color);

void materials_add(Arena *arena, Findings *findings, const Model *model, const Geometry *geometry, Asset *asset);

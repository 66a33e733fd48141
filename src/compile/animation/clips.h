#pragma once

#include "asset/asset.h"
#include "notation/model.h"

// Bakes the model's animations into tracks for the asset, which must have its bones and meshes.
void clips_add(Arena *arena, Findings *findings, const Model *model, Asset *asset);

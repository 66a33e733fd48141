#pragma once

#include "asset/asset.h"
#include "notation/model.h"

// Bakes an animation into tracks for the asset's bones, with a key on every frame.
AssetClip clip_bake(Arena *arena, const Model *model, const Asset *asset, const Animation *animation);

// Channels as clips.
#pragma once

#include "asset/asset.h"
#include "notation/model.h"

// The asset must have its bones.
void channels_add(Arena *arena, const Model *model, Asset *asset);

// Fits collision shapes to a dressed model.
#pragma once

#include "asset/asset.h"
#include "notation/model.h"

void collision_build(Arena *arena, const Model *model, Asset *asset);

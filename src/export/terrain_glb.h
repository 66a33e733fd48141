// One level of a terrain as a .glb: a node for each tile, under a root that has the terrain's name.
#pragma once

#include "asset/asset.h"

Bytes terrain_glb_export(Arena *arena, const Asset *asset, int level);

// Fills a level's normal map and colour maps.
#pragma once

#include "compile/maps/maps.h"

typedef struct BakeInputs {
    const Mapping *mapping;
    const LevelMaps *level;
    const FieldTree *const *trees; // per part, with the `detail` parts in them; NULL for a hard one
    Shade shade;
} BakeInputs;

void bake_level(Arena *arena, BakeInputs inputs, AssetLevel *level);

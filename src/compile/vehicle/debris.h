#pragma once

#include "asset/asset.h"

// Removes the scraps that cuts have left floating: each connected piece that is under `size` across and has a torn
// face. The widest piece always stays. `is_torn` is per triangle, in the order of the level's surfaces.
void debris_remove(AssetLevel *level, const bool *is_torn, float size);

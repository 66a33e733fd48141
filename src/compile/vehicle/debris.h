#pragma once

#include "asset/asset.h"

// Removes the scraps that cuts have left floating: each connected piece that is under `size` across and has a face of
// a part from `first_cut` on. The widest piece always stays.
void debris_remove(AssetLevel *level, int first_cut, float size);

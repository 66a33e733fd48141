// How two solids meet.
#pragma once

#include "notation/schema.h"

typedef struct Clash {
    float volume;    // that both hold
    float depths[2]; // how far each reaches under the other's surface
    float gap;       // between them; 0 where they overlap
} Clash;

// Each solid is three corners for every triangle, and has some. The gap is exact; the rest is sampled at a hundredth of
// the box that they share.
Clash clash_measure(Points3 first, Points3 second);

// How far a bevel can reach in from each corner of an outline.
#pragma once

#include "base/region.h"

// A ring for each of the boundary's, with every corner moved inwards along its mitre: by `distance` where there is
// room, and by less where the moved rings would fold or cross. Holes stay where they are.
Rings inset_to_fit(Arena *arena, Rings boundary, double distance);

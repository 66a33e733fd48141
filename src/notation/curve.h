#pragma once

#include "notation/schema.h"

// A centripetal Catmull-Rom curve through every point, in `pieces` straight steps from each to the next.
// Steps that would hardly turn are joined. A path that ends where it starts is a smooth loop.
Points3 curve_through(Arena *arena, Points3 points, int pieces);

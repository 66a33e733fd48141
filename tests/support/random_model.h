// Seeded model text with every smooth shape and option. Sizes and places come from a coarse grid half of the time, so
// that tangent and coincident parts are common.
#pragma once

#include "base/random.h"
#include "base/str.h"

const char *random_model_text(Arena *arena, uint32_t seed);

// The same with a few more parts, of the shapes and options that support/plain_field.h does not know.
const char *random_sculpted_text(Arena *arena, uint32_t seed);

int random_below(NumpyRandom *random, int count);
double random_between(NumpyRandom *random, double low, double high);

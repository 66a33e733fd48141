// A recoloured copy of a model.
#pragma once

#include "notation/schema.h"

typedef struct Swap {
    Color from, to;
} Swap;

typedef LIST(Swap) SwapList;

typedef struct Variant {
    Source source;
    SwapList swaps;
} Variant;

extern const Schema VARIANT_SCHEMA;

// What a colour becomes in a variant, which may be NULL.
Color variant_color(const Variant *variant, Color color);

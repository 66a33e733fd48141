// Hands, feet and eyes: hardware that stands for a few ordinary parts.
#pragma once

#include "notation/schema.h"

// A hand or a foot.
typedef struct Paw {
    float length, width;
    int digits;
    bool has_thumb, has_heel;
    float curl, spread, knuckles, nail;
    Swatch nail_color;
} Paw;

typedef struct Eye {
    float depth, rim, rim_emission;
    Swatch rim_color;
    const char *rim_material;
    StrList in; // the ids that its socket is cut in; empty for all
} Eye;

typedef struct Part Part;

extern const Schema HAND_SCHEMA, FOOT_SCHEMA, EYE_SCHEMA;

// Each turns a copy of the written part into one of those that it stands for.
void paw_shape_item(Arena *arena, Part *item, int index);
void eye_shape_item(Part *item, int index);

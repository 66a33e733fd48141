// A model's `scatter`: rules for placing other models over a surface.
#pragma once

#include "notation/ground_rules.h"

#define FLAT_GROUND "flat"

typedef struct ModelChoice {
    const char *model, *variant; // the second may be NULL
} ModelChoice;

typedef LIST(ModelChoice) ModelChoices;

typedef struct InstanceTint {
    Source source;
    Swatch color;
    float amount, shade;
} InstanceTint;

typedef struct ScatterEntry {
    Source source;
    ModelChoices choices;
    float density, spacing;
    NumberRange scale, rotate;
    float tilt, align, sink;
    InstanceTint tint;
    GroundRules rules;
    StrList layers;
    Distances lods;
    float visible;
} ScatterEntry;

typedef struct Scatter {
    Source source;
    const char *onto;
    Vec2 size; // 0: the whole surface
    int seed;
    float chunk;
    LIST(ScatterEntry) entries;
} Scatter;

extern const Schema SCATTER_SCHEMA;

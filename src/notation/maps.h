// What a model asks to have baked: relief, and painted shade.
#pragma once

#include "notation/schema.h"

enum { USUAL_MAP_SIZE = 1024, MOST_RELIEF_LAYERS = 32 };

typedef enum ReliefKind { RELIEF_FUR, RELIEF_SCALES, RELIEF_FEATHERS, RELIEF_SHINGLES } ReliefKind;

typedef struct Flow {
    Vec3 direction; // unit; zero for along each part, away from the body
} Flow;

// Overlapping patches, stamped into the normal and colour maps.
typedef struct ReliefLayer {
    Source source;
    StrList on, except; // ids
    LIST(Swatch) on_colors;
    ReliefKind kind;
    float length, width, lift, density;
    Flow flow;
    int tips, seed;
    float jitter, under, fade;
    Swatch color, color_to;
    bool displace;
} ReliefLayer;

// How much darker creases, sides and undersides are painted, each 0 to 0.9.
typedef struct Shade {
    Source source;
    float cavity, top, under;
} Shade;

typedef struct Model Model;

extern const Schema RELIEF_SCHEMA, SHADE_SCHEMA;

// Checks the layers' ids and the map's size, and lays the model's shade over the style's.
void maps_resolve(Findings *findings, Model *model);

// Whether it may have maps or fades. Its colours and variants are then part of its geometry.
bool model_may_be_baked(const Model *model);

// Whether any pattern goes in the colour map, rather than being cut into the mesh.
bool model_maps_patterns(const Model *model);

static inline bool shade_is_on(const Shade *shade)
{
    return shade->cavity > 0 || shade->top > 0 || shade->under > 0;
}

// A grey factor for a surface with this normal, where `occlusion` runs from 0 in the open to 1.
static inline float shade_factor(const Shade *shade, float normal_y, float occlusion)
{
    return (1 - shade->cavity * occlusion) * (1 - shade->top * (1 - max_float(normal_y, 0))) *
           (1 - shade->under * max_float(-normal_y, 0));
}

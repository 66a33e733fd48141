// A model's `terrain`: shapes that raise and lower a grid of heights, and the layers that are painted on it.
#pragma once

#include "notation/ground_rules.h"

typedef enum LandformKind {
    LANDFORM_NOISE,
    LANDFORM_HILL,
    LANDFORM_PLATEAU,
    LANDFORM_RIDGE,
    LANDFORM_PATH
} LandformKind;
typedef enum HeightBlend { HEIGHT_ADD, HEIGHT_SUBTRACT, HEIGHT_MAX, HEIGHT_MIN, HEIGHT_SET } HeightBlend;

// One of `shapes`. Each kind uses some of the fields.
typedef struct Landform {
    Source source;
    LandformKind kind;
    HeightBlend blend;
    float height, smooth;
    Vec2 at, radius;
    float rotate, edge;
    Points2 points;
    float width, depth;
    float scale, roughness;
    int octaves, seed;
    bool ridged;
} Landform;

typedef struct LandformEntry {
    Source source;
    Landform form;
} LandformEntry;

typedef struct SplatLayer {
    Source source; // its name is the layer's
    Swatch color;
    float strength;
    GroundRules rules;
} SplatLayer;

typedef LIST(SplatLayer) SplatLayers;

typedef struct Terrain {
    Source source;
    Vec2 size;
    float cell, chunk, skirt, base;
    Distances lods;
    int collision; // cells between samples; 0 for none
    int seed;
    LIST(LandformEntry) shapes;
    SplatLayers layers;

    // Worked out from the above.
    int cells_x, cells_z, chunk_cells;
} Terrain;

extern const Schema TERRAIN_SCHEMA;

// How many straight pieces stand for a curve between two of its points.
int curve_span_segments(Vec2 from, Vec2 to, double cell);

int terrain_layer_index(const Terrain *terrain, const char *name); // -1 when absent

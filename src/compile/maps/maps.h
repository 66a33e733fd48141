// Baked maps, painted shade and colour fades: everything that colours a model more finely than its materials do.
#pragma once

#include "compile/maps/fades.h"
#include "compile/maps/relief.h"
#include "compile/smooth/smooth.h"
#include "compile/surfaces.h"

// What is kept of one level between shaping its mesh and baking.
typedef struct LevelMaps {
    int number; // the level's
    Fades fades;
    Relief relief;
} LevelMaps;

typedef struct Mapping {
    Arena *arena; // scratch, which lasts until the maps are baked
    const Model *model;
    const Plan *plan;
    const Painting *painting;
    Workers workers;
    LIST(LevelMaps) levels;
} Mapping;

// Before a level is split into surfaces: finds its fades and, if it needs maps, lays its relief and unwraps it.
void maps_prepare_level(Arena *arena, Mapping *mapping, ShadedMesh *shaded, AssetLevel *level);

// Whether there is anything to put in a colour map. The first level must have been prepared.
bool mapping_has_colors(const Mapping *mapping);

// Once every level has its surfaces and its occlusion.
void maps_finish(Arena *arena, const Mapping *mapping, const SmoothMesh *smooth, Asset *asset);

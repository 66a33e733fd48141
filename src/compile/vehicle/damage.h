// Battle damage: the model meshed once more, with jagged cuts at seeded places on its surface.
#pragma once

#include "compile/geometry.h"

// Fills the asset's `hits` and `damaged`, and adds the paint of the torn edges.
void damage_add(Arena *arena, const Model *model, GeometryOptions options, Geometry *geometry);

// Sets each bone's `has_twin`, or reports why the asset cannot be damaged.
void damage_find_twins(Findings *findings, const Model *model, Asset *asset);

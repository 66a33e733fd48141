// What lint needs to know about a reduced mesh, found while the fields are still at hand.
#pragma once

#include "asset/asset.h"
#include "compile/smooth/smooth.h"

// For AssetLevel.part_shares.
float *measure_part_shares(Arena *arena, const Model *model, const PartSurvey *surveys, const Mesh *mesh);

// Fills the asset's islands. The inner walls of hollows are not islands. Hard triangles must come last.
void measure_islands(Arena *arena, const Model *model, const Plan *plan, const Mesh *mesh, Asset *asset);

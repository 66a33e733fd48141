// Ambient occlusion for each vertex: how far short of open space the distance falls along its normal (Evans 2006).
#pragma once

#include "asset/asset.h"
#include "base/jobs.h"
#include "notation/model.h"

bool model_wants_occlusion(const Model *model);

// These fill `occlusion` on every surface of the asset's levels, whose bounds must be known.
// A separate piece may come off, so it darkens only itself.
void occlusion_from_field(Arena *arena, const Model *model, Asset *asset, JobPool *pool);
void occlusion_from_mesh(Arena *arena, Asset *asset, JobPool *pool); // for a model without parts

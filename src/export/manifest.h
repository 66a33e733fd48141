// What manifest.json says about one model, but for the paths of its files.
#pragma once

#include "asset/asset.h"
#include "formats/json.h"
#include "notation/model.h"

json_t *manifest_entry(Arena *arena, const Model *model, const Asset *asset);
json_t *manifest_common_fields(const Model *model); // those that terrains and scatters have too

// Lengths, as the manifest rounds them.
json_t *manifest_vec3(Vec3 v);
json_t *manifest_box(Box box);

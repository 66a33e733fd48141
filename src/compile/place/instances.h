// Scenes: models that place other models. Each instance becomes a bone, with a copy of that model's surfaces on it.
#pragma once

#include "compile/compiled.h"
#include "compile/geometry.h"

// Whether each of the needs can be placed. It reports those that cannot.
bool instances_check(Findings *findings, const Compiled *scene);

// Widens the bounds of the scene's own geometry, which is zeroed when it has none, to hold the instances.
void instances_widen(Arena *arena, const Compiled *scene, Geometry *geometry);

// The scene's own asset with the instances added. NULL after an error.
const Asset *asset_with_instances(Arena *arena, Findings *findings, const Compiled *compiled);

// Appends three corners for each triangle that an asset shows at rest, those of its references included.
void asset_add_corners(Arena *arena, const Asset *asset, Affine transform, Points3 *corners);

// Where each of these models stands in the space of the first, by their mounts on one another.
const Affine *mounted_places(Arena *arena, const Compiled *models, int count);

// From a model's own space to that of the model that it is mounted on.
Affine mount_transform(const Asset *asset, Vec3 at, Vec3 rotate);

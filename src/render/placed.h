// Scenes of the models that are no single mesh: terrains, and those that place other models.
#pragma once

#include "compile/compiled.h"
#include "render/scene.h"

Scene scene_of_terrain(Arena *arena, const Model *model, const Asset *mesh); // from terrain_as_mesh

const Asset *scatter_ground(const Compiled *compiled); // NULL when it is flat

// Every instance on its ground, which is a mesh or NULL. Those far from `eye` use their LODs; without one, all do.
Scene scene_of_scatter(Arena *arena, const Compiled *compiled, const Asset *ground, const Vec3 *eye);

// An effect's particles at one moment.
Scene scene_of_effect(Arena *arena, const Compiled *compiled, float seconds);

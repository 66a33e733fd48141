// False colours, for finding faults. Each changes the scene to plain light.
#pragma once

#include "render/scene.h"

// Colours that stay distinct from their neighbours in the sequence.
Color part_color(int number);

// A colour for each entry of the model's `parts`: part_color() of its number.
void scene_paint_parts(Arena *arena, Scene *scene, const Model *model);

// From dark blue at 0 through green to yellow at 1.
Color heat_color(float value);

// heat_color() of how much each point follows a bone; grey where it does not at all.
void scene_paint_weights(Arena *arena, Scene *scene, int bone);

void scene_paint_wire(Scene *scene);

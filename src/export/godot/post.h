#pragma once

#include "export/godot/scene.h"

// Adds the style's retro or paint pass to its look, as the node Retro.
void godot_add_post(SceneFile *scene, const Style *style, Export *export);

// A model's collision shapes in its scene.
#pragma once

#include "export/godot/scene.h"

void godot_add_bodies(SceneFile *scene, const Asset *asset);

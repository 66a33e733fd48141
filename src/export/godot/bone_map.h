// Godot's retargeting: a humanoid's bones, mapped to SkeletonProfileHumanoid when it is imported.
#pragma once

#include "export/export.h"

const char *godot_bone_map_path(Arena *arena, const Asset *asset);
void godot_export_bone_map(Arena *arena, const Project *project, const Asset *asset, Export *export);

// How a bone is turned at rest, in model space, once Godot has imported it.
Mat3 godot_bone_turn(const Project *project, const Asset *asset, int bone);

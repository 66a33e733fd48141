// Where Godot's importer puts the nodes of a model's .glb. Paths are from the scene's root.
#pragma once

#include "asset/asset.h"
#include "notation/project.h"

// Whether Godot renames and turns the asset's bones to fit its humanoid profile.
bool godot_maps_bones(const Project *project, const Asset *asset);

// What holds the root bone or the skeleton, as a prefix: "" or "helmet_on_head/".
const char *godot_holder_prefix(Arena *arena, const Asset *asset);

const char *godot_skeleton_path(Arena *arena, const Project *project, const Asset *asset);
const char *godot_bone_name(const Project *project, const Asset *asset, int bone);

// The node of a bone, in an asset without a skinned surface.
const char *godot_bone_path(Arena *arena, const Asset *asset, int bone);

// The mesh of a bone, or of SURFACE_SKINNED.
const char *godot_mesh_path(Arena *arena, const Project *project, const Asset *asset, int bone);

// The name of the child that a mesh has for a level of detail.
const char *godot_level_name(Arena *arena, const AssetLevel *level);

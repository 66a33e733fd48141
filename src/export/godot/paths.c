#include "export/godot/paths.h"

#include "export/glb.h"
#include "notation/skeleton.h"

// Godot replaces the characters that mean something in a node path.
static const char *node_name(Arena *arena, const char *name)
{
    char *valid = str_copy(arena, name);
    for (char *at = valid; (at = strpbrk(at, ".:@/\"%"));)
        *at = '_';
    return valid;
}

bool godot_maps_bones(const Project *project, const Asset *asset)
{
    return project->godot_bonemap && project->godot_root && asset->is_humanoid && asset_has_skinned_surface(asset);
}

const char *godot_holder_prefix(Arena *arena, const Asset *asset)
{
    if (!asset->attachment.bone) return "";
    return str_format(arena, "%s_on_%s/", asset->name, node_name(arena, asset->attachment.bone));
}

const char *godot_skeleton_path(Arena *arena, const Project *project, const Asset *asset)
{
    return str_format(arena, "%s%s", godot_holder_prefix(arena, asset),
                      godot_maps_bones(project, asset) ? "GeneralSkeleton" : "Skeleton3D");
}

const char *godot_bone_name(const Project *project, const Asset *asset, int bone)
{
    const char *id = asset->bones.items[bone].name;
    if (!godot_maps_bones(project, asset)) return id;
    return bone == 0 ? "Root" : humanoid_joint(id) ? humanoid_joint(id)->names[NAMING_GODOT] : id;
}

const char *godot_bone_path(Arena *arena, const Asset *asset, int bone)
{
    const AssetBone *own = &asset->bones.items[bone];
    if (bone == 0) return str_format(arena, "%s%s", godot_holder_prefix(arena, asset), own->name);
    return str_format(arena, "%s/%s", godot_bone_path(arena, asset, own->parent), own->name);
}

const char *godot_mesh_path(Arena *arena, const Project *project, const Asset *asset, int bone)
{
    const char *skeleton = godot_skeleton_path(arena, project, asset);
    if (bone == SURFACE_SKINNED) return str_format(arena, "%s/%s", skeleton, glb_skinned_mesh_name(arena, asset));
    const char *id = asset->bones.items[bone].name;
    const char *mesh = str_format(arena, "%s%s", asset->node_prefix ? asset->node_prefix : "", id);
    if (asset_has_skinned_surface(asset)) return str_format(arena, "%s/%s/%s", skeleton, id, mesh);
    const char *path = godot_bone_path(arena, asset, bone);
    return asset->node_prefix ? str_format(arena, "%s/%s", path, mesh) : path;
}

const char *godot_level_name(Arena *arena, const AssetLevel *level)
{
    return str_format(arena, "LOD%d", level->number); // no id has capitals
}

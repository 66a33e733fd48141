#include "export/godot/bone_map.h"

#include "export/godot/paths.h"
#include "export/godot/scene.h"

// The profile's reference pose, in degrees about x, y and z. The bones left out are not turned.
static const struct {
    const char *name;
    float degrees[3];
} PROFILE_TURNS[] = {
    {"LeftUpperArm", {0, 90, -90}}, {"RightUpperArm", {0, -90, 90}}, {"LeftLowerArm", {0, 0, -90}},
    {"RightLowerArm", {0, 0, 90}},  {"LeftHand", {0, 90, -90}},      {"RightHand", {0, -90, 90}},
    {"LeftUpperLeg", {0, 0, 180}},  {"RightUpperLeg", {0, 0, 180}},  {"LeftLowerLeg", {180, 0, 0}},
    {"RightLowerLeg", {180, 0, 0}}, {"LeftFoot", {90, 0, 180}},      {"RightFoot", {90, 0, 180}},
    {"LeftToes", {90, 0, 0}},       {"RightToes", {90, 0, 0}},
};

Mat3 godot_bone_turn(const Project *project, const Asset *asset, int bone)
{
    for (int i = 0; i < COUNT_OF(PROFILE_TURNS); i++) {
        const float *degrees = PROFILE_TURNS[i].degrees;
        if (str_equal(PROFILE_TURNS[i].name, godot_bone_name(project, asset, bone)))
            return mat3_euler(vec3(degrees[0], degrees[1], degrees[2]));
    }
    return mat3_identity();
}

const char *godot_bone_map_path(Arena *arena, const Asset *asset)
{
    return str_format(arena, "models/%s.bonemap.tres", asset->name);
}

void godot_export_bone_map(Arena *arena, const Project *project, const Asset *asset, Export *export)
{
    SceneFile file = scene_begin(arena, project);
    const char *profile = scene_add_resource(&file, "SkeletonProfileHumanoid", "profile");
    scene_add_main_resource(&file);
    scene_set_resource(&file, "profile", "%s", profile);
    for (int b = 0; b < asset->bones.count; b++) {
        const char *id = asset->bones.items[b].name, *name = godot_bone_name(project, asset, b);
        if (!str_equal(id, name))
            scene_set_resource(&file, str_format(arena, "bone_map/%s", name), "&%s", godot_string(arena, id));
    }
    scene_save_resource(&file, export, godot_bone_map_path(arena, asset), "BoneMap");
    json_object_set_new(export->entry, "godot_bonemap", json_text(godot_bone_map_path(arena, asset)));
}

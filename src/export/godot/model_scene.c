#include "export/godot/model_scene.h"

#include "base/files.h"
#include "export/godot/bodies.h"
#include "export/godot/paths.h"
#include "export/godot/surfaces.h"

// A level takes over where its edges are about 4 pixels long, on a screen 1080 high with Godot's usual 75 degrees.
static const float DISTANCE_PER_EDGE = 176;

// Godot measures to the middle of each mesh, which differs a little between levels. They overlap by this much of the
// model's diagonal, so that there is no distance at which neither shows.
static const float LEVEL_OVERLAP = 0.1f;

static float surface_area(const AssetLevel *level)
{
    double area = 0;
    EACH_ITEM (surface, level->surfaces)
        for (const uint32_t *at = surface->indices; at < surface->indices + 3 * surface->triangle_count; at += 3)
            area += vec3_length(triangle_cross(surface->positions[at[0]], surface->positions[at[1]],
                                               surface->positions[at[2]])) /
                    2;
    return (float)area;
}

// Per level: from how far away it is drawn.
static const float *level_distances(Arena *arena, const Asset *asset)
{
    float *distances = ARENA_ARRAY(arena, float, asset->levels.count);
    float area = asset->levels.count > 1 ? surface_area(&asset->levels.items[0]) : 0;
    for (int i = 1; i < asset->levels.count; i++) {
        float edge = sqrtf(4 / sqrtf(3) * area / (float)max_int(asset->levels.items[i].triangle_count, 1));
        distances[i] = max_float(DISTANCE_PER_EDGE * edge, vec3_length(box_size(asset->bounds)));
    }
    return distances;
}

typedef struct ModelScene {
    SceneFile file;
    SurfaceMaterials materials;
    const Asset *asset;
    const float *distances;
} ModelScene;

// Until the next level that has this mesh; 0 for ever.
static float range_end(const ModelScene *scene, int level, int bone)
{
    float end = 0;
    for (int i = 1; i < scene->asset->levels.count; i++) {
        float distance = scene->distances[i];
        bool is_later = distance > scene->distances[level] || (distance == scene->distances[level] && i > level);
        if (is_later && (end == 0 || distance < end) && level_find_mesh(&scene->asset->levels.items[i], bone))
            end = distance;
    }
    return end > 0 ? end + LEVEL_OVERLAP * vec3_length(box_size(scene->asset->bounds)) : 0;
}

static void override_materials(ModelScene *scene, const AssetLevel *level, const AssetSurface *mesh)
{
    SceneFile *file = &scene->file;
    for (const AssetSurface *surface = mesh, *past = level_mesh_end(level, mesh); surface < past; surface++)
        scene_set_node(file, str_format(file->arena, "surface_material_override/%d", (int)(surface - mesh)), "%s",
                       godot_surface_material(&scene->materials, surface));
}

static void dress_mesh(ModelScene *scene, int level_index, int bone)
{
    SceneFile *file = &scene->file;
    Arena *arena = file->arena;
    const AssetLevel *level = &scene->asset->levels.items[level_index];
    const AssetSurface *mesh = level_find_mesh(level, bone);
    if (!mesh) return;
    const char *path = godot_mesh_path(arena, file->project, scene->asset, bone);
    scene_add_node_at(file, level_index ? str_format(arena, "%s/%s", path, godot_level_name(arena, level)) : path,
                      NULL);
    if (level_index) {
        scene_set_node(file, "visible", "true");
        scene_set_node(file, "visibility_range_begin", "%.2f", scene->distances[level_index]);
    } else if (bone != SURFACE_SKINNED && asset_bone_is_hidden(scene->asset, bone, NULL)) {
        scene_set_node(file, "visible", "false");
    }
    float end = range_end(scene, level_index, bone);
    if (end > 0) scene_set_node(file, "visibility_range_end", "%.2f", end);
    override_materials(scene, level, mesh);
}

static void dress_twin(ModelScene *scene, int bone)
{
    SceneFile *file = &scene->file;
    const AssetLevel *level = &scene->asset->damaged.items[0];
    const AssetSurface *mesh = level_find_mesh(level, bone);
    const char *clean = godot_mesh_path(file->arena, file->project, scene->asset, bone);
    scene_add_node_at(file, str_format(file->arena, "%s/%s_b", clean, path_name(clean)), NULL);
    scene_set_node(file, "visible", "false");
    if (mesh) override_materials(scene, level, mesh);
}

// A joint without a mesh has no node in Godot, so it gets one.
static void fill_reference(SceneFile *file, const Asset *asset, int bone)
{
    Arena *arena = file->arena;
    const char *model = asset_instance_at(asset, bone)->model, *name = asset->bones.items[bone].name;
    const char *holder = godot_bone_path(arena, asset, bone);
    if (asset_has_skinned_surface(asset)) {
        holder = str_format(arena, "%s/%s", godot_skeleton_path(arena, file->project, asset), name);
        scene_add_node_at(file, holder, "BoneAttachment3D");
        scene_set_node(file, "bone_name", "%s", godot_string(arena, name));
    }
    const char *packed = scene_external(file, "PackedScene", str_format(arena, "models/%s.tscn", model));
    scene_add_node(file, (SceneNode){model, holder, .instance = packed});
    if (asset_bone_is_hidden(asset, bone, NULL)) scene_set_node(file, "visible", "false");
}

static void add_carrier_player(SceneFile *file, const char *carrier)
{
    const char *library = scene_external(file, "AnimationLibrary", str_format(file->arena, "models/%s.glb", carrier));
    scene_add_node_at(file, "AnimationPlayer", "AnimationPlayer");
    scene_set_node(file, "libraries", "{\n&\"\": %s\n}", library);
}

// `stem` names the scene's file, and `glb_stem` the one that it inherits.
static json_t *export_scene(Arena *arena, const Model *model, Packed packed, const char *stem, const char *glb_stem,
                            const float *distances, Export *export)
{
    const Asset *asset = packed.asset;
    ModelScene scene = {scene_begin(arena, model->project), .asset = asset, .distances = distances};
    scene.materials = (SurfaceMaterials){&scene.file, model, .packed = packed};
    const char *glb = scene_external(&scene.file, "PackedScene", str_format(arena, "models/%s.glb", glb_stem));
    scene_add_node(&scene.file, (SceneNode){asset->name, .instance = glb});
    scene_set_node(&scene.file, "metadata/kiln_style", "%s", godot_string(arena, model->style->name));

    const AssetLevel *full = &asset->levels.items[0];
    for (const AssetSurface *mesh = full->surfaces.items; mesh < full->surfaces.items + full->surfaces.count;
         mesh = level_mesh_end(full, mesh))
        for (int level = 0; level < asset->levels.count; level++)
            dress_mesh(&scene, level, mesh->bone);
    for (int bone = 0; bone < asset->bones.count; bone++)
        if (asset->bones.items[bone].has_twin) dress_twin(&scene, bone);
    for (int bone = asset->bones.count - asset->instances.count; bone < asset->bones.count; bone++)
        if (asset_instance_at(asset, bone)->is_reference) fill_reference(&scene.file, asset, bone);
    godot_add_bodies(&scene.file, asset);
    if (asset->animation_library) add_carrier_player(&scene.file, asset->animation_library);
    godot_export_decals(arena, model->project, packed, export);
    return json_text(scene_save(&scene.file, export, str_format(arena, "models/%s.tscn", stem)));
}

void godot_export_model_scenes(Arena *arena, const Model *model, Packed packed, Export *export)
{
    const Asset *asset = packed.asset;
    const float *distances = level_distances(arena, asset);
    json_t *entry = export->entry;
    json_object_set_new(
        entry, "glb_res",
        json_text(godot_res_path(arena, model->project, json_string_value(json_object_get(entry, "glb")))));
    json_object_set_new(entry, "godot_scene",
                        export_scene(arena, model, packed, asset->name, asset->name, distances, export));
    for (int i = 1; i < asset->levels.count; i++)
        json_object_set_new(json_array_get(json_object_get(entry, "lods"), (size_t)i - 1), "distance",
                            json_rounded(distances[i], 2));

    // Vertex colours are in the mesh, so such a variant needs a .glb of its own.
    if (packed.vertex_colors && !model->project->variant_glbs) return;
    EACH_ITEM (variant, asset->variants) {
        const char *stem = str_format(arena, "%s.%s", asset->name, variant->name);
        json_object_set_new(json_object_at(json_object_at(entry, "variants"), variant->name), "godot_scene",
                            export_scene(arena, model, packed_variant(arena, packed, variant), stem,
                                         packed.vertex_colors ? stem : asset->name, distances, export));
    }
}

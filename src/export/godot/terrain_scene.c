#include "export/godot/materials.h"
#include "export/godot/scenery.h"
#include "export/scenery.h"
#include "formats/decimals.h"

static const char *add_ground_material(SceneFile *scene, const Model *model, const AssetTerrain *terrain)
{
    Arena *arena = scene->arena;
    bool is_toon = model->style->look.shader == SHADER_TOON;
    const char *shader = scene_add_resource(scene, "Shader", "shader");
    scene_set_resource(scene, "code", "%s",
                       godot_string(arena, godot_shader_code(arena, is_toon ? "terrain_toon" : "terrain")));

    const char *material = scene_add_resource(scene, "ShaderMaterial", "ground");
    scene_set_resource(scene, "shader", "%s", shader);
    scene_set_resource(scene, "shader_parameter/splat", "%s",
                       scene_external(scene, "Texture2D", model_file_path(arena, model->name, NULL, "splat.png")));
    for (int k = 0; k < terrain->layers.count; k++)
        scene_set_resource(scene, str_format(arena, "shader_parameter/color_%d", k), "%s",
                           godot_color(arena, terrain->layers.items[k].color));
    if (is_toon) godot_set_toon_light(scene, model);
    return material;
}

// Godot's samples are one unit apart and physics scales only evenly, so heights are in units of the spacing too.
static const char *add_height_map(SceneFile *scene, const AssetTerrain *terrain, float spacing)
{
    int step = terrain->collision_step, width = (terrain->columns - 1) / step + 1,
        depth = (terrain->rows - 1) / step + 1;
    const char *shape = scene_add_resource(scene, "HeightMapShape3D", "heights");
    scene_set_resource(scene, "map_width", "%d", width);
    scene_set_resource(scene, "map_depth", "%d", depth);

    enum { USUAL_CHARACTERS = 9 };
    Buffer *text = &scene->resources;
    buffer_reserve(text, (size_t)width * (size_t)depth * USUAL_CHARACTERS);
    float *row = ARENA_RAW(scene->arena, float, width);
    buffer_print(text, "map_data = PackedFloat32Array(");
    for (int j = 0; j < depth; j++) {
        for (int i = 0; i < width; i++)
            row[i] = terrain->heights[terrain_index(terrain, i * step, j * step)] / spacing;
        decimals_append(text, row, width, spacing > 2 ? MOST_DECIMALS : 4);
        buffer_print(text, j + 1 < depth ? "," : ")\n");
    }
    return shape;
}

static void add_collision(SceneFile *scene, const AssetTerrain *terrain)
{
    float spacing = (float)(terrain->collision_step * terrain->cell);
    const char *shape = add_height_map(scene, terrain, spacing);
    scene_add_node_at(scene, "Collision", "StaticBody3D");
    scene_add_node_at(scene, "Collision/Shape", "CollisionShape3D");
    Affine scaled = {.linear = {{vec3(spacing, 0, 0), vec3(0, spacing, 0), vec3(0, 0, spacing)}}};
    scene_set_node(scene, "transform", "%s", godot_transform(scene->arena, scaled));
    scene_set_node(scene, "shape", "%s", shape);
}

void godot_export_terrain(Arena *arena, const Model *model, const Asset *asset, Export *export)
{
    const AssetTerrain *terrain = asset->terrain;
    SceneFile scene = scene_begin(arena, model->project);
    scene_add_node(&scene, (SceneNode){asset->name, .type = "Node3D"});
    scene_set_node(&scene, "script", "%s", scene_add_script(&scene, "script", "data/godot/terrain.gd"));
    scene_set_node(&scene, "material", "%s", add_ground_material(&scene, model, terrain));
    scene_set_node(
        &scene, "lod_ranges", "%s",
        godot_floats(arena, "PackedFloat32Array", terrain->lod_distances.items, terrain->lod_distances.count));
    scene_set_node(&scene, "metadata/kiln_style", "%s", godot_string(arena, model->style->name));
    for (int level = 0; level <= terrain->lod_distances.count; level++) {
        const char *glb = scene_external(&scene, "PackedScene", level_glb_path(arena, asset->name, level));
        scene_add_node(&scene, (SceneNode){str_format(arena, "lod%d", level), ".", .instance = glb});
    }
    if (terrain->collision_step) add_collision(&scene, terrain);

    json_object_set_new(export->entry, "glb_res",
                        json_text(godot_res_path(arena, model->project, level_glb_path(arena, asset->name, 0))));
    json_object_set_new(export->entry, "godot_scene",
                        json_text(scene_save(&scene, export, model_file_path(arena, asset->name, NULL, "tscn"))));
}

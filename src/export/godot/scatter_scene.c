// The instances and the materials are in the scene itself; data/godot/scatter.gd adds the meshes.
#include "export/godot/scenery.h"
#include "export/godot/surfaces.h"
#include "export/scenery.h"
#include "formats/decimals.h"

// For each level that the group uses, an array of its surfaces' materials.
static const char *add_materials(SceneFile *scene, const Compiled *placed, const ScatterGroup *group, int index)
{
    Arena *arena = scene->arena;
    Packed packed = asset_pack(arena, scene->project, placed->asset);
    if (group->variant) packed = packed_variant(arena, packed, asset_find_variant(placed->asset, group->variant));
    SurfaceMaterials materials = {scene, placed->model, packed, str_format(arena, "group%d_", index),
                                  .tinted = group->colors};
    StrList levels = {0};
    for (const AssetLevel *level = packed.asset->levels.items; levels.count <= group->lods.count; level++) {
        StrList references = {0};
        for (int s = 0; s < level->surfaces.count; s++)
            LIST_PUSH(arena, references, godot_surface_material(&materials, &level->surfaces.items[s]));
        LIST_PUSH(arena, levels, str_format(arena, "[%s]", str_join(arena, references, ", ")));
    }
    return str_join(arena, levels, ", ");
}

// `seat` is where the mesh's own origin lies in its model.
static const char *add_multimesh(SceneFile *scene, const char *id, const ScatterGroup *group, ScatterChunk chunk,
                                 Vec3 seat)
{
    enum { TRANSFORM_3D = 1, DECIMALS = 4 };
    const char *multimesh = scene_add_resource(scene, "MultiMesh", id);
    scene_set_resource(scene, "transform_format", "%d", TRANSFORM_3D);
    if (group->colors) scene_set_resource(scene, "use_colors", "true");
    scene_set_resource(scene, "instance_count", "%d", chunk.count);
    Buffer *text = &scene->resources;
    buffer_print(text, "buffer = PackedFloat32Array(");
    for (int i = chunk.first; i < chunk.first + chunk.count; i++) {
        Affine transform = group->transforms[i];
        Vec3 move = affine_apply(transform, seat);
        float rows[4][4] = {[3] = {1, 1, 1, 1}};
        for (int row = 0; row < 3; row++) {
            memcpy(rows[row], &transform.linear.row[row], sizeof(Vec3));
            rows[row][3] = move.axis[row];
        }
        if (group->colors) memcpy(rows[3], &group->colors[i], sizeof(Vec3));
        if (i > chunk.first) buffer_append(text, ",", 1);
        decimals_append(text, (const float *)rows, group->colors ? 16 : 12, DECIMALS);
    }
    buffer_print(text, ")\n");
    return multimesh;
}

static void add_group(SceneFile *scene, const Compiled *placed, const ScatterGroup *group, int index)
{
    Arena *arena = scene->arena;
    StrList sources = {0};
    float *distances = ARENA_RAW(arena, float, group->lods.count);
    for (int k = 0; k < group->lods.count; k++) {
        LIST_PUSH(arena, sources,
                  scene_external(scene, "PackedScene",
                                 scatter_level_path(arena, scene->project, group, group->lods.items[k].number)));
        distances[k] = group->lods.items[k].distance;
    }
    scene_add_node_at(scene, group->node, "Node3D");
    scene_set_node(scene, "metadata/kiln_source", "%s",
                   scene_external(scene, "PackedScene", model_file_path(arena, group->model, group->variant, "tscn")));
    scene_set_node(scene, "metadata/kiln_lod_sources", "[%s]", str_join(arena, sources, ", "));
    scene_set_node(scene, "metadata/kiln_lod_ranges", "%s",
                   godot_floats(arena, "PackedFloat32Array", distances, group->lods.count));
    scene_set_node(scene, "metadata/kiln_visible", "%.4f", group->visible);
    scene_set_node(scene, "metadata/kiln_tinted", "%s", godot_bool(group->colors));
    scene_set_node(scene, "metadata/kiln_materials", "[%s]", add_materials(scene, placed, group, index));

    Vec3 seat = vec3_sub(placed->asset->bones.items[0].pivot, placed->asset->origin);
    EACH_ITEM (chunk, group->chunks) {
        const char *name = str_format(arena, "chunk_%d_%d", chunk->column, chunk->row);
        const char *multimesh = add_multimesh(scene, str_format(arena, "group%d_%s", index, name), group, *chunk, seat);
        scene_add_node(scene, (SceneNode){name, group->node, .type = "MultiMeshInstance3D"});
        scene_set_node(scene, "multimesh", "%s", multimesh);
    }
}

void godot_export_scatter(Arena *arena, const Compiled *compiled, Export *export)
{
    enum { USUAL_CHARACTERS = 120 }; // for one instance
    const AssetScatter *scatter = compiled->asset->scatter;
    SceneFile scene = scene_begin(arena, compiled->model->project);
    buffer_reserve(&scene.resources, (size_t)scatter_instance_count(scatter) * USUAL_CHARACTERS);
    scene_add_node(&scene, (SceneNode){compiled->asset->name, .type = "Node3D"});
    scene_set_node(&scene, "script", "%s", scene_add_script(&scene, "script", "data/godot/scatter.gd"));
    scene_set_node(&scene, "metadata/kiln_scatter", "%s", godot_string(arena, scatter->onto));
    for (int i = 0; i < scatter->groups.count; i++)
        add_group(&scene, compiled_need(compiled, scatter->groups.items[i].model), &scatter->groups.items[i], i);
    const char *path = model_file_path(arena, compiled->asset->name, NULL, "tscn");
    json_object_set_new(export->entry, "godot_scene", json_text(scene_save(&scene, export, path)));
}

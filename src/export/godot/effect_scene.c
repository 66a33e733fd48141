// The scene only names the effect's JSON and its models; data/godot/effect.gd plays them.
#include "export/godot/scene.h"
#include "export/godot/scenery.h"
#include "export/scenery.h"

void godot_export_effect(Arena *arena, const Model *model, const Asset *asset, Export *export)
{
    SceneFile scene = scene_begin(arena, model->project);
    StrList models = {0};
    for (int i = 0; i < asset->effect->emitters.count; i++) {
        const char *path = model_file_path(arena, asset->effect->emitters.items[i].model, NULL, "tscn");
        LIST_PUSH(arena, models, scene_external(&scene, "PackedScene", path));
    }
    scene_add_node(&scene, (SceneNode){str_format(arena, "%s_effect", asset->name), .type = "Node3D"});
    scene_set_node(&scene, "script", "%s", scene_add_script(&scene, "script", "data/godot/effect.gd"));
    scene_set_node(&scene, "effect", "%s",
                   scene_external(&scene, "JSON", model_file_path(arena, asset->name, NULL, "effect.json")));
    scene_set_node(&scene, "models", "Array[PackedScene]([%s])", str_join(arena, models, ", "));

    const char *ending = asset_find_variant(asset, "effect") ? "effect.player.tscn" : "effect.tscn";
    json_object_set_new(export->entry, "effect_scene",
                        json_text(scene_save(&scene, export, model_file_path(arena, asset->name, NULL, ending))));
}

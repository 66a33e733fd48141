#include "export/godot/post.h"

#include "export/godot/materials.h"
#include "export/godot/sidecar.h"
#include "render/post.h"

static const char *add_pass(SceneFile *scene, const Post *post, const char *name, const char *tile)
{
    Arena *arena = scene->arena;
    float colors[3 * MOST_POST_COLORS];
    for (int i = 0; i < COUNT_OF(colors); i++)
        colors[i] = (float)color_channel(post->colors[i / 3], i % 3) / 255;
    const char *shader = scene_add_resource(scene, "Shader", name);
    scene_set_resource(scene, "code", "%s", godot_string(arena, godot_shader_code(arena, name)));
    const char *material = scene_add_resource(scene, "ShaderMaterial", str_format(arena, "%s_material", name));
    scene_set_resource(scene, "shader", "%s", shader);
    scene_set_resource(scene, "shader_parameter/tile", "%s", scene_external(scene, "Texture2D", tile));
    scene_set_resource(scene, "shader_parameter/colors", "%s",
                       godot_floats(arena, "PackedVector3Array", colors, COUNT_OF(colors)));
    scene_set_resource(scene, "shader_parameter/color_count", "%d", post->color_count);
    scene_set_resource(scene, "shader_parameter/lines", "%d.0", post->lines);
    scene_set_resource(scene, "shader_parameter/pixel_aspect", "%#g", post->pixel_aspect);
    scene_set_resource(scene, "shader_parameter/dither_strength", "%#g", post->dither_strength);
    return material;
}

static void add_world_dither(SceneFile *scene, const Post *post, const char *tile)
{
    enum { BEFORE_ALL_CLEAR_SURFACES = -128, LARGEST_CULL_MARGIN = 16384 };
    const char *material = add_pass(scene, post, "post_world", tile);
    scene_set_resource(scene, "render_priority", "%d", BEFORE_ALL_CLEAR_SURFACES);
    const char *quad = scene_add_resource(scene, "QuadMesh", "screen_quad");
    scene_set_resource(scene, "size", "Vector2(2, 2)");
    scene_set_resource(scene, "material", "%s", material);
    scene_add_node_at(scene, "Retro/World", "MeshInstance3D");
    scene_set_node(scene, "mesh", "%s", quad);
    scene_set_node(scene, "cast_shadow", "0");
    scene_set_node(scene, "extra_cull_margin", "%d.0", LARGEST_CULL_MARGIN);
}

void godot_add_post(SceneFile *scene, const Style *style, Export *export)
{
    enum { LAYER = 100, MOUSE_IGNORED = 2 };
    Arena *arena = scene->arena;
    Post post = style->look.post;
    const char *tile = str_format(arena, "looks/%s.dither.png", style->name);
    export_texture(arena, scene->project, export, (OutputFile){tile, png_encode(arena, post_tile(arena, &post))},
                   false);

    scene_add_node_at(scene, "Retro", "CanvasLayer");
    scene_set_node(scene, "layer", "%d", LAYER);
    if (post.dither_space == DITHER_ON_WORLD) {
        add_world_dither(scene, &post, tile);
        post.dither_strength = 0;
    }
    const char *material = add_pass(scene, &post, post.kind == POST_PAINT ? "post_paint" : "post_retro", tile);
    scene_add_node_at(scene, "Retro/Screen", "ColorRect");
    scene_set_node(scene, "material", "%s", material);
    scene_set_node(scene, "anchor_right", "1.0");
    scene_set_node(scene, "anchor_bottom", "1.0");
    scene_set_node(scene, "mouse_filter", "%d", MOUSE_IGNORED);
    if (post.dither_space == DITHER_ON_VIEW)
        scene_set_node(scene, "script", "%s", scene_add_script(scene, "post_view", "data/godot/post_view.gd"));
}

#include "export/godot/looks.h"

#include "export/godot/post.h"

static const char *add_sky(SceneFile *scene, const Look *look)
{
    Arena *arena = scene->arena;
    const char *material = scene_add_resource(scene, "ProceduralSkyMaterial", "sky_material");
    scene_set_resource(scene, "sky_top_color", "%s", godot_color(arena, look->sky_top));
    scene_set_resource(scene, "sky_horizon_color", "%s", godot_color(arena, look->sky_horizon));
    scene_set_resource(scene, "ground_horizon_color", "%s", godot_color(arena, look->sky_horizon));
    scene_set_resource(scene, "ground_bottom_color", "%s", godot_color(arena, look->ground));
    if (look->ambient > 1) scene_set_resource(scene, "energy_multiplier", "%g", look->ambient);
    const char *sky = scene_add_resource(scene, "Sky", "sky");
    scene_set_resource(scene, "sky_material", "%s", material);
    return sky;
}

static const char *add_environment(SceneFile *scene, const Look *look)
{
    enum { BACKGROUND_SKY = 2, AMBIENT_FROM_SKY = 3 };
    static const int TONEMAP_MODES[] = {
        [TONEMAP_LINEAR] = 0, [TONEMAP_FILMIC] = 2, [TONEMAP_ACES] = 3, [TONEMAP_AGX] = 4};
    const char *sky = add_sky(scene, look), *environment = scene_add_resource(scene, "Environment", "environment");
    scene_set_resource(scene, "background_mode", "%d", BACKGROUND_SKY);
    scene_set_resource(scene, "sky", "%s", sky);
    scene_set_resource(scene, "ambient_light_source", "%d", AMBIENT_FROM_SKY);
    // Godot ignores ambient_light_energy for light from the sky. It can mix that with black, or brighten the whole sky.
    scene_set_resource(scene, "ambient_light_sky_contribution", "%g", min_float(look->ambient, 1));
    scene_set_resource(scene, "tonemap_mode", "%d", TONEMAP_MODES[look->tonemapper]);
    scene_set_resource(scene, "tonemap_exposure", "%g", look->exposure);
    scene_set_resource(scene, "ssao_enabled", "%s", godot_bool(look->ssao));
    scene_set_resource(scene, "glow_enabled", "%s", godot_bool(look->glow));
    scene_set_resource(scene, "adjustment_enabled", "true");
    scene_set_resource(scene, "adjustment_contrast", "%g", look->contrast);
    scene_set_resource(scene, "adjustment_saturation", "%g", look->saturation);
    if (look->fog > 0) {
        scene_set_resource(scene, "fog_enabled", "true");
        scene_set_resource(scene, "fog_light_color", "%s", godot_color(scene->arena, look->fog_color));
        scene_set_resource(scene, "fog_density", "%g", look->fog);
    }
    return environment;
}

static void add_light(SceneFile *scene, const char *name, Vec3 angles, Color color, float energy)
{
    Affine place = {mat3_euler(angles), vec3(0, 10, 0)};
    scene_add_node_at(scene, name, "DirectionalLight3D");
    scene_set_node(scene, "transform", "%s", godot_transform(scene->arena, place));
    scene_set_node(scene, "light_color", "%s", godot_color(scene->arena, color));
    scene_set_node(scene, "light_energy", "%g", energy);
}

static void add_fill(SceneFile *scene, const Look *look)
{
    enum { NOT_IN_THE_SKY = 1 };
    add_light(scene, "Fill", vec3(look->fill_pitch, look->fill_yaw, 0), look->fill_color, look->fill_energy);
    scene_set_node(scene, "light_specular", "0.0");
    scene_set_node(scene, "sky_mode", "%d", NOT_IN_THE_SKY);
}

static void add_sun(SceneFile *scene, const Look *look)
{
    add_light(scene, "Sun", vec3(look->sun_pitch, look->sun_yaw, 0), look->sun_color, look->sun_energy);
    scene_set_node(scene, "shadow_enabled", "%s", godot_bool(look->shadows));
    if (look->shadows && !look->compat_shadows)
        scene_set_node(scene, "script", "%s", scene_add_script(scene, "sun", "data/godot/sun.gd"));
}

const char *godot_export_look(Arena *arena, const Project *project, const Style *style, Export *export)
{
    SceneFile scene = scene_begin(arena, project);
    scene_add_node(&scene, (SceneNode){str_format(arena, "look_%s", style->name), .type = "Node3D"});
    scene_set_node(&scene, "metadata/kiln_style", "%s", godot_string(arena, style->name));
    scene_add_node_at(&scene, "WorldEnvironment", "WorldEnvironment");
    scene_set_node(&scene, "environment", "%s", add_environment(&scene, &style->look));
    add_sun(&scene, &style->look);
    if (style->look.fill_energy > 0) add_fill(&scene, &style->look);
    if (style->look.post.kind != POST_NONE) godot_add_post(&scene, style, export);
    return scene_save(&scene, export, str_format(arena, "looks/%s.tscn", style->name));
}

#include "export/godot/materials.h"

#include <assert.h>

#include "base/embedded.h"

enum { CULL_DISABLED = 2, ALPHA_BLEND = 1, ALPHA_SCISSOR = 2 };

static const float RIM_TINT = 0.6f, DARKENED_OUTLINE = 0.15f;

static const char *expand_includes(Arena *arena, const char *file)
{
    static const char DIRECTIVE[] = "#include \"";
    const char *rest = embedded_text(str_format(arena, "data/godot/shaders/%s", file));
    assert(rest);
    Buffer code = {.arena = arena};
    for (const char *at; (at = strstr(rest, DIRECTIVE));) {
        const char *name = at + strlen(DIRECTIVE);
        size_t length = strcspn(name, "\"");
        buffer_print(&code, "%.*s%s", (int)(at - rest), rest, expand_includes(arena, str_slice(arena, name, length)));
        rest = name + length + 1;
    }
    buffer_print(&code, "%s", rest);
    return buffer_text(&code);
}

const char *godot_shader_code(Arena *arena, const char *name)
{
    return expand_includes(arena, str_format(arena, "%s.gdshader", name));
}

// Resources rather than .gdshader files, beside which Godot would put files with random uids.
static const char *shader_path(Arena *arena, const char *name)
{
    return str_format(arena, "shared/%s.shader.tres", name);
}

static const char *surface_shader(const Look *look)
{
    return look->shader == SHADER_TOON ? "toon" : "standard";
}

static void export_shader(Arena *arena, const Project *project, const char *name, Export *export)
{
    const char *path = shader_path(arena, name);
    if (export_find_file(export, path)) return;
    SceneFile file = scene_begin(arena, project);
    scene_add_main_resource(&file);
    scene_set_resource(&file, "code", "%s", godot_string(arena, godot_shader_code(arena, name)));
    scene_save_resource(&file, export, path, "Shader");
}

void godot_export_shaders(Arena *arena, const Project *project, const Style *style, Export *export)
{
    export_shader(arena, project, surface_shader(&style->look), export);
    if (style->look.outline > 0) export_shader(arena, project, "outline", export);
    if (style->look.rim_light > 0) export_shader(arena, project, "rim_light", export);
}

static const char *add_shader_material(SceneFile *scene, const char *id, const char *shader)
{
    const char *reference = scene_add_resource(scene, "ShaderMaterial", id);
    scene_set_resource(scene, "shader", "%s", scene_external(scene, "Shader", shader_path(scene->arena, shader)));
    return reference;
}

// Culling and blending are fixed in a shader's code, so such a material carries a shader of its own.
static const char *add_own_shader_material(SceneFile *scene, const char *id, const char *shader,
                                           const GodotMaterial *material)
{
    Arena *arena = scene->arena;
    const char *code = str_replace(arena, godot_shader_code(arena, shader), "shader_type spatial;",
                                   str_format(arena, "shader_type spatial;%s%s%s",
                                              material->two_sided ? "\nrender_mode cull_disabled;" : "",
                                              material->transparency > 0 ? "\n#define CLEAR" : "",
                                              material->is_cut_out ? "\n#define CUT_OUT" : ""));
    const char *own = scene_add_resource(scene, "Shader", str_format(arena, "%s_shader", id));
    scene_set_resource(scene, "code", "%s", godot_string(arena, code));
    const char *reference = scene_add_resource(scene, "ShaderMaterial", id);
    scene_set_resource(scene, "shader", "%s", own);
    return reference;
}

// A value of NULL leaves the uniform at its default.
static void set_uniform(SceneFile *scene, const char *name, const char *value)
{
    if (value) scene_set_resource(scene, str_format(scene->arena, "shader_parameter/%s", name), "%s", value);
}

static void set_number_uniform(SceneFile *scene, const char *name, float value)
{
    set_uniform(scene, name, str_format(scene->arena, "%#g", value)); // with a point, or Godot reads an integer
}

static void set_paint(SceneFile *scene, const GodotMaterial *material)
{
    static const char *const SAMPLERS[2][2] = {{"albedo_texture", "smooth_texture"}, {"tile", "smooth_tile"}};
    set_uniform(scene, "albedo", godot_color(scene->arena, material->albedo));
    set_uniform(scene, SAMPLERS[material->repeats][material->smooth_albedo], material->albedo_texture);
    set_uniform(scene, "vertex_color_use_as_albedo", godot_bool(material->vertex_colors));
}

void godot_set_toon_light(SceneFile *scene, const Model *model)
{
    const Look *look = &model->style->look;
    set_uniform(scene, "bands", str_format(scene->arena, "%d", look->toon_bands));
    set_number_uniform(scene, "softness", look->toon_softness);
    set_number_uniform(scene, "highlight", look->toon_specular);
    set_uniform(scene, "banded_shadows", godot_bool(look->toon_shadows == TOON_SHADOWS_BAND));
    if (model->toon_shadow.name)
        set_uniform(scene, "shadow_color", godot_vec3(scene->arena, color_linear(model->toon_shadow.value)));
}

static void set_detail(SceneFile *scene, const GodotMaterial *material)
{
    if (material->transparency > 0) set_number_uniform(scene, "alpha", 1 - material->transparency);
    if (material->grain > 0) {
        set_number_uniform(scene, "grain", material->grain);
        set_number_uniform(scene, "grain_size", material->grain_size);
    }
    Vec2 tile = material->triplanar_size;
    if (tile.x == 0) return;
    set_uniform(scene, "triplanar_centre", godot_vec3(scene->arena, material->triplanar_centre));
    set_uniform(scene, "triplanar_size", godot_floats(scene->arena, "Vector2", (float[]){tile.x, tile.y}, 2));
}

static const char *add_shaded(SceneFile *scene, const Model *model, const char *id, const GodotMaterial *material)
{
    const char *shader = surface_shader(&model->style->look);
    const char *reference = material->two_sided || material->is_cut_out || material->transparency > 0
                                ? add_own_shader_material(scene, id, shader, material)
                                : add_shader_material(scene, id, shader);
    set_paint(scene, material);
    set_detail(scene, material);
    set_number_uniform(scene, "roughness", material->roughness);
    set_uniform(scene, "material_texture", material->material_texture);
    set_uniform(scene, "normal_texture", material->normal_texture);
    if (material->normal_texture) set_uniform(scene, "normal_enabled", "true");
    if (material->emission_energy > 0) {
        set_uniform(scene, "emission", godot_color(scene->arena, material->emission));
        set_number_uniform(scene, "emission_energy", material->emission_energy);
        set_uniform(scene, "emission_texture", material->emission_texture);
    }
    if (model->style->look.shader == SHADER_TOON) {
        godot_set_toon_light(scene, model);
        return reference;
    }
    set_number_uniform(scene, "metallic", material->metallic);
    set_number_uniform(scene, "rim", material->rim);
    set_uniform(scene, "rim_texture", material->rim_texture);
    return reference;
}

static void set_standard_textures(SceneFile *scene, const GodotMaterial *material)
{
    enum { FILTER_NEAREST = 0, FILTER_LINEAR_WITH_MIPMAPS = 3, CHANNEL_GREEN = 1, CHANNEL_BLUE = 2 };
    scene_set_resource(scene, "albedo_texture", "%s", material->albedo_texture);
    scene_set_resource(scene, "texture_filter", "%d",
                       material->smooth_albedo ? FILTER_LINEAR_WITH_MIPMAPS : FILTER_NEAREST);
    scene_set_resource(scene, "texture_repeat", "%s", godot_bool(material->repeats));
    if (!material->material_texture) return;
    scene_set_resource(scene, "roughness_texture", "%s", material->material_texture);
    scene_set_resource(scene, "roughness_texture_channel", "%d", CHANNEL_GREEN);
    scene_set_resource(scene, "metallic_texture", "%s", material->material_texture);
    scene_set_resource(scene, "metallic_texture_channel", "%d", CHANNEL_BLUE);
}

static const char *add_standard(SceneFile *scene, const char *id, const GodotMaterial *material)
{
    const char *reference = scene_add_resource(scene, "StandardMaterial3D", id);
    float albedo[4] = {[3] = 1 - material->transparency};
    for (int c = 0; c < 3; c++)
        albedo[c] = (float)color_channel(material->albedo, c) / 255;
    scene_set_resource(scene, "albedo_color", "%s", godot_floats(scene->arena, "Color", albedo, 4));
    if (material->is_cut_out || material->transparency > 0)
        scene_set_resource(scene, "transparency", "%d", material->is_cut_out ? ALPHA_SCISSOR : ALPHA_BLEND);
    scene_set_resource(scene, "roughness", "%g", material->roughness);
    scene_set_resource(scene, "metallic", "%g", material->metallic);
    if (material->two_sided) scene_set_resource(scene, "cull_mode", "%d", CULL_DISABLED);
    if (material->albedo_texture) set_standard_textures(scene, material);
    if (material->emission_energy > 0) {
        // Godot adds the emission texture to the colour.
        Color added = material->emission_texture ? 0 : material->emission;
        scene_set_resource(scene, "emission_enabled", "true");
        scene_set_resource(scene, "emission", "%s", godot_color(scene->arena, added));
        scene_set_resource(scene, "emission_energy_multiplier", "%g", material->emission_energy);
        if (material->emission_texture) scene_set_resource(scene, "emission_texture", "%s", material->emission_texture);
    }
    if (material->normal_texture) {
        scene_set_resource(scene, "normal_enabled", "true");
        scene_set_resource(scene, "normal_texture", "%s", material->normal_texture);
    }
    if (material->rim > 0) {
        scene_set_resource(scene, "rim_enabled", "true");
        scene_set_resource(scene, "rim", "%g", material->rim);
        scene_set_resource(scene, "rim_tint", "%g", RIM_TINT);
        if (material->rim_texture) scene_set_resource(scene, "rim_texture", "%s", material->rim_texture);
    }
    return reference;
}

static const char *add_rim_light(SceneFile *scene, const Look *look, const char *id)
{
    const char *reference = add_shader_material(scene, str_format(scene->arena, "%s_rim_light", id), "rim_light");
    set_uniform(scene, "color", godot_color(scene->arena, look->rim_light_color));
    set_number_uniform(scene, "strength", look->rim_light);
    set_number_uniform(scene, "power", look->rim_light_power);
    return reference;
}

static const char *add_outline(SceneFile *scene, const Look *look, const char *id, const GodotMaterial *material)
{
    const char *reference = add_shader_material(scene, str_format(scene->arena, "%s_outline", id), "outline");
    bool darken = look->outline_color.darken;
    set_paint(scene, darken ? material : &(GodotMaterial){.albedo = look->outline_color.value});
    set_number_uniform(scene, "brightness", darken ? DARKENED_OUTLINE : 1);
    set_number_uniform(scene, "width", look->outline);
    set_uniform(scene, "along_tangents", godot_bool(!material->normal_texture));
    set_uniform(scene, "width_in_pixels", godot_bool(look->outline_space == OUTLINE_PIXELS));
    return reference;
}

// Puts `next` after the material that was added last, and gives that material.
static const char *chain(SceneFile *scene, const char *last, const char *next)
{
    if (next) scene_set_resource(scene, "next_pass", "%s", next);
    return last;
}

const char *godot_add_material(SceneFile *scene, const Model *model, const char *id, GodotMaterial material)
{
    const Look *look = &model->style->look;
    const char *passes = look->rim_light > 0 && !material.is_cut_out ? add_rim_light(scene, look, id) : NULL;
    if (look->outline > 0 && material.transparency == 0 && !material.is_cut_out)
        passes = chain(scene, add_outline(scene, look, id, &material), passes);
    bool needs_shader =
        look->shader == SHADER_TOON || material.vertex_colors || material.grain > 0 || material.triplanar_size.x > 0;
    const char *surface = needs_shader ? add_shaded(scene, model, id, &material) : add_standard(scene, id, &material);
    scene_set_resource(scene, "resource_name", "%s", godot_string(scene->arena, material.name));
    return chain(scene, surface, passes);
}

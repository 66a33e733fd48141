// A style's materials and shaders in Godot. The shaders are files under data/godot/shaders.
#pragma once

#include "export/godot/scene.h"

// What a surface is made of. Textures are references, or NULL.
typedef struct GodotMaterial {
    const char *name;
    Color albedo, emission;
    float roughness, metallic, emission_energy, rim;
    const char *albedo_texture, *material_texture, *emission_texture, *rim_texture, *normal_texture;
    bool smooth_albedo; // its texture is filtered, and has mipmaps
    bool repeats;       // and is a tile
    Vec3 triplanar_centre;
    Vec2 triplanar_size; // zero unless it is laid from three sides
    float transparency, grain, grain_size;
    bool two_sided, is_cut_out;
    bool vertex_colors; // multiply the albedo; so do a MultiMesh's instance colours
} GodotMaterial;

// Adds the material as the model's style draws it, with its outline and rim light, and gives its reference.
const char *godot_add_material(SceneFile *scene, const Model *model, const char *id, GodotMaterial material);

// Sets the uniforms of toon_light.gdshaderinc on the ShaderMaterial that was added last.
void godot_set_toon_light(SceneFile *scene, const Model *model);

// The text of "<name>.gdshader", with the files that it includes in place.
const char *godot_shader_code(Arena *arena, const char *name);

// Adds the shaders that the style's materials refer to, unless the export has them.
void godot_export_shaders(Arena *arena, const Project *project, const Style *style, Export *export);

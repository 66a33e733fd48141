#include "export/godot/surfaces.h"

#include "export/glb.h"
#include "export/godot/materials.h"
#include "export/godot/sidecar.h"
#include "export/maps.h"

static GlbOptions options_of(Packed packed)
{
    return (GlbOptions){.variant = packed.variant, .atlas = packed.atlas};
}

static const char *decal_path(Arena *arena, Packed packed, int material)
{
    return str_format(arena, "models/%s.%s.png", packed.asset->name,
                      glb_decal_name(arena, packed.asset, packed.variant, material));
}

void godot_export_decals(Arena *arena, const Project *project, Packed packed, Export *export)
{
    for (int m = 0; m < packed.asset->materials.count; m++) {
        int decal = packed.asset->materials.items[m].decal;
        if (decal == NO_IMAGE || export_find_file(export, decal_path(arena, packed, m))) continue;
        OutputFile png = {decal_path(arena, packed, m), glb_decal_png(arena, packed.asset, packed.variant, m)};
        export_texture(arena, project, export, png, !image_is_pixel_art(packed.asset->images.items[decal]));
    }
}

static const char *texture(SceneFile *scene, const char *path)
{
    return path ? scene_external(scene, "Texture2D", path) : NULL;
}

static void use_atlas(SceneFile *scene, Packed packed, GodotMaterial *material)
{
    AtlasFiles files = atlas_files(scene->arena, packed.atlas, packed.asset, packed.variant);
    material->albedo = material->emission = 0xffffff;
    material->albedo_texture = texture(scene, files.palette);
    material->material_texture = texture(scene, files.material);
    material->emission_texture = texture(scene, files.glow);
    material->emission_energy = packed.atlas->most_emission;
    material->rim_texture = texture(scene, files.rim);
    material->rim = files.rim ? 1 : 0;
}

static GodotMaterial describe(SceneFile *scene, Packed packed, int index)
{
    const AssetMaterial *source = &packed.asset->materials.items[index];
    Color color = asset_variant_color(packed.variant, source->color);
    GodotMaterial material = {glb_material_name(scene->arena, packed.asset, options_of(packed), index),
                              .albedo = color,
                              .emission = color,
                              .roughness = source->roughness,
                              .metallic = source->metallic,
                              .emission_energy = material_glow(source, color),
                              .repeats = source->repeats,
                              .triplanar_centre = source->triplanar_centre,
                              .triplanar_size = source->triplanar_size,
                              .transparency = source->transparency,
                              .grain = source->grain,
                              .grain_size = source->grain_size,
                              .rim = source->rim,
                              .is_cut_out = source->is_cut_out,
                              .two_sided = source->two_sided};
    if (packed.atlas && index == packed.atlas->material) use_atlas(scene, packed, &material);
    if (source->decal != NO_IMAGE) {
        material.albedo = 0xffffff;
        material.albedo_texture = texture(scene, decal_path(scene->arena, packed, index));
        material.smooth_albedo = !image_is_pixel_art(packed.asset->images.items[source->decal]);
    }
    return material;
}

// Each level has maps of its own, and so needs materials of its own.
static int mapped_level(const Asset *asset, const AssetSurface *surface)
{
    for (int level = 0; surface->tangents && level < asset->levels.count; level++)
        for (int i = 0; i < asset->levels.items[level].surfaces.count; i++)
            if (asset->levels.items[level].surfaces.items[i].tangents == surface->tangents) return level;
    return 0;
}

static void use_maps(SceneFile *scene, Packed packed, int level, GodotMaterial *material)
{
    material->normal_texture = texture(scene, normal_map_path(scene->arena, packed.asset, level));
    material->albedo_texture = texture(scene, color_map_path(scene->arena, packed.asset, level, packed.variant));
    material->smooth_albedo = true;
    if (material->albedo_texture) material->albedo = 0xffffff;
}

const char *godot_surface_material(SurfaceMaterials *materials, const AssetSurface *surface)
{
    Arena *arena = materials->scene->arena;
    const Asset *asset = materials->packed.asset;
    if (!materials->references)
        materials->references = ARENA_ARRAY(arena, const char *, 2 * asset->materials.count * asset->levels.count);
    bool has_colors = materials->tinted || surface->colors;
    int level = mapped_level(asset, surface), number = level * asset->materials.count + surface->material;
    const char **reference = &materials->references[2 * number + has_colors];
    if (*reference) return *reference;
    GodotMaterial material = describe(materials->scene, materials->packed, surface->material);
    material.vertex_colors = has_colors;
    if (surface->tangents) use_maps(materials->scene, materials->packed, level, &material);
    float reflectance = material_reflectance(&asset->materials.items[surface->material]);
    material.albedo = color_from_linear(vec3_scale(color_linear(material.albedo), reflectance));
    if (surface->bone != SURFACE_SKINNED && !asset_instance_at(asset, surface->bone)) // measured from its pivot
        material.triplanar_centre = vec3_sub(material.triplanar_centre, asset->bones.items[surface->bone].pivot);
    const char *id = str_format(arena, "%smaterial%d%s", materials->id_prefix ? materials->id_prefix : "", number,
                                has_colors ? "_colored" : "");
    *reference = godot_add_material(materials->scene, materials->model, id, material);
    return *reference;
}

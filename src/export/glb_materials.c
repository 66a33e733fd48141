#include "base/files.h"
#include "export/glb_parts.h"
#include "export/maps.h"

static Image lay_over_color(Arena *arena, Image decal, Color color)
{
    Image flat = image_create(arena, decal.width, decal.height, 3);
    for (size_t i = 0; i < (size_t)decal.width * (size_t)decal.height; i++) {
        const uint8_t *pixel = &decal.pixels[4 * i];
        for (int c = 0; c < 3; c++)
            flat.pixels[3 * i + c] =
                (uint8_t)((pixel[c] * pixel[3] + color_channel(color, c) * (255 - pixel[3]) + 127) / 255);
    }
    return flat;
}

static int decal_number(const Asset *asset, int material)
{
    int number = 0;
    for (int m = 0; m < material; m++)
        number += asset->materials.items[m].decal != NO_IMAGE;
    return number;
}

static const char *image_kind(const AssetMaterial *material)
{
    return material->repeats ? "texture" : "decal";
}

const char *glb_decal_name(Arena *arena, const Asset *asset, const AssetVariant *variant, int material)
{
    const AssetMaterial *source = &asset->materials.items[material];
    const char *name = str_format(arena, "%s%d_%06x", image_kind(source), decal_number(asset, material),
                                  asset_variant_color(variant, source->color));
    return variant && source->is_recolored ? str_format(arena, "%s_%s", name, variant->name) : name;
}

Bytes glb_decal_png(Arena *arena, const Asset *asset, const AssetVariant *variant, int material)
{
    const AssetMaterial *source = &asset->materials.items[material];
    Color color = asset_variant_color(variant, source->color);
    Image image = material_image(arena, asset, source, variant);
    return png_encode(arena, source->is_cut_out ? image : lay_over_color(arena, image, color));
}

static bool is_atlas(GlbOptions options, int material)
{
    return options.atlas && options.atlas->material == material;
}

const char *glb_material_name(Arena *arena, const Asset *asset, GlbOptions options, int material)
{
    if (is_atlas(options, material)) return "atlas";
    const AssetMaterial *source = &asset->materials.items[material];
    const char *decal =
        source->decal == NO_IMAGE ? "" : str_format(arena, "_%s%d", image_kind(source), decal_number(asset, material));
    return str_format(arena, "%s_%s%s#%06x", source->preset, source->color_name, decal,
                      asset_variant_color(options.variant, source->color));
}

// Takes the reference to `image`, and gives what a material holds to use it.
static json_t *add_texture(GltfWriter *writer, json_t *image, bool crisp, bool repeats)
{
    int wrap = repeats ? GLTF_REPEAT : GLTF_CLAMP;
    int sampler = gltf_add(writer, "samplers",
                           json_pack("{sisisisi}", "magFilter", crisp ? GLTF_NEAREST : GLTF_LINEAR, "minFilter",
                                     crisp ? GLTF_NEAREST : GLTF_LINEAR_MIPMAP_LINEAR, "wrapS", wrap, "wrapT", wrap));
    json_t *texture = json_pack("{sisi}", "source", gltf_add(writer, "images", image), "sampler", sampler);
    return json_pack("{si}", "index", gltf_add(writer, "textures", texture));
}

static json_t *add_decal_texture(GlbWork *work, int material)
{
    const Asset *asset = work->asset;
    const AssetVariant *variant = work->options.variant;
    int view = gltf_add_view(&work->writer, glb_decal_png(work->arena, asset, variant, material), GLTF_NO_TARGET);
    json_t *image = json_pack("{sssssi}", "name", glb_decal_name(work->arena, asset, variant, material), "mimeType",
                              "image/png", "bufferView", view);
    const AssetMaterial *source = &asset->materials.items[material];
    return add_texture(&work->writer, image, image_is_pixel_art(asset->images.items[source->decal]), source->repeats);
}

static json_t *add_atlas_texture(GlbWork *work, const char *name, const char *path)
{
    return add_texture(&work->writer, json_pack("{ssss}", "name", name, "uri", path_name(path)), true, false);
}

static void add_emission(GlbWork *work, json_t *material, Color color, float strength)
{
    static const char *const EXTENSION = "KHR_materials_emissive_strength";
    Vec3 linear = color_linear(color);
    json_object_set_new(material, "emissiveFactor", json_floats(linear.axis, 3));
    if (strength == 1 || color == 0) return;
    gltf_use_extension(&work->writer, EXTENSION);
    json_object_set_new(json_object_at(material, "extensions"), EXTENSION,
                        json_pack("{so}", "emissiveStrength", json_rounded(strength, 6)));
}

static void add_atlas_textures(GlbWork *work, json_t *material, json_t *pbr)
{
    const Atlas *atlas = work->options.atlas;
    AtlasFiles files = atlas_files(work->arena, atlas, work->asset, work->options.variant);
    json_object_set_new(pbr, "baseColorTexture", add_atlas_texture(work, "palette", files.palette));
    json_object_set_new(pbr, "metallicRoughnessTexture", add_atlas_texture(work, "material", files.material));
    if (!files.glow) return;
    json_object_set_new(material, "emissiveTexture", add_atlas_texture(work, "glow", files.glow));
    add_emission(work, material, 0xffffff, atlas->most_emission);
}

static json_t *map_texture(GlbWork *work, json_t **known, const char *name, const char *path)
{
    if (*known) return json_incref(*known);
    return *known = add_texture(&work->writer, json_pack("{ssss}", "name", name, "uri", path_name(path)), false, false);
}

static void add_maps(GlbWork *work, json_t *material, json_t *pbr)
{
    GlbOptions options = work->options;
    json_object_set_new(
        material, "normalTexture",
        map_texture(work, &work->normal_map, "normal", normal_map_path(work->arena, work->asset, options.level)));
    const char *colors = color_map_path(work->arena, work->asset, options.level, options.variant);
    if (!colors) return;
    json_object_set_new(pbr, "baseColorTexture", map_texture(work, &work->color_map, "color", colors));
}

static json_t *external_texture(GlbWork *work, const char *stem, const char *kind)
{
    const char *uri = str_format(work->arena, "../../textures/%s_%s.ktx2", stem, kind);
    json_t *images = json_array_at(work->writer.document, "images");
    for (size_t i = 0; i < json_array_size(images); i++) // each image has the texture of the same number
        if (str_equal(json_string_value(json_object_get(json_array_get(images, i), "uri")), uri))
            return json_pack("{si}", "index", (int)i);
    return add_texture(&work->writer, json_pack("{ss}", "uri", uri), false, false);
}

static json_t *external_material(GlbWork *work, int index)
{
    const AssetMaterial *source = &work->asset->materials.items[index];
    const char *stem = work->options.external_textures[index];
    json_t *pbr = json_pack("{so}", "baseColorTexture", external_texture(work, stem, "diffuse"));
    json_t *orm = external_texture(work, stem, "orm");
    json_object_set(pbr, "metallicRoughnessTexture", orm);
    json_t *material = json_pack("{sssoso}", "name", str_format(work->arena, "%s_paint%d", stem, index),
                                 "pbrMetallicRoughness", pbr, "occlusionTexture", orm);
    if (source->emission > 0) add_emission(work, material, source->color, 1);
    if (source->transparency > 0) {
        json_object_set_new(pbr, "baseColorFactor", json_floats((float[]){1, 1, 1, 1 - source->transparency}, 4));
        json_object_set_new(material, "alphaMode", json_text("BLEND"));
    }
    return material;
}

int glb_material(GlbWork *work, const AssetSurface *surface)
{
    int index = surface->material;
    if (!work->materials[index] && work->options.external_textures)
        work->materials[index] = gltf_add(&work->writer, "materials", external_material(work, index)) + 1;
    if (work->materials[index]) return work->materials[index] - 1;
    const AssetMaterial *source = &work->asset->materials.items[index];
    Color color = asset_variant_color(work->options.variant, source->color);
    bool has_color_map = surface->tangents && work->asset->levels.items[work->options.level].maps.colors.count;
    bool has_image = source->decal != NO_IMAGE || is_atlas(work->options, index) || has_color_map;
    Vec3 base = vec3_scale(has_image ? vec3_all(1) : color_linear(color), material_reflectance(source));
    json_t *pbr = json_pack(
        "{sososo}", "baseColorFactor", json_floats((float[]){base.x, base.y, base.z, 1 - source->transparency}, 4),
        "metallicFactor", json_rounded(source->metallic, 6), "roughnessFactor", json_rounded(source->roughness, 6));
    if (source->decal != NO_IMAGE) json_object_set_new(pbr, "baseColorTexture", add_decal_texture(work, index));
    const char *name = glb_material_name(work->arena, work->asset, work->options, index);
    json_t *material = json_pack("{soso}", "name", json_text(name), "pbrMetallicRoughness", pbr);
    if (surface->tangents) add_maps(work, material, pbr);
    if (is_atlas(work->options, index)) add_atlas_textures(work, material, pbr);
    if (source->two_sided) json_object_set_new(material, "doubleSided", json_true());
    if (source->emission > 0) add_emission(work, material, color, material_glow(source, color));
    if (source->is_cut_out || source->transparency > 0)
        json_object_set_new(material, "alphaMode", json_text(source->transparency > 0 ? "BLEND" : "MASK"));
    work->materials[index] = gltf_add(&work->writer, "materials", material) + 1;
    return work->materials[index] - 1;
}

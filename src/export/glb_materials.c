#include "export/glb_parts.h"

enum { LARGEST_PIXEL_ART = 256 };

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

static int add_decal_texture(GlbWork *work, Image decal, Color color)
{
    GltfWriter *writer = &work->writer;
    int view =
        gltf_add_view(writer, png_encode(work->arena, lay_over_color(work->arena, decal, color)), GLTF_NO_TARGET);
    const char *name = str_format(work->arena, "decal%d_%06x", work->decal_count, color);
    int image =
        gltf_add(writer, "images", json_pack("{sssssi}", "name", name, "mimeType", "image/png", "bufferView", view));
    bool crisp = max_int(decal.width, decal.height) <= LARGEST_PIXEL_ART;
    int sampler =
        gltf_add(writer, "samplers",
                 json_pack("{sisisisi}", "magFilter", crisp ? GLTF_NEAREST : GLTF_LINEAR, "minFilter",
                           crisp ? GLTF_NEAREST : GLTF_LINEAR_MIPMAP_LINEAR, "wrapS", GLTF_CLAMP, "wrapT", GLTF_CLAMP));
    return gltf_add(writer, "textures", json_pack("{sisi}", "source", image, "sampler", sampler));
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

int glb_material(GlbWork *work, int index)
{
    if (work->materials[index]) return work->materials[index] - 1;
    const AssetMaterial *source = &work->asset->materials.items[index];
    Color color = asset_variant_color(work->options.variant, source->color);
    Vec3 base = source->decal == NO_IMAGE ? color_linear(color) : vec3_all(1);
    json_t *pbr =
        json_pack("{sososo}", "baseColorFactor", json_floats((float[]){base.x, base.y, base.z, 1}, 4), "metallicFactor",
                  json_rounded(source->metallic, 6), "roughnessFactor", json_rounded(source->roughness, 6));
    const char *decal_suffix = "";
    if (source->decal != NO_IMAGE) {
        int texture = add_decal_texture(work, work->asset->images.items[source->decal], color);
        json_object_set_new(pbr, "baseColorTexture", json_pack("{si}", "index", texture));
        decal_suffix = str_format(work->arena, "_decal%d", work->decal_count++);
    }
    const char *name = str_format(work->arena, "%s_%s%s#%06x", source->preset, source->color_name, decal_suffix, color);
    json_t *material = json_pack("{soso}", "name", json_text(name), "pbrMetallicRoughness", pbr);
    if (source->emission > 0) add_emission(work, material, color, source->emission);
    work->materials[index] = gltf_add(&work->writer, "materials", material) + 1;
    return work->materials[index] - 1;
}

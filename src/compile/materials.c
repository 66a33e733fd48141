#include "compile/materials.h"

#include "compile/paint/tile_images.h"
#include "notation/decor.h"

// Makes each image once.
typedef struct Album {
    Arena *arena;
    Findings *findings;
    const Model *model;
    Asset *asset;
    NameTable keys; // numbered as the asset's images are
} Album;

static int add_decal(Album *album, const Decal *decal)
{
    int index = name_table_add(album->arena, &album->keys, str_format(album->arena, "decal %s", decal->image));
    if (index == album->asset->images.count)
        LIST_PUSH(album->arena, album->asset->images,
                  decor_read_image(album->arena, album->findings, album->model, decal->source, "image", decal->image));
    return index;
}

static int add_tile(Album *album, const Tiling *tiling)
{
    const char *key = str_format(album->arena, "tile %p", (const void *)tiling->source.map);
    int index = name_table_add(album->arena, &album->keys, key);
    if (index == album->asset->images.count)
        LIST_PUSH(album->arena, album->asset->images, tile_image(album->arena, album->findings, album->model, tiling));
    return index;
}

static int add_decal_over_tile(Album *album, const Part *part, Image tile)
{
    int own = add_decal(album, &part->decal);
    Image decal = album->asset->images.items[own];
    if (!decal.pixels || !tile.pixels) return own;
    int index = name_table_add(album->arena, &album->keys, str_format(album->arena, "both %p", (const void *)part));
    if (index == album->asset->images.count)
        LIST_PUSH(album->arena, album->asset->images, decal_over_tile(album->arena, album->model, part, decal, tile));
    return index;
}

static void add_images(Album *album, Paint paint, AssetMaterial *material)
{
    const Part *part = &album->model->parts.items[paint.part];
    const Tiling *tiling = paint_texture(album->model, paint);
    if (!tiling) {
        if (paint.has_decal) material->decal = add_decal(album, &part->decal);
        return;
    }
    material->decal = add_tile(album, tiling);
    Image tile = album->asset->images.items[material->decal];
    material->is_recolored = tiling->kind == TILE_IMAGE ? image_is_pixel_art(tile) : tiling->kind != TILE_MOTIF;
    material->repeats = !paint.has_decal;
    if (paint.has_decal) {
        material->decal = add_decal_over_tile(album, part, tile);
    } else if (tiling->projection == PROJECT_TRIPLANAR) {
        material->triplanar_centre = tiling->at;
        material->triplanar_size = tiling->size;
    }
}

AssetMaterial material_of_preset(const Preset *preset, Swatch color)
{
    return (AssetMaterial){
        .preset = preset->source.name,
        .color_name = color.name,
        .color = color.value,
        .roughness = preset->roughness,
        .metallic = preset->metallic,
        .emission = preset->emission,
        .rim = preset->rim,
        .decal = NO_IMAGE,
        .glow_cap = preset->glow_cap,
        .transparency = 1 - preset->alpha,
        .grain = preset->grain,
        .grain_size = preset->grain_size,
    };
}

void materials_add(Arena *arena, Findings *findings, const Model *model, const Geometry *geometry, Asset *asset)
{
    Album album = {arena, findings, model, .asset = asset};
    for (const Paint *paint = geometry->paints; paint < geometry->paints + geometry->paint_count; paint++) {
        const Preset *preset = style_preset(model->style, paint_material(model, *paint));
        AssetMaterial material = material_of_preset(preset, paint_color(model, *paint));
        material.emission = paint_emission(model, *paint);
        add_images(&album, *paint, &material);
        LIST_PUSH(arena, asset->materials, material);
    }
}

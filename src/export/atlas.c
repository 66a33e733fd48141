#include "export/atlas.h"

#include <stdlib.h>

#include "export/godot/sidecar.h"

enum { CELL = 4, CELLS_PER_ROW = 16 };

typedef enum Layer { LAYER_PALETTE, LAYER_MATERIAL, LAYER_GLOW, LAYER_RIM } Layer;

static int compare_cells(const void *left, const void *right)
{
    const AssetMaterial *a = left, *b = right;
    if (a->color != b->color) return (int)a->color - (int)b->color;
    int by_preset = strcmp(a->preset, b->preset);
    return by_preset ? by_preset : (a->emission > b->emission) - (a->emission < b->emission);
}

const Atlas *atlas_create(Arena *arena, const Project *project, const Asset *asset)
{
    Atlas *atlas = ARENA_NEW(arena, Atlas);
    const AssetMaterial *materials = asset->materials.items;
    AssetMaterial *sorted = ARENA_COPY(arena, materials, asset->materials.count);
    qsort(sorted, (size_t)asset->materials.count, sizeof *sorted, compare_cells);
    for (const AssetMaterial *material = sorted; material < sorted + asset->materials.count; material++) {
        bool repeats = atlas->cells.count && !compare_cells(material, &atlas->cells.items[atlas->cells.count - 1]);
        if (repeats || !material_is_plain(material)) continue;
        LIST_PUSH(arena, atlas->cells, *material);
        atlas->most_emission = max_float(atlas->most_emission, material_glow(material, material->color));
        atlas->has_rim |= material->rim > 0 && project->exports_godot;
    }
    if (!atlas->cells.count) return NULL;
    atlas->cell_of = ARENA_RAW(arena, int, asset->materials.count);
    for (int m = 0; m < asset->materials.count; m++) {
        const AssetMaterial *cell =
            bsearch(&materials[m], atlas->cells.items, (size_t)atlas->cells.count, sizeof *cell, compare_cells);
        atlas->cell_of[m] = material_is_plain(&materials[m]) ? (int)(cell - atlas->cells.items) : -1;
    }
    atlas->material = asset->materials.count;
    atlas->width = CELL * min_int(atlas->cells.count, CELLS_PER_ROW);
    atlas->height = CELL * ((atlas->cells.count + CELLS_PER_ROW - 1) / CELLS_PER_ROW);
    return atlas;
}

static int cell_left(int cell)
{
    return cell % CELLS_PER_ROW * CELL;
}

static int cell_top(int cell)
{
    return cell / CELLS_PER_ROW * CELL;
}

Vec2 atlas_cell_uv(const Atlas *atlas, int cell)
{
    return (Vec2){((float)cell_left(cell) + CELL / 2.0f) / (float)atlas->width,
                  ((float)cell_top(cell) + CELL / 2.0f) / (float)atlas->height};
}

AtlasFiles atlas_files(Arena *arena, const Atlas *atlas, const Asset *asset, const AssetVariant *variant)
{
    const char *base = str_format(arena, "models/%s", asset->name);
    const char *own = variant ? str_format(arena, "%s.%s", base, variant->name) : base;
    return (AtlasFiles){str_format(arena, "%s.palette.png", own), str_format(arena, "%s.material.png", base),
                        atlas->most_emission > 0 ? str_format(arena, "%s.glow.png", own) : NULL,
                        atlas->has_rim ? str_format(arena, "%s.rim.png", base) : NULL};
}

static Color byte_of(float fraction)
{
    return (Color)lrintf(255 * fraction);
}

static Color texel(const Atlas *atlas, const AssetMaterial *cell, const AssetVariant *variant, Layer layer)
{
    Color color = asset_variant_color(variant, cell->color);
    if (layer == LAYER_MATERIAL) return byte_of(cell->roughness) << 8 | byte_of(cell->metallic);
    if (layer == LAYER_RIM) return byte_of(cell->rim) << 16 | byte_of(1) << 8;
    float share =
        layer == LAYER_PALETTE ? material_reflectance(cell) : material_glow(cell, color) / atlas->most_emission;
    return color_from_linear(vec3_scale(color_linear(color), share));
}

static Bytes draw_layer(Arena *arena, const Atlas *atlas, const AssetVariant *variant, Layer layer)
{
    Image image = image_create(arena, atlas->width, atlas->height, 3);
    for (int cell = 0; cell < atlas->cells.count; cell++) {
        Color color = texel(atlas, &atlas->cells.items[cell], variant, layer);
        for (int i = 0; i < CELL * CELL; i++) {
            int pixel = (cell_top(cell) + i / CELL) * image.width + cell_left(cell) + i % CELL;
            for (int c = 0; c < 3; c++)
                image.pixels[3 * pixel + c] = color_channel(color, c);
        }
    }
    return png_encode(arena, image);
}

static json_t *describe(Arena *arena, const Project *project, const Atlas *atlas)
{
    json_t *cells = json_array();
    for (int cell = 0; cell < atlas->cells.count; cell++) {
        Vec2 uv = atlas_cell_uv(atlas, cell);
        json_push(cells, json_pack("{sssos[oo]s[ii]}", "color", color_hex(arena, atlas->cells.items[cell].color),
                                   "material", json_text(atlas->cells.items[cell].preset), "uv", json_rounded(uv.x, 6),
                                   json_rounded(uv.y, 6), "pixel", cell_left(cell), cell_top(cell)));
    }
    return json_pack("{s[ii]sisosbso*}", "size", atlas->width, atlas->height, "cell", CELL, "cells", cells, "ao",
                     project->atlas_ao > 0, "ao_strength",
                     project->atlas_ao > 0 ? json_rounded(project->atlas_ao, 5) : NULL);
}

void atlas_export(Arena *arena, const Project *project, const Atlas *atlas, const Asset *asset, Export *export)
{
    static const char *const NAMES[] = {"palette", "material", "glow", "rim"};
    json_object_set_new(export->entry, "atlas", describe(arena, project, atlas));
    for (int v = -1; v < asset->variants.count; v++) {
        const AssetVariant *variant = v < 0 ? NULL : &asset->variants.items[v];
        json_t *listed = variant ? json_object_at(json_object_at(export->entry, "variants"), variant->name)
                                 : json_object_get(export->entry, "atlas");
        AtlasFiles files = atlas_files(arena, atlas, asset, variant);
        const char *paths[] = {files.palette, variant ? NULL : files.material, files.glow, variant ? NULL : files.rim};
        for (Layer layer = LAYER_PALETTE; layer <= LAYER_RIM; layer++) {
            if (!paths[layer]) continue;
            export_texture(arena, project, export, (OutputFile){paths[layer], draw_layer(arena, atlas, variant, layer)},
                           false);
            json_object_set_new(listed, NAMES[layer], json_text(paths[layer]));
        }
    }
}

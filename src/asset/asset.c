#include "asset/asset.h"

#include "base/names.h"

StrList asset_node_sets(Arena *arena, const Asset *asset)
{
    NameTable sets = {0};
    EACH_ITEM (bone, asset->bones)
        for (int i = 0; i < bone->node_sets.count; i++)
            name_table_add(arena, &sets, bone->node_sets.items[i]);
    return sets.names;
}

const AssetVariant *asset_find_variant(const Asset *asset, const char *name)
{
    for (int i = 0; i < asset->variants.count; i++)
        if (str_equal(asset->variants.items[i].name, name)) return &asset->variants.items[i];
    return NULL;
}

Color asset_variant_color(const AssetVariant *variant, Color color)
{
    for (int i = variant ? variant->swaps.count - 1 : -1; i >= 0; i--)
        if (variant->swaps.items[i].from == color) return variant->swaps.items[i].to;
    return color;
}

Asset asset_damaged(const Asset *asset)
{
    Asset damaged = *asset;
    damaged.levels.items = asset->damaged.items;
    damaged.levels.count = damaged.levels.capacity = 1;
    damaged.damaged.count = 0;
    return damaged;
}

static const char *first_node_set(const Asset *asset)
{
    const AssetBone *bone = asset->bones.items;
    while (!bone->node_sets.count)
        bone++;
    return bone->node_sets.items[0];
}

bool asset_bone_in_set(const Asset *asset, int bone, const char *node_set)
{
    for (int above = bone; above >= 0; above = asset->bones.items[above].parent) {
        StrList sets = asset->bones.items[above].node_sets;
        if (sets.count && str_list_find(sets, node_set ? node_set : first_node_set(asset)) < 0) return false;
    }
    return true;
}

bool asset_bone_is_hidden(const Asset *asset, int bone, const char *node_set)
{
    return asset->bones.items[bone].revealed_by.count > 0 || !asset_bone_in_set(asset, bone, node_set);
}

bool asset_has_skinned_surface(const Asset *asset)
{
    const AssetLevel *level = &asset->levels.items[0];
    return level->surfaces.count && level->surfaces.items[0].bone == SURFACE_SKINNED;
}

const AssetSurface *level_find_mesh(const AssetLevel *level, int bone)
{
    for (int s = 0; s < level->surfaces.count; s++)
        if (level->surfaces.items[s].bone == bone) return &level->surfaces.items[s];
    return NULL;
}

const AssetSurface *level_mesh_end(const AssetLevel *level, const AssetSurface *first)
{
    const AssetSurface *past = first;
    while (past < level->surfaces.items + level->surfaces.count && past->bone == first->bone)
        past++;
    return past;
}

Vec3 asset_vertex_color(const Asset *asset, const AssetVariant *variant, const AssetSurface *surface, int vertex)
{
    Vec3 color = surface->colors ? surface->colors[vertex] : vec3_all(1);
    VertexFade fade = surface->fades ? surface->fades[vertex] : (VertexFade){0};
    if (fade.share <= 0 || fade.material < 0 || fade.material >= asset->materials.count) return color;
    Color own = asset_variant_color(variant, asset->materials.items[surface->material].color);
    Color other = asset_variant_color(variant, asset->materials.items[fade.material].color);
    Vec3 mixed = oklab_to_linear(vec3_lerp(color_oklab(own), color_oklab(other), fade.share));
    mixed = vec3_min(vec3_max(mixed, vec3_all(0)), vec3_all(0.9999f));
    return vec3_mul(color, vec3_divide(mixed, vec3_max(color_linear(own), vec3_all(1e-4f))));
}

AssetMap asset_color_map(const Asset *asset, const AssetLevel *level, const AssetVariant *variant)
{
    int index = variant ? (int)(variant - asset->variants.items) + 1 : 0;
    return level->maps.colors.items[index < level->maps.colors.count ? index : 0];
}

Image material_image(Arena *arena, const Asset *asset, const AssetMaterial *material, const AssetVariant *variant)
{
    Image image = asset->images.items[material->decal];
    if (!variant || !material->is_recolored) return image;
    size_t bytes = 4 * (size_t)image.width * (size_t)image.height;
    image.pixels = ARENA_COPY(arena, image.pixels, bytes);
    for (uint8_t *pixel = image.pixels; pixel < image.pixels + bytes; pixel += 4) {
        Color color = asset_variant_color(variant, (Color)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]));
        for (int c = 0; c < 3; c++)
            pixel[c] = color_channel(color, c);
    }
    return image;
}

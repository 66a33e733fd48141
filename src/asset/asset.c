#include "asset/asset.h"

Vec3 asset_rest_translation(const Asset *asset, int bone)
{
    const AssetBone *own = &asset->bones.items[bone];
    return own->parent < 0 ? own->pivot : vec3_sub(own->pivot, asset->bones.items[own->parent].pivot);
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

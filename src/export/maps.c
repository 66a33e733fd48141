#include "export/maps.h"

#include "export/godot/sidecar.h"

static const char *map_path(Arena *arena, const Asset *asset, int level, const AssetVariant *variant, const char *kind)
{
    const char *lod = level ? str_format(arena, ".lod%d", asset->levels.items[level].number) : "";
    return str_format(arena, "models/%s%s%s%s.%s.png", asset->name, variant ? "." : "", variant ? variant->name : "",
                      lod, kind);
}

const char *normal_map_path(Arena *arena, const Asset *asset, int level)
{
    return map_path(arena, asset, level, NULL, "normal");
}

const char *color_map_path(Arena *arena, const Asset *asset, int level, const AssetVariant *variant)
{
    return asset->levels.items[level].maps.colors.count ? map_path(arena, asset, level, variant, "color") : NULL;
}

static void list_maps(Arena *arena, const Asset *asset, json_t *entry)
{
    const AssetMaps *maps = &asset->levels.items[0].maps;
    json_object_set_new(entry, "normal_map",
                        json_pack("{sssi}", "png", normal_map_path(arena, asset, 0), "size", maps->size));
    if (!maps->colors.count) return;
    int patches = 0;
    for (int i = 0; i < maps->patch_counts.count; i++)
        patches += maps->patch_counts.items[i];
    json_object_set_new(
        entry, "color_map",
        json_pack("{sssisi}", "png", color_map_path(arena, asset, 0, NULL), "size", maps->size, "patches", patches));
    EACH_ITEM (variant, asset->variants)
        json_object_set_new(json_object_at(json_object_at(entry, "variants"), variant->name), "color_map",
                            json_text(color_map_path(arena, asset, 0, variant)));
}

void maps_add_files(Arena *arena, const Project *project, const Asset *asset, Export *export)
{
    for (int level = 0; level < asset->levels.count; level++) {
        const AssetMaps *maps = &asset->levels.items[level].maps;
        if (!maps->size) continue;
        export_texture(arena, project, export,
                       (OutputFile){normal_map_path(arena, asset, level), asset_map_bytes(maps->normal)}, true);
        for (int i = 0; i < maps->colors.count && i <= asset->variants.count; i++) {
            const char *path = color_map_path(arena, asset, level, i ? &asset->variants.items[i - 1] : NULL);
            export_texture(arena, project, export, (OutputFile){path, asset_map_bytes(maps->colors.items[i])}, true);
        }
    }
}

void maps_export(Arena *arena, const Project *project, const Asset *asset, Export *export)
{
    if (!asset_has_maps(asset)) return;
    maps_add_files(arena, project, asset, export);
    list_maps(arena, asset, export->entry);
}

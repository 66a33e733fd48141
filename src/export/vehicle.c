#include "export/vehicle.h"

#include "export/glb.h"
#include "mesh/hull.h"

enum { MOST_HULL_POINTS = 64 };

static Asset still_asset(Arena *arena, const Asset *asset)
{
    Asset still = {.name = asset->name,
                   .origin = asset->origin,
                   .bounds = asset->bounds,
                   .materials = asset->materials,
                   .images = asset->images};
    LIST_PUSH(arena, still.bones, {"root", .parent = -1});
    LIST_PUSH(arena, still.levels, {0});
    return still;
}

Asset shadow_hull_of(Arena *arena, const Asset *asset)
{
    const AssetLevel *level = &asset->levels.items[0];
    Points3 points = {0};
    for (int s = 0; s < level->surfaces.count; s++)
        for (int v = 0; v < level->surfaces.items[s].vertex_count; v++)
            LIST_PUSH(arena, points, level->surfaces.items[s].positions[v]);
    Hull hull =
        hull_build(arena, points.items, points.count, MOST_HULL_POINTS, 1e-3f * vec3_most(box_size(asset->bounds)));
    Vec3 *normals = ARENA_ARRAY(arena, Vec3, hull.point_count);
    for (const uint32_t *corners = hull.indices; corners < hull.indices + 3 * hull.triangle_count; corners += 3) {
        Vec3 normal =
            vec3_unit(triangle_cross(hull.points[corners[0]], hull.points[corners[1]], hull.points[corners[2]]));
        for (int k = 0; k < 3; k++)
            normals[corners[k]] = vec3_add(normals[corners[k]], normal);
    }
    for (int v = 0; v < hull.point_count; v++)
        normals[v] = vec3_unit_or(normals[v], vec3_axis(1));
    Asset shadow = still_asset(arena, asset);
    if (hull.triangle_count)
        LIST_PUSH(arena, shadow.levels.items[0].surfaces,
                  {.vertex_count = hull.point_count,
                   .triangle_count = hull.triangle_count,
                   .positions = hull.points,
                   .normals = normals,
                   .indices = hull.indices});
    return shadow;
}

Asset cockpit_of(Arena *arena, const Model *model, const Asset *asset)
{
    Asset cockpit = still_asset(arena, asset);
    const AssetLevel *level = &asset->levels.items[0];
    for (int s = 0; s < level->surfaces.count; s++) {
        AssetSurface surface = level->surfaces.items[s];
        if (str_list_find(model->cockpit.ids, asset->bones.items[surface.bone].name) < 0) continue;
        surface.bone = 0;
        surface.tangents = NULL; // the maps stay with the model's own file
        surface.attributes = NULL;
        LIST_PUSH(arena, cockpit.levels.items[0].surfaces, surface);
    }
    LIST_PUSH(arena, cockpit.bones, {"camera_anchor", .parent = 0, .pivot = model->cockpit.eye});
    return cockpit;
}

static void add_file(Arena *arena, Export *export, const char *kind, Asset asset, GlbOptions options)
{
    const char *path = str_format(arena, "models/%s.%s.glb", asset.name, kind);
    LIST_PUSH(arena, export->files, {path, glb_export(arena, &asset, options)});
    json_object_set_new(export->entry, kind, json_pack("{ss}", "glb", path));
}

void export_vehicle(Arena *arena, const Model *model, Packed packed, Export *export)
{
    static const char *const RANGES[] = {
        [CHANNEL_UNSIGNED] = "0..1", [CHANNEL_SIGNED] = "-1..1", [CHANNEL_SPIN] = "spin"};
    const Asset *asset = packed.original;
    for (int i = 0; i < asset->channels.count; i++)
        json_object_set_new(json_object_at(export->entry, "channels"), asset->channels.items[i].name,
                            json_text(RANGES[asset->channels.items[i].range]));
    if (asset->damaged.count)
        add_file(arena, export, "damaged", asset_damaged(packed.asset), (GlbOptions){.atlas = packed.atlas});
    if (model->has_shadow_hull)
        add_file(arena, export, "shadow", shadow_hull_of(arena, asset), (GlbOptions){.without_materials = true});
    if (model->cockpit.ids.count) add_file(arena, export, "cockpit", cockpit_of(arena, model, asset), (GlbOptions){0});
    if (model->project->exports_aircraft) export_aircraft(arena, model, asset, export);
}

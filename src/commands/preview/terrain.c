// A terrain from above, from four sides, and as a player would see it.
#include "asset/terrain_mesh.h"
#include "commands/preview/landscape.h"
#include "render/placed.h"

enum { CONTOURS = 12 };

// Darker in the low ground, with a contour wherever the band changes.
static Vec3 paint_height(const void *context, const SurfacePoint *point, Vec3 own __attribute__((unused)))
{
    const Box *bounds = context;
    float y = 0;
    for (int k = 0; k < 3; k++)
        y += point->weights.axis[k] * point->surface->positions[point->corners[k]].y;
    float band =
        floorf(clamp_float((y - bounds->min.y) / max_float(box_size(*bounds).y, 1e-3f), 0, 0.999f) * CONTOURS) /
        (CONTOURS - 1);
    return vec3_lerp(vec3(0.01f, 0.03f, 0.09f), vec3(0.95f, 0.85f, 0.6f), band * band);
}

static void draw_terrain(Preview *preview)
{
    Arena *arena = preview->arena;
    const Asset *asset = preview->asset;
    const AssetTerrain *terrain = asset->terrain;
    Box bounds = asset->bounds;
    Sheet sheet;
    if (!preview_sheet(preview, preview_layout(preview, "terrain", 4, 2, USUAL_SIZE), &sheet)) return;

    Scene scene = scene_of_terrain(arena, preview->model, asset);
    Camera above = landscape_view(preview, bounds, 0, 90);
    LandscapeTile lit[5] = {{1, above, .label = "lit", .note = "north (-z) is up"}};
    for (int side = 0; side < 4; side++)
        lit[1 + side] = (LandscapeTile){4 + side, landscape_view(preview, bounds, 90.f * (float)side, SIDE_PITCH),
                                        .label = LANDSCAPE_SIDES[side]};
    landscape_draw(preview, &sheet, &scene, lit, COUNT_OF(lit));

    StrList layers = {0};
    for (int k = 0; k < terrain->layers.count; k++)
        LIST_PUSH(arena, layers, terrain->layers.items[k].name);
    Scene flat = scene;
    scene_use_plain_light(&flat);
    flat.unlit = true;
    landscape_draw(preview, &sheet, &flat, &(LandscapeTile){0, above, "splat", str_join(arena, layers, ", ")}, 1);
    flat.painter = paint_height;
    flat.painter_context = &bounds;
    landscape_draw(
        preview, &sheet, &flat,
        &(LandscapeTile){2, above, "height", str_format(arena, "%.1f to %.1f m", bounds.min.y, bounds.max.y)}, 1);

    Vec3 middle = vec3(0, landscape_height(terrain, vec3_all(0)), 0);
    Camera near = landscape_close_view(terrain, middle, 0.3f * min_float(box_size(bounds).x, box_size(bounds).z), 12);
    scene.instances.items[0].asset =
        terrain_as_mesh(arena, asset, (TerrainDetail){.follows_eye = true, .eye = camera_eye(near)});
    landscape_draw(preview, &sheet, &scene,
                   &(LandscapeTile){3, near, "across the middle", "with the LODs that a game shows"}, 1);

    call_set(preview->call, "terrain", json_true());
    preview_save(preview, (SheetName){"terrain", .key = "terrain"}, sheet.image);
}

static bool is_terrain(const Preview *preview)
{
    return preview->asset->terrain;
}

const PreviewSheet TERRAIN_SHEET = {NULL, draw_terrain, is_terrain, .is_default = true};

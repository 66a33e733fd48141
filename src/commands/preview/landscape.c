#include "commands/preview/landscape.h"

#include "asset/terrain_mesh.h"

const char *const LANDSCAPE_SIDES[] = {"from the south", "from the east", "from the north", "from the west"};

const Asset *preview_terrain_mesh(const Preview *preview, const Asset *asset)
{
    // Cells far smaller than a pixel only cost time.
    const AssetTerrain *terrain = asset->terrain;
    int cells = max_int(terrain->columns, terrain->rows) - 1, level = 0;
    while (!preview->options.has_frame_box && level < terrain->lod_distances.count &&
           cells >> level > 2 * preview_tile_size(preview, USUAL_SIZE))
        level++;
    const Asset *mesh = terrain_as_mesh(preview->arena, asset, (TerrainDetail){.level = level});
    mesh->levels.items[0].triangle_count = terrain_triangle_count(terrain, 0); // for the sheet's heading
    return mesh;
}

void landscape_draw(const Preview *preview, const Sheet *sheet, const Scene *scene, const LandscapeTile *tiles,
                    int count)
{
    Arena scratch = {0};
    const Stage *stage = stage_create(&scratch, scene, preview->pool);
    for (const LandscapeTile *tile = tiles; tile < tiles + count; tile++) {
        sheet_render(sheet, tile->cell, stage, &tile->camera, 1, preview_render_options(preview), preview->pool);
        sheet_label(sheet, tile->cell, tile->label, tile->note);
    }
    arena_release(&scratch);
}

Camera landscape_view(const Preview *preview, Box box, float yaw, float pitch)
{
    PointList corners = {0};
    points_add_box(preview->arena, &corners, preview->options.has_frame_box ? preview->options.frame_box : box);
    return camera_fit_tightly((Camera){yaw, .pitch = pitch}, corners, 1);
}

float landscape_height(const AssetTerrain *terrain, Vec3 point)
{
    return (float)terrain_sample(terrain, terrain->heights, terrain_spot(terrain, point.x, point.z));
}

Camera landscape_close_view(const AssetTerrain *terrain, Vec3 target, float size, float pitch)
{
    enum { LENS = 50, CHECKS = 16, STEEPEST = 80, RISE = 4 };
    Camera camera = camera_with_lens((Camera){30, pitch, target, .height = size}, LENS);
    for (int i = 1; terrain && i <= CHECKS && camera.pitch < STEEPEST; i++) {
        Vec3 point = vec3_lerp(target, camera_eye(camera), (float)i / CHECKS);
        if (point.y > landscape_height(terrain, point) + size / 4 * (float)i / CHECKS) continue;
        camera.pitch += RISE;
        i = 0;
    }
    return camera;
}

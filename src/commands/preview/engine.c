// The model as real Godot draws it, from the cameras that --views would use. It is built into a throwaway project.
#include "base/files.h"
#include "build/build.h"
#include "commands/preview/preview.h"
#include "export/godot/scene.h"
#include "external/godot.h"

enum { USUAL_TILE = 320, USUAL_COLUMNS = 3, LARGEST_PICTURE = 1 << 28 };

static const float FAR_ENOUGH = 40; // times the model's radius

static const Project *build_into(const Preview *preview, const GodotProject *godot)
{
    Arena *arena = preview->arena;
    Project *project = ARENA_COPY(arena, preview->model->project, 1);
    project->exports_godot = project->variant_glbs = project->output_is_throwaway = true;
    project->godot_root = godot->root;
    project->output_res = "res://kiln/";
    project->output_dir = godot_project_path(godot, project->output_res);
    StrList paths = {0};
    LIST_PUSH(arena, paths, preview->model->path);
    build_models(arena, godot->findings, project, paths, (BuildOptions){.workers = preview->call->workers});
    return godot->findings->errors_met ? NULL : project;
}

static json_t *scene_of(Arena *arena, const Project *project, const char *stem, Affine transform)
{
    return json_pack("{ssss}", "path", godot_res_path(arena, project, str_format(arena, "models/%s.tscn", stem)),
                     "transform", godot_transform(arena, transform));
}

static json_t *camera_of(Arena *arena, Camera camera, Box box, const Look *look)
{
    // Godot spreads its shadow map from the near plane to the far one.
    float reach = 1.1f * (vec3_length(box_size(box)) / 2 + vec3_distance(box_centre(box), camera.target));
    // Its gloss and rims take the eye for a point even in an orthographic view, so that backs off, and the fog thins.
    // Its occlusion shrinks with distance, though, and matters more unless there is a rim light.
    float distance = camera.distance;
    if (!look->ssao || look->rim_light > 0) camera.distance = max_float(distance, FAR_ENOUGH * reach);
    Affine place = {mat3_transpose(camera_axes(camera)), camera_eye(camera)};
    return json_pack("{sssfsfsfsf}", "transform", godot_transform(arena, place), "height", camera.height, "near",
                     max_float(camera.distance - reach, 0.001f), "far", camera.distance + reach, "fog",
                     distance / camera.distance);
}

static json_t *job_of(const Preview *preview, const Project *project, ViewGrid grid, int size)
{
    Arena *arena = preview->arena;
    const Asset *asset = preview->asset;
    const AssetVariant *variant = preview->options.variant;
    Affine to_model = {mat3_identity(), asset->origin};
    json_t *scenes = json_array(), *cameras = json_array();
    const char *stem = variant ? str_format(arena, "%s.%s", asset->name, variant->name) : asset->name;
    json_push(scenes, scene_of(arena, project, stem, to_model));
    if (asset->scatter && asset->scatter->ground != GROUND_FLAT)
        json_push(scenes, scene_of(arena, project, asset->scatter->onto, to_model));
    for (int i = 0; i < grid.count; i++)
        json_push(cameras, camera_of(arena, grid.cameras[i], asset->bounds, &preview->model->style->look));
    const char *look = str_format(arena, "looks/%s.tscn", preview->model->style->name);
    return json_pack("{sisbsbsssoso}", "size", size, "skips_post", call_flag(preview->call, "no-post"), "is_attachment",
                     asset->attachment.bone != NULL, "look", godot_res_path(arena, project, look), "scenes", scenes,
                     "cameras", cameras);
}

// Godot's edge pixels are already mixed with black.
static void unmix_edges(Image image)
{
    for (uint8_t *pixel = image.pixels; pixel < image.pixels + (size_t)4 * image.width * image.height; pixel += 4) {
        if (pixel[3] == 0 || pixel[3] == 255) continue;
        Color mixed = (Color)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
        Color own = color_from_linear(vec3_scale(color_linear(mixed), 255.0f / (float)pixel[3]));
        for (int c = 0; c < 3; c++)
            pixel[c] = color_channel(own, c);
    }
}

static Image backdrop(const Preview *preview, int width, int height)
{
    bool clear = preview->options.backdrop == BACKDROP_NONE;
    Image image = image_create(preview->arena, width, height, clear ? 4 : 3);
    if (!clear) canvas_fill(image, (Rect){0, 0, width, height}, preview->options.backdrop);
    return image;
}

static void save_pictures(Preview *preview, const GodotProject *godot, ViewGrid grid, int size)
{
    Arena *arena = preview->arena;
    Image sheet = backdrop(preview, grid.columns * size, grid.count / grid.columns * size);
    for (int i = 0; i < grid.count; i++) {
        Bytes file;
        Image picture, tile = backdrop(preview, size, size);
        if (!file_read(arena, godot_project_path(godot, str_format(arena, "res://%d.png", i)), LARGEST_PICTURE,
                       &file) ||
            png_decode(arena, file, &picture)) {
            call_fail(preview->call, "check that Godot can open a window here", "Godot drew no picture");
            return;
        }
        unmix_edges(picture);
        canvas_paste(tile, 0, 0, picture);
        canvas_paste(sheet, i % grid.columns * size, i / grid.columns * size, picture);
        const char *name = str_format(arena, "%s/engine/engine_%02d.png", preview->model->name, i);
        call_write(preview->call, preview_path(arena, preview->model->project, name), png_encode(arena, tile));
    }
    preview_save(preview, (SheetName){preview_variant_stem(preview, "engine"), .key = "engine"}, sheet);
}

static void draw(Preview *preview)
{
    ViewGrid grid = preview_views(preview, (ViewDefaults){"0,45,90,180,270,315", "15"});
    if (!preview->options.views.count) grid.columns = USUAL_COLUMNS;
    Scene scene = preview_scene(preview);
    PointList points = preview_points(preview, &scene);
    if (preview->asset->scatter) points_add_box(preview->arena, &points, preview->asset->bounds);
    preview_aim(preview, grid, points);
    int size = preview_tile_size(preview, USUAL_TILE);
    Sheet limit; // only to refuse one that is too large
    if (!preview_sheet(preview, preview_layout(preview, "engine", grid.columns, grid.count / grid.columns, size),
                       &limit))
        return;

    GodotProject godot;
    if (!godot_project_open(&godot, preview->arena, &preview->call->findings, preview->model->project->godot_root))
        return;
    const Project *project = build_into(preview, &godot);
    Progress progress = preview->call->workers.progress;
    progress.subject = "Godot";
    progress_stage(progress, "draw");
    json_t *job = project ? job_of(preview, project, grid, size) : NULL;
    if (job && godot_project_add_tool(&godot, "preview", job) && godot_project_import(&godot) &&
        godot_project_run(&godot, "preview", true))
        save_pictures(preview, &godot, grid, size);
    progress_stage(progress, NULL);
    json_decref(job);
    godot_project_close(&godot);
}

static bool has_scene(const Preview *preview)
{
    const Asset *asset = preview->asset;
    return !asset->animations_only && (asset->scatter || asset->levels.items[0].triangle_count > 0);
}

const PreviewSheet ENGINE_SHEET = {"engine", draw, .applies = has_scene};

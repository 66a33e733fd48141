// Laying out, drawing and saving sheets.
#include "base/files.h"
#include "commands/preview/preview.h"

enum { MOST_SHEET_PIXELS = 1 << 27 };

Scene preview_posed_scene(const Preview *preview, const Affine *skinning)
{
    Scene scene = scene_of_model(preview->arena, preview->model, preview->asset);
    scene.samplers = preview->samplers;
    Instance posed = scene.instances.items[0];
    posed.skinning = skinning;
    posed.hidden = preview->options.hidden;
    scene.instances.count = 0;
    scene_add(preview->arena, &scene, posed);
    for (int i = 0; i < preview->company.count; i++) {
        const Instance *other = &preview->company.items[i];
        scene_add(preview->arena, &scene, *other);
        scene.ground = min_float(scene.ground, box_transform(other->asset->bounds, other->transform).min.y);
    }
    return scene;
}

Scene preview_scene(const Preview *preview)
{
    Scene scene = preview_posed_scene(preview, preview->options.skinning);
    PointList points = preview->options.skinning ? preview_points(preview, &scene) : (PointList){0};
    for (int i = 0; i < points.count; i++) // such as wheels that a channel has let down
        scene.ground = min_float(scene.ground, points.items[i].y);
    return scene;
}

PointList preview_points(const Preview *preview, const Scene *scene)
{
    PointList points = {0};
    scene_add_points(preview->arena, scene, &points);
    return points;
}

RenderOptions preview_render_options(const Preview *preview)
{
    return (RenderOptions){.backdrop = preview->options.backdrop,
                           .camera_light = preview->options.camera_light,
                           .skips_post = call_flag(preview->call, "no-post")};
}

int preview_tile_size(const Preview *preview, int usual)
{
    return preview->options.size ? preview->options.size : usual;
}

SheetLayout preview_layout(const Preview *preview, const char *subject, int columns, int rows, int usual_size)
{
    const Model *model = preview->model;
    int size = preview_tile_size(preview, usual_size), triangles = asset_shown_triangles(preview->asset);
    SheetLayout layout = {
        .title = str_format(preview->arena, "%s: %s", model->name, subject),
        .columns = columns,
        .rows = rows,
        .tile_width = size,
        .tile_height = size,
        .bare = preview->options.backdrop == BACKDROP_NONE,
    };
    Buffer facts = {.arena = preview->arena};
    Vec3 extent = box_size(preview->asset->bounds);
    if (triangles)
        buffer_print(&facts, "%.3g × %.3g × %.3g m  ·  %s  ·  ", extent.x, extent.y, extent.z,
                     counted(preview->arena, triangles, "triangle"));
    buffer_print(&facts, "%s", model->style->name);
    if (model->description && *model->description) buffer_print(&facts, "  ·  %s", model->description);
    LIST_PUSH(preview->arena, layout.subtitles, buffer_text(&facts));
    return layout;
}

bool preview_sheet(Preview *preview, SheetLayout layout, Sheet *sheet)
{
    int64_t width = (int64_t)layout.columns * (layout.tile_width + SHEET_GAP);
    int64_t height = (int64_t)layout.rows * (layout.tile_height + SHEET_LABEL_ROOM);
    if (width > 2 * IMAGE_LONGEST_SIDE || height > 2 * IMAGE_LONGEST_SIDE || width * height > MOST_SHEET_PIXELS) {
        call_fail(preview->call, "ask for fewer views or frames, or a smaller --size",
                  "%d x %d tiles of %d pixels are too many for one sheet", layout.columns, layout.rows,
                  layout.tile_width);
        return false;
    }
    *sheet = sheet_create(preview->arena, layout);
    return true;
}

typedef struct ColumnJobs {
    const Sheet *sheet;
    int first_cell;
    const Scene *scene;
    ViewGrid grid;
    RenderOptions options;
    JobPool *pool;
} ColumnJobs;

static void draw_turned_column(void *context, int column)
{
    const ColumnJobs *jobs = context;
    Scene scene = *jobs->scene;
    scene_turn_lights(&scene, jobs->grid.cameras[column].yaw);
    Arena scratch = {0};
    const Stage *stage = stage_create(&scratch, &scene, jobs->pool);
    for (int i = column; i < jobs->grid.count; i += jobs->grid.columns)
        sheet_render(jobs->sheet, jobs->first_cell + i, stage, &jobs->grid.cameras[i], 1, jobs->options, jobs->pool);
    arena_release(&scratch);
}

void preview_draw_views(Preview *preview, const Sheet *sheet, int first_cell, const Scene *scene, ViewGrid grid,
                        const char *note)
{
    enum { MOST_FINE_PIXELS = 640 * 640, LARGE_TILE = 400 }; // a sheet this small can afford 16 samples a pixel
    SheetLayout layout = sheet->layout;
    RenderOptions options = preview_render_options(preview);
    if (layout.columns * layout.rows * layout.tile_width * layout.tile_height <= MOST_FINE_PIXELS) options.samples = 16;
    Scene shown = *scene;
    shown.is_seen_close |= layout.tile_height > LARGE_TILE;

    Arena scratch = {0};
    JobPool *pool = preview->pool;
    if (grid.sun_follows)
        jobs_run(sheet_tile_pool(sheet, options, pool), grid.columns, draw_turned_column,
                 &(ColumnJobs){sheet, first_cell, &shown, grid, options, pool});
    else
        sheet_render(sheet, first_cell, stage_create(&scratch, &shown, pool), grid.cameras, grid.count, options, pool);
    for (int i = 0; i < grid.count; i++)
        sheet_label(sheet, first_cell + i, camera_label(&scratch, grid.cameras[i]), note);
    arena_release(&scratch);
}

const char *preview_path(Arena *arena, const Project *project, const char *relative)
{
    return project_path(arena, project, path_join(arena, project->preview_dir, relative));
}

void preview_save_file(Preview *preview, SheetName name, Bytes png)
{
    Call *call = preview->call;
    const char *file =
        str_format(call->arena, "%s/%s%s.png", preview->model->name, call_flag(call, "draft") ? "draft/" : "",
                   str_replace(call->arena, name.stem, "/", "_"));
    const char *path = preview_path(call->arena, preview->model->project, file);
    if (!call_write(call, path, png)) return;
    json_t *outputs = json_object_at(call->data, "outputs");
    json_object_set_new(name.entry ? json_object_at(outputs, name.key) : outputs, name.entry ? name.entry : name.key,
                        json_text(call_path(call, path)));
    buffer_print(&call->text, "Wrote %s\n", call_path(call, path));
}

void preview_save(Preview *preview, SheetName name, Image image)
{
    preview_save_file(preview, name, png_encode(preview->arena, image));
}

const char *preview_variant_stem(const Preview *preview, const char *stem)
{
    const AssetVariant *variant = preview->options.variant;
    return variant ? str_format(preview->arena, "%s.%s", stem, variant->name) : stem;
}

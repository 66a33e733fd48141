#include "build/compile.h"
#include "commands/preview/preview.h"

enum { COLUMNS = 6, USUAL_SIZE = 200, YAW = 30, PITCH = 18 };

typedef struct Exhibit {
    Arena arena;
    Image image; // without pixels for a model that has nothing to show
    const char *name, *description;
} Exhibit;

typedef struct Gallery {
    Exhibit *exhibits;
    int size;
    JobPool *pool;
} Gallery;

static void draw_exhibit(void *context, int index, Arena *arena, Findings *findings, Compiled compiled)
{
    (void)findings;
    if (!asset_stands_alone(compiled.asset)) return;
    const Gallery *gallery = context;
    Scene scene = scene_of_model(arena, compiled.model, compiled.asset);
    PointList points = {0};
    scene_add_points(arena, &scene, &points);
    Camera camera = camera_fit_tightly((Camera){YAW, .pitch = PITCH}, points, 1);
    camera.height *= 1.08f;

    Exhibit *exhibit = &gallery->exhibits[index];
    RenderOptions options = {gallery->size, gallery->size, .backdrop = BACKDROP_LIGHT};
    exhibit->image =
        render(&exhibit->arena, stage_create(arena, &scene, gallery->pool), camera, options, gallery->pool).image;
    exhibit->name = str_copy(&exhibit->arena, compiled.model->name);
    exhibit->description = compiled.model->description ? str_copy(&exhibit->arena, compiled.model->description) : NULL;
}

static void run(Call *call)
{
    Arena *arena = call->arena;
    const Project *project = call_project(call);
    if (!project) return;
    StrList paths = find_models(arena, &call->findings, project, call->folder, (StrList){0});
    int size = project->preview_size ? project->preview_size : USUAL_SIZE, count = 0;
    Gallery gallery = {ARENA_ARRAY(arena, Exhibit, paths.count), size, call->workers.pool};
    compile_models(&call->findings, project, paths, (CompileOptions){.workers = call->workers}, draw_exhibit, &gallery);
    for (int i = 0; i < paths.count; i++) {
        arena_adopt(arena, &gallery.exhibits[i].arena);
        if (gallery.exhibits[i].image.pixels) gallery.exhibits[count++] = gallery.exhibits[i];
    }

    SheetLayout layout = {str_format(arena, "gallery: %s", counted(arena, count, "model")), .columns = COLUMNS,
                          .rows = jobs_range_count(count, COLUMNS), .tile_width = size, .tile_height = size};
    LIST_PUSH(arena, layout.subtitles, "Each fills its tile; `kiln lineup` draws them at one scale");
    Sheet sheet = sheet_create(arena, layout);
    for (int i = 0; i < count; i++) {
        sheet_put(&sheet, i, gallery.exhibits[i].image);
        sheet_label(&sheet, i, gallery.exhibits[i].name, gallery.exhibits[i].description);
    }
    const char *path = preview_path(arena, project, "gallery.png");
    if (!call_write(call, path, png_encode(arena, sheet.image))) return;
    call_set(call, "gallery", json_text(call_path(call, path)));
    call_set(call, "models", json_integer(count));
    buffer_print(&call->text, "Wrote %s\n", call_path(call, path));
}

static const Argument ARGUMENTS[] = {{0}};

const Command GALLERY_COMMAND = {"gallery", "Draw every model on one sheet", ARGUMENTS, run};

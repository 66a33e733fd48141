#include "render/sheet.h"

enum { LEAST_WIDTH = 640, HEADING = 58, TITLE_SIZE = 20, LABEL_SIZE = 13, NOTE_SIZE = 11 };

enum { MOST_SAMPLES_SIDE_BY_SIDE = 1 << 20 };

static int heading_height(SheetLayout layout)
{
    return HEADING + SHEET_LINE * layout.subtitles.count;
}

Rect sheet_bounds(SheetLayout layout)
{
    if (layout.bare) return (Rect){0, 0, layout.columns * layout.tile_width, layout.rows * layout.tile_height};
    return (Rect){0, 0, max_int(LEAST_WIDTH, layout.columns * (layout.tile_width + SHEET_GAP) + SHEET_GAP),
                  heading_height(layout) + layout.rows * (layout.tile_height + SHEET_LABEL_ROOM) + layout.footer};
}

Sheet sheet_create(Arena *arena, SheetLayout layout)
{
    Rect bounds = sheet_bounds(layout);
    if (layout.bare) return (Sheet){layout, image_create(arena, bounds.width, bounds.height, 4)};

    Image image = {bounds.width, bounds.height, 3, arena_alloc_raw(arena, (size_t)bounds.width * 3, bounds.height)};
    canvas_fill(image, bounds, SHEET_PAPER);
    int room = bounds.width - 2 * SHEET_GAP;
    canvas_text(image, SHEET_GAP, 32, layout.title, (TextStyle){TITLE_SIZE, SHEET_INK, .room = room});
    for (int i = 0; i < layout.subtitles.count; i++)
        canvas_text(image, SHEET_GAP, HEADING - 2 + SHEET_LINE * i, layout.subtitles.items[i],
                    (TextStyle){LABEL_SIZE, SHEET_FAINT_INK, .room = room});
    return (Sheet){layout, image};
}

Rect sheet_tile(const Sheet *sheet, int cell)
{
    SheetLayout layout = sheet->layout;
    int column = cell % layout.columns, row = cell / layout.columns;
    int width = layout.tile_width, height = layout.tile_height;
    if (layout.bare) return (Rect){column * width, row * height, width, height};
    return (Rect){SHEET_GAP + column * (width + SHEET_GAP), heading_height(layout) + row * (height + SHEET_LABEL_ROOM),
                  width, height};
}

void sheet_put(const Sheet *sheet, int cell, Image image)
{
    Rect tile = sheet_tile(sheet, cell);
    canvas_paste(sheet->image, tile.x + (tile.width - image.width) / 2, tile.y + (tile.height - image.height) / 2,
                 image);
}

void sheet_label(const Sheet *sheet, int cell, const char *label, const char *note)
{
    if (sheet->layout.bare) return;
    Rect tile = sheet_tile(sheet, cell);
    int middle = tile.x + tile.width / 2, bottom = tile.y + tile.height;
    canvas_text(sheet->image, middle, bottom + 16, label, (TextStyle){LABEL_SIZE, SHEET_INK, tile.width, true});
    if (note)
        canvas_text(sheet->image, middle, bottom + 31, note, (TextStyle){NOTE_SIZE, SHEET_FAINT_INK, tile.width, true});
}

JobPool *sheet_tile_pool(const Sheet *sheet, RenderOptions options, JobPool *pool)
{
    int samples = sheet->layout.tile_width * sheet->layout.tile_height * max_int(options.samples, 4);
    return samples <= MOST_SAMPLES_SIDE_BY_SIDE ? pool : NULL;
}

typedef struct TileJobs {
    const Sheet *sheet;
    int first_cell;
    const Stage *stage;
    const Camera *cameras;
    RenderOptions options;
    JobPool *pool;
} TileJobs;

static void render_tile(void *context, int index)
{
    const TileJobs *jobs = context;
    Arena scratch = {0};
    Picture picture = render(&scratch, jobs->stage, jobs->cameras[index], jobs->options, jobs->pool);
    sheet_put(jobs->sheet, jobs->first_cell + index, picture.image);
    arena_release(&scratch);
}

void sheet_render(const Sheet *sheet, int first_cell, const Stage *stage, const Camera *cameras, int count,
                  RenderOptions options, JobPool *pool)
{
    options.width = sheet->layout.tile_width;
    options.height = sheet->layout.tile_height;
    jobs_run(sheet_tile_pool(sheet, options, pool), count, render_tile,
             &(TileJobs){sheet, first_cell, stage, cameras, options, pool});
}

const char *camera_label(Arena *arena, Camera camera)
{
    static const char *const SIDES[] = {"front", "front-left", "left",  "back-left",
                                        "back",  "back-right", "right", "front-right"};
    float eighths = camera.yaw / 45 - 8 * floorf(camera.yaw / 360);
    const char *side = camera.pitch >= 80 ? "top" : camera.pitch <= -80 ? "bottom" : SIDES[(int)(eighths + 0.5f) % 8];
    return str_format(arena, "%s  %g° / %g°", side, camera.yaw, camera.pitch);
}

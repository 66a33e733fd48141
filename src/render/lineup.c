#include "render/lineup.h"

#include "render/sheet.h"

enum { YAW = 25, ROW_HEIGHT = 446, PADDING = 22, BAR_ROOM = 70, NARROWEST = 110, WIDEST = 1400, LONGEST_ROW = 3840 };
enum { BAR_COLOR = 0x30323c, BAR_STRIPE = 0xffffff };

typedef struct Place {
    Camera camera; // aimed at the point of the ground under the model's middle
    Box seen;      // along the camera's axes, from there
    Vec3 size;
    int row, x, width;
} Place;

typedef struct Lineup {
    const LineupEntry *entries;
    Place *places;
    Sheet sheet;
    float pixels_per_metre;
    int baseline; // in a row, from its top
    JobPool *pool;
} Lineup;

static Place measure(const Scene *scene, float pitch)
{
    Arena scratch = {0};
    PointList points = {0};
    scene_add_points(&scratch, scene, &points);
    Box box = points_box(points);
    Place place = {{YAW, pitch, box_centre(box), .distance = vec3_length(box_size(box))}, .size = box_size(box)};
    place.camera.target.y = scene->ground;
    place.seen = camera_sees(place.camera, points);
    arena_release(&scratch);
    return place;
}

static void draw_entry(void *context, int index)
{
    const Lineup *lineup = context;
    const Place *place = &lineup->places[index];
    Camera camera = place->camera;
    Vec3 shift =
        vec3(box_centre(place->seen).x, ((float)lineup->baseline - ROW_HEIGHT / 2.f) / lineup->pixels_per_metre, 0);
    camera.target = vec3_add(camera.target, mat3_apply(mat3_transpose(camera_axes(camera)), shift));
    camera.height = ROW_HEIGHT / lineup->pixels_per_metre;

    Arena scratch = {0};
    const Stage *stage = stage_create(&scratch, &lineup->entries[index].scene, lineup->pool);
    RenderOptions options = {place->width, ROW_HEIGHT, .backdrop = BACKDROP_LIGHT, .skips_post = true};
    Rect row = sheet_tile(&lineup->sheet, place->row);
    Image canvas = lineup->sheet.image;
    canvas_paste(canvas, row.x + place->x, row.y, render(&scratch, stage, camera, options, lineup->pool).image);

    int middle = row.x + place->x + place->width / 2, bottom = row.y + row.height;
    canvas_text(canvas, middle, bottom + 16, lineup->entries[index].label,
                (TextStyle){13, SHEET_INK, place->width - 4, true});
    canvas_text(canvas, middle, bottom + 31, str_format(&scratch, "%.3g m tall", place->size.y),
                (TextStyle){11, SHEET_FAINT_INK, place->width, true});
    arena_release(&scratch);
}

// In tenths, every other one white.
static void draw_bar(const Lineup *lineup, Rect row, float pixels, const char *label)
{
    Image canvas = lineup->sheet.image;
    int x = row.x + BAR_ROOM / 2, foot = row.y + lineup->baseline, length = max_int((int)(pixels + 0.5f), 1);
    canvas_fill(canvas, (Rect){x - 4, foot - length, 8, length}, BAR_COLOR);
    for (int tenth = 1; length >= 40 && tenth < 10; tenth += 2) {
        int top = length * (tenth + 1) / 10, bottom = length * tenth / 10;
        canvas_fill(canvas, (Rect){x - 3, foot - top + 1, 6, top - bottom - 1}, BAR_STRIPE);
    }
    canvas_text(canvas, x, foot - length - 6, label, (TextStyle){13, BAR_COLOR, .centred = true});
}

// Gives the width of the longest row.
static int arrange(Lineup *lineup, int count)
{
    int row = 0, x = BAR_ROOM, longest = 620;
    for (Place *place = lineup->places; place < lineup->places + count; place++) {
        place->width = max_int((int)(box_size(place->seen).x * lineup->pixels_per_metre) + 2 * PADDING, NARROWEST);
        if (x + place->width > LONGEST_ROW) {
            row++;
            x = BAR_ROOM;
        }
        place->row = row;
        place->x = x;
        x += place->width;
        longest = max_int(longest, x);
    }
    return longest;
}

Image lineup_draw(Arena *arena, const char *title, const LineupEntry *entries, int count, float pitch, JobPool *pool)
{
    Lineup lineup = {entries, ARENA_ARRAY(arena, Place, count), .pool = pool};
    float above = 0, below = 0, widest = 1e-4f;
    for (int i = 0; i < count; i++) {
        Box seen = (lineup.places[i] = measure(&entries[i].scene, pitch)).seen;
        above = max_float(above, seen.max.y);
        below = max_float(below, -seen.min.y);
        widest = max_float(widest, box_size(seen).x);
    }
    bool are_tiny = count && max_float(above, widest) < 0.2f;
    float bar = (are_tiny ? 0.1f : 1) * camera_axes((Camera){.pitch = pitch}).row[1].y;
    above = max_float(above, bar);
    lineup.pixels_per_metre = min_float((ROW_HEIGHT - 2 * PADDING) / (above + below), WIDEST / widest);
    lineup.baseline = ROW_HEIGHT - PADDING - (int)(below * lineup.pixels_per_metre);

    int width = arrange(&lineup, count), rows = count ? lineup.places[count - 1].row + 1 : 1;
    SheetLayout layout = {title, .columns = 1, .rows = rows, .tile_width = width, .tile_height = ROW_HEIGHT};
    LIST_PUSH(arena, layout.subtitles, "At one scale, each in its own style");
    lineup.sheet = sheet_create(arena, layout);
    for (int row = 0; row < rows; row++) {
        Rect tile = sheet_tile(&lineup.sheet, row);
        canvas_fill(lineup.sheet.image, tile, BACKDROP_LIGHT);
        draw_bar(&lineup, tile, bar * lineup.pixels_per_metre, are_tiny ? "10 cm" : "1 m");
    }
    jobs_run(pool, count, draw_entry, &lineup);
    return lineup.sheet.image;
}

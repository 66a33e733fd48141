// Rows come in pairs, the reference above the model: three turntables and the heads. Then differences and distances.
#include "commands/preview/versus.h"

enum { COLUMNS = 8, TURNTABLES = 3, HEAD_ROW = 2 * TURNTABLES, DIFFERENCE_ROW = HEAD_ROW + 2, DISTANCE_ROW, ROWS };
enum { USUAL_TILE = 180, MOST_DISTANT_PIXELS = 2048 };

static const float HEAD_SHARE = 0.2f;
static const int TOP_FIRST[SIDE_COUNT] = {SIDE_REFERENCE, SIDE_MODEL};
static const char *const SIDE_NAMES[SIDE_COUNT] = {[SIDE_MODEL] = "model", [SIDE_REFERENCE] = "reference"};

// The points of both sides that lie in the top `share` of their own height.
static PointList top_points(Arena *arena, const Versus *versus, int first_side, int past_side, float share)
{
    PointList chosen = {0};
    for (const LikenessSide *side = versus->sides + first_side; side < versus->sides + past_side; side++) {
        float lowest = share < 1 ? (1 - share) * points_box(side->points).max.y : -FLT_MAX;
        EACH_ITEM (point, side->points) {
            if (point->y < lowest) continue;
            LIST_PUSH(arena, chosen, *point);
            if (share < 1) LIST_PUSH(arena, chosen, vec3(point->x, lowest, point->z));
        }
    }
    return chosen;
}

static void ring_of_cameras(Camera *cameras, float pitch)
{
    for (int i = 0; i < COLUMNS; i++)
        cameras[i] = (Camera){360.f * (float)i / COLUMNS, .pitch = pitch};
}

static void draw_row(Preview *preview, const Versus *versus, const Sheet *sheet, int row, Camera *cameras)
{
    int side = TOP_FIRST[row % SIDE_COUNT];
    preview_draw_views(preview, sheet, row * COLUMNS, &versus->sides[side].scene,
                       (ViewGrid){cameras, COLUMNS, COLUMNS, .sun_follows = true}, SIDE_NAMES[side]);
}

static void draw_turntables(Preview *preview, const Versus *versus, const Sheet *sheet, PointList points)
{
    static const float PITCHES[TURNTABLES] = {-20, 10, 50};
    Camera cameras[TURNTABLES * COLUMNS];
    for (int i = 0; i < TURNTABLES; i++)
        ring_of_cameras(&cameras[i * COLUMNS], PITCHES[i]);
    cameras_fit(cameras, COUNT_OF(cameras), points, 1);
    for (int row = 0; row < HEAD_ROW; row++)
        draw_row(preview, versus, sheet, row, &cameras[row / SIDE_COUNT * COLUMNS]);
}

// Each side's own top fifth, at the one scale that shows both.
static void draw_heads(Preview *preview, const Versus *versus, const Sheet *sheet)
{
    Camera cameras[SIDE_COUNT][COLUMNS];
    for (int i = 0; i < SIDE_COUNT; i++) {
        ring_of_cameras(cameras[i], 10);
        cameras_fit(cameras[i], COLUMNS, top_points(preview->arena, versus, TOP_FIRST[i], TOP_FIRST[i] + 1, HEAD_SHARE),
                    1);
    }
    float height = max_float(cameras[0][0].height, cameras[1][0].height);
    for (int i = 0; i < SIDE_COUNT; i++) {
        for (int column = 0; column < COLUMNS; column++) {
            cameras[i][column].height = height;
            cameras[i][column].distance += vec3_length(box_size(points_box(versus->sides[TOP_FIRST[i]].points)));
        }
        draw_row(preview, versus, sheet, HEAD_ROW + i, cameras[i]);
    }
}

static void put_fitted(const Sheet *sheet, int cell, Image image)
{
    Arena scratch = {0};
    sheet_put(sheet, cell, image_fit(&scratch, image, sheet->layout.tile_width, sheet->layout.tile_height));
    arena_release(&scratch);
}

static void draw_distances(Preview *preview, const Versus *versus, const Sheet *sheet, PointList points)
{
    Camera cameras[] = {{.yaw = 30, .pitch = 15}, {.yaw = 90, .pitch = 15}};
    cameras_fit(cameras, COUNT_OF(cameras), points, 1);
    for (int i = 0; i < SIDE_COUNT; i++) {
        Arena scratch = {0};
        const Stage *stage = stage_create(&scratch, &versus->sides[TOP_FIRST[i]].scene, preview->pool);
        for (int pair = 0; pair < COLUMNS / SIDE_COUNT; pair++) {
            int distance = GAME_DISTANCES[pair / COUNT_OF(cameras)],
                cell = DISTANCE_ROW * COLUMNS + SIDE_COUNT * pair + i;
            Camera camera = cameras[pair % COUNT_OF(cameras)];
            float density = game_pixels_per_metre(distance), pixels = ceilf(camera.height * density);
            camera.height = pixels / density;
            RenderOptions options = preview_render_options(preview);
            options.width = options.height = (int)clamp_float(pixels, 1, MOST_DISTANT_PIXELS);
            put_fitted(sheet, cell, render(&scratch, stage, camera, options, preview->pool).image);
            sheet_label(sheet, cell, str_format(&scratch, "at %d m", distance), SIDE_NAMES[TOP_FIRST[i]]);
        }
        arena_release(&scratch);
    }
}

void versus_draw(Preview *preview, const Versus *versus)
{
    Arena *arena = preview->arena;
    SheetLayout layout =
        preview_layout(preview, str_format(arena, "against %s", versus->name), COLUMNS, ROWS, USUAL_TILE);
    for (int i = 0; i < versus->summary.count; i++)
        LIST_PUSH(arena, layout.subtitles, versus->summary.items[i]);
    LIST_PUSH(arena, layout.subtitles, "In the silhouettes, orange is only the model and blue only the reference");
    Sheet sheet;
    if (!preview_sheet(preview, layout, &sheet)) return;

    PointList points = top_points(arena, versus, 0, SIDE_COUNT, 1);
    draw_turntables(preview, versus, &sheet, points);
    draw_heads(preview, versus, &sheet);
    for (int view = 0; view < LIKENESS_VIEWS; view++) {
        int cell = DIFFERENCE_ROW * COLUMNS + view;
        put_fitted(&sheet, cell, versus->likeness.differences[view]);
        sheet_label(&sheet, cell, LIKENESS_VIEW_LIST[view].name,
                    str_format(arena, "iou %.3f", versus->likeness.ious[view]));
    }
    draw_distances(preview, versus, &sheet, points);
    preview_save(preview, (SheetName){str_format(arena, "vs_%s", versus->name), .key = "vs_reference"}, sheet.image);
}

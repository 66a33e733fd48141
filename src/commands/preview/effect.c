// An effect at chosen moments, or playing. A particle's fade is dithered, and a floor is a thin grid.
#include "commands/preview/preview.h"
#include "render/placed.h"

enum { USUAL_SIZE = 200, USUAL_MOMENTS = 8, LONGEST_ROW = 12, FRAME_RATE = 30, MOST_FRAMES = 300, GRID_SQUARES = 8 };

// Lines at y = `height` under all of a box.
static const Asset *floor_grid(Arena *arena, Box box, float height)
{
    enum { LINES = 2 * (GRID_SQUARES + 1) };
    AssetSurface surface = {.vertex_count = 4 * LINES,
                            .triangle_count = 2 * LINES,
                            .positions = ARENA_RAW(arena, Vec3, 4 * LINES),
                            .normals = ARENA_RAW(arena, Vec3, 4 * LINES),
                            .indices = ARENA_RAW(arena, uint32_t, 6 * LINES)};
    Vec3 centre = vec3(box_centre(box).x, height, box_centre(box).z);
    float half = max_float(max_float(box_size(box).x, box_size(box).z), box_size(box).y / 2) / 2, width = half / 160;
    for (int line = 0; line < LINES; line++) {
        int step = line / 2, axis = line % 2 ? 0 : 2;
        Vec3 middle = vec3_add_scaled(centre, vec3_axis(axis), half * (2.f * (float)step / GRID_SQUARES - 1));
        Vec3 reach = axis ? vec3(half, 0, width) : vec3(width, 0, half);
        for (int corner = 0; corner < 4; corner++) {
            surface.positions[4 * line + corner] =
                vec3_add(middle, vec3_mul(reach, vec3(corner & 1 ? 1 : -1, 0, corner & 2 ? 1 : -1)));
            surface.normals[4 * line + corner] = vec3_axis(1);
        }
        static const int CORNERS[] = {0, 2, 1, 1, 2, 3};
        for (int i = 0; i < 6; i++)
            surface.indices[6 * line + i] = (uint32_t)(4 * line + CORNERS[i]);
    }
    Asset *grid = ARENA_NEW(arena, Asset);
    grid->bounds = box_around(centre, vec3(half, 0, half));
    AssetLevel level = {.triangle_count = surface.triangle_count};
    LIST_PUSH(arena, level.surfaces, surface);
    LIST_PUSH(arena, grid->levels, level);
    LIST_PUSH(arena, grid->bones, {.name = "root", .parent = -1});
    LIST_PUSH(arena, grid->materials,
              {.preset = "", .color_name = "", .color = 0x6a7080, .roughness = 1, .decal = NO_IMAGE});
    return grid;
}

// Aims the cameras so that they show every one of these moments.
static Scene *scenes_at(const Preview *preview, AngleList times, ViewGrid grid)
{
    const AssetEffect *effect = preview->asset->effect;
    Scene *scenes = ARENA_RAW(preview->arena, Scene, times.count);
    Arena scratch = {0};
    PointList points = {0};
    for (int i = 0; i < times.count; i++) {
        scenes[i] = scene_of_effect(preview->arena, preview->compiled, times.items[i]);
        scene_add_points(&scratch, &scenes[i], &points);
    }
    if (effect->has_floor) {
        Box box = points_box(points);
        const Asset *floor = floor_grid(preview->arena, box, (float)effect->floor);
        LIST_PUSH(&scratch, points, box_centre(floor->bounds));
        for (int i = 0; i < times.count; i++)
            LIST_PUSH(preview->arena, scenes[i].instances, instance_of(floor));
    }
    preview_aim(preview, grid, points);
    arena_release(&scratch);
    return scenes;
}

// The middles of equal spans, since an effect's very start and end are mostly empty.
static AngleList even_times(const Preview *preview, int count)
{
    AngleList times = {0};
    for (int i = 0; i < count; i++)
        LIST_PUSH(preview->arena, times, (float)(preview->asset->effect->duration * (i + 0.5) / count));
    return times;
}

typedef struct MomentJobs {
    const Preview *preview;
    const Sheet *sheet;
    const Scene *scenes;
    AngleList times;
    ViewGrid grid;
} MomentJobs;

static void draw_moment(void *context, int index)
{
    const MomentJobs *jobs = context;
    const Preview *preview = jobs->preview;
    int columns = jobs->sheet->layout.columns,
        alive = jobs->scenes[index].instances.count - preview->asset->effect->has_floor;
    Arena scratch = {0};
    const Stage *stage = stage_create(&scratch, &jobs->scenes[index], preview->pool);
    for (int view = 0; view < jobs->grid.count; view++) {
        int cell = (index / columns * jobs->grid.count + view) * columns + index % columns;
        sheet_render(jobs->sheet, cell, stage, &jobs->grid.cameras[view], 1, preview_render_options(preview),
                     preview->pool);
        sheet_label(jobs->sheet, cell, str_format(&scratch, "%.3g s", jobs->times.items[index]),
                    view ? camera_label(&scratch, jobs->grid.cameras[view]) : counted(&scratch, alive, "particle"));
    }
    arena_release(&scratch);
}

static void draw_moments(Preview *preview)
{
    const AssetEffect *effect = preview->asset->effect;
    AngleList times = preview->options.times.count ? preview->options.times : even_times(preview, USUAL_MOMENTS);
    ViewGrid grid = preview_views(preview, (ViewDefaults){"30", "12,55"});
    int blocks = jobs_range_count(times.count, LONGEST_ROW), columns = jobs_range_count(times.count, blocks);
    const char *subject =
        str_format(preview->arena, "%s over %g s%s", counted(preview->arena, effect->particles.count, "particle"),
                   effect->duration, effect->loop ? ", looping" : "");
    Sheet sheet;
    if (!preview_sheet(preview, preview_layout(preview, subject, columns, blocks * grid.count, USUAL_SIZE), &sheet))
        return;
    jobs_run(preview->pool, times.count, draw_moment,
             &(MomentJobs){preview, &sheet, scenes_at(preview, times, grid), times, grid});
    preview_save(preview, (SheetName){"effect", .key = "effect"}, sheet.image);
}

static void draw_playing(Preview *preview)
{
    float seconds = (float)preview->asset->effect->duration;
    AngleList times = even_times(preview, (int)clamp_float(seconds * FRAME_RATE + 0.5f, 2, MOST_FRAMES));
    ViewGrid grid = preview_views(preview, (ViewDefaults){"30", "12"});
    preview_save_scenes(preview, (SheetName){"animated_effect", "animated", "effect"}, scenes_at(preview, times, grid),
                        times.count, grid, seconds);
}

static bool has_effect(const Preview *preview)
{
    return preview->asset->effect;
}

// A model that is only an effect needs no --effect.
static bool shows_effect(const Preview *preview)
{
    return has_effect(preview) &&
           (call_flag(preview->call, "effect") || !preview->asset->levels.items[0].triangle_count);
}

static void draw_chosen_moments(Preview *preview)
{
    if (!call_flag(preview->call, "effect")) draw_moments(preview);
}

const PreviewSheet EFFECT_SHEET = {"effect", draw_moments, has_effect, .is_default = true};
const PreviewSheet EFFECT_AT_SHEET = {"at", draw_chosen_moments, .applies = has_effect};
const PreviewSheet EFFECT_ANIMATE_SHEET = {"animate", draw_playing, .applies = shows_effect};

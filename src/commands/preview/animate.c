// Looping animated PNGs: the model turning, or an animation playing.
#include "commands/preview/preview.h"

enum { TURN_FRAMES = 72, FRAME_RATE = 24, MOST_FRAMES = 480, USUAL_SIZE = 320, MOST_PIXELS = 1 << 28 };

typedef struct FrameJobs {
    const Preview *preview;
    Sheet *frames;
    const Scene *scenes; // one for each frame
    const Camera *cameras;
    int camera_step; // from one frame's cameras to the next's
} FrameJobs;

static void draw_frame(void *context, int index)
{
    const FrameJobs *jobs = context;
    const Sheet *frame = &jobs->frames[index];
    JobPool *pool = jobs->preview->pool;
    Arena scratch = {0};
    sheet_render(frame, 0, stage_create(&scratch, &jobs->scenes[index], pool),
                 jobs->cameras + index * jobs->camera_step, frame->layout.columns * frame->layout.rows,
                 preview_render_options(jobs->preview), pool);
    arena_release(&scratch);
}

static void save_animation(Preview *preview, SheetName name, FrameJobs jobs, ViewGrid grid, int count, float seconds)
{
    SheetLayout layout = preview_layout(preview, "", grid.columns, grid.count / grid.columns, USUAL_SIZE);
    layout.bare = true;
    if ((int64_t)count * grid.count * layout.tile_width * layout.tile_height > MOST_PIXELS) {
        call_fail(preview->call, "ask for fewer views or a smaller --size", "%d frames of this size are too many",
                  count);
        return;
    }
    Arena scratch = {0};
    jobs.frames = ARENA_RAW(&scratch, Sheet, count);
    Image *images = ARENA_RAW(&scratch, Image, count);
    for (int i = 0; i < count; i++)
        images[i] = (jobs.frames[i] = sheet_create(&scratch, layout)).image;
    jobs_run(sheet_tile_pool(jobs.frames, preview_render_options(preview), preview->pool), count, draw_frame, &jobs);
    name.stem = preview_variant_stem(preview, name.stem);
    preview_save_file(preview, name, png_encode_animation(&scratch, images, count, seconds, preview->pool));
    arena_release(&scratch);
}

void preview_save_scenes(Preview *preview, SheetName name, const Scene *scenes, int count, ViewGrid grid, float seconds)
{
    save_animation(preview, name, (FrameJobs){preview, .scenes = scenes, .cameras = grid.cameras}, grid, count,
                   seconds);
}

static void animate_turntable(Preview *preview)
{
    Camera first = preview_views(preview, (ViewDefaults){"30", "15"}).cameras[0];
    ViewGrid turn = {ARENA_RAW(preview->arena, Camera, TURN_FRAMES), TURN_FRAMES, .count = TURN_FRAMES};
    for (int i = 0; i < TURN_FRAMES; i++)
        turn.cameras[i] = (Camera){first.yaw + 360.f * (float)i / TURN_FRAMES, .pitch = first.pitch};
    Scene scene = preview_scene(preview);
    scene.instances.items[0].variant = preview->options.variant;
    Preview steady = *preview;
    steady.options.tight = false;
    preview_aim(&steady, turn, preview_points(preview, &scene));
    Scene *scenes = ARENA_RAW(preview->arena, Scene, TURN_FRAMES);
    for (int i = 0; i < TURN_FRAMES; i++) {
        scenes[i] = scene;
        scene_turn_lights(&scenes[i], turn.cameras[i].yaw);
    }
    FrameJobs jobs = {preview, .scenes = scenes, .cameras = turn.cameras, .camera_step = 1};
    save_animation(preview, (SheetName){"animated", "animated", "turntable"}, jobs, (ViewGrid){&first, 1, .count = 1},
                   TURN_FRAMES, (float)TURN_FRAMES / FRAME_RATE);
}

// A smooth clip gets frames between its own.
static void animate_clip(Preview *preview, const AssetClip *clip)
{
    float seconds = (float)clip->frames / clip->fps;
    int count = clip->step ? clip->frames : (int)min_float(seconds * FRAME_RATE + 0.5f, MOST_FRAMES);
    count = min_int(max_int(count, clip->frames), MOST_FRAMES);
    float *times = ARENA_RAW(preview->arena, float, count);
    for (int i = 0; i < count; i++)
        times[i] = seconds * ((float)i + (clip->step ? 0.5f : 0)) / (float)count;
    ViewGrid grid = preview_views(preview, (ViewDefaults){"30", "12"});
    Scene *scenes = preview_posed_scenes(preview, clip, times, count, grid);
    for (int i = 0; i < count; i++)
        scenes[i].instances.items[0].variant = preview->options.variant;
    SheetName name = {str_format(preview->arena, "animated_%s", clip->name), "animated", clip->name};
    preview_save_scenes(preview, name, scenes, count, grid, seconds);
}

static void draw(Preview *preview)
{
    StrList names = call_texts(preview->call, "pose");
    if (!names.count) animate_turntable(preview);
    for (int i = 0; i < names.count; i++) {
        const AssetClip *clip = preview_find_clip(preview, names.items[i]);
        if (clip) animate_clip(preview, clip);
    }
}

// An effect's own sheet does its animating.
static bool applies(const Preview *preview)
{
    return preview->asset->levels.items[0].triangle_count > 0 && !call_flag(preview->call, "effect");
}

const PreviewSheet ANIMATE_SHEET = {"animate", draw, .applies = applies};

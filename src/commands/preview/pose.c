// The frames of an animation, left to right, a row for each view.
#include "asset/pose.h"
#include "commands/preview/preview.h"

enum { LONGEST_ROW = 24, MOST_FRAMES_TO_AIM_AT = 48 };

const AssetClip *preview_find_clip(Preview *preview, const char *name)
{
    StrList names = {0};
    for (int i = 0; i < preview->asset->clips.count; i++)
        LIST_PUSH(preview->arena, names, preview->asset->clips.items[i].name);
    int found = str_list_find(names, name);
    if (found >= 0) return &preview->asset->clips.items[found];
    call_fail(preview->call, names_advice(preview->arena, names, name, "add it under `animations`"),
              "'%s' has no animation '%s'", preview->model->name, name);
    return NULL;
}

bool preview_check_frames(Preview *preview, const AssetClip *clip)
{
    IntList frames = preview->options.frames;
    for (int i = 0; i < frames.count; i++) {
        if (frames.items[i] < clip->frames) continue;
        call_fail(preview->call, str_format(preview->arena, "give frames from 0 to %d", clip->frames - 1),
                  "'%s' has no frame %d", clip->name, frames.items[i]);
        return false;
    }
    return true;
}

Scene *preview_posed_scenes(const Preview *preview, const AssetClip *clip, const float *times, int count, ViewGrid grid)
{
    Scene *scenes = ARENA_RAW(preview->arena, Scene, count);
    Arena scratch = {0};
    PointList points = {0};
    for (int i = 0; i < count; i++) {
        scenes[i] = preview_posed_scene(preview, clip_skinning(preview->arena, preview->asset, clip, times[i]));
        if (i % jobs_range_count(count, MOST_FRAMES_TO_AIM_AT) == 0) scene_add_points(&scratch, &scenes[i], &points);
    }
    preview_aim(preview, grid, points);
    arena_release(&scratch);
    return scenes;
}

// For each id, where the point of its parts that is furthest from its pivot has got to.
static json_t *part_ends(const Preview *preview, const Affine *skinning)
{
    const Asset *asset = preview->asset;
    const AssetLevel *level = &asset->levels.items[0];
    float *reaches = ARENA_ARRAY(preview->arena, float, asset->bones.count);
    Vec3 *ends = ARENA_ARRAY(preview->arena, Vec3, asset->bones.count);
    EACH_ITEM (surface, level->surfaces) {
        for (int i = 0; i < 3 * surface->triangle_count; i++) {
            int part = surface_part(surface, i / 3), vertex = (int)surface->indices[i];
            if (part < 0 || part >= asset->parts.count) continue;
            int bone = asset->parts.items[part].bone;
            float reach = vec3_distance2(surface->positions[vertex], asset->bones.items[bone].pivot);
            if (reach <= reaches[bone]) continue;
            reaches[bone] = reach;
            ends[bone] = affine_apply(pose_vertex_matrix(surface, vertex, skinning), surface->positions[vertex]);
        }
    }
    json_t *by_id = json_object();
    for (int b = 0; b < asset->bones.count; b++)
        if (reaches[b] > 0) json_object_set_new(by_id, asset->bones.items[b].name, json_rounded_vec3(ends[b], 4));
    return by_id;
}

typedef struct FrameJobs {
    const Preview *preview;
    const Sheet *sheet;
    const Scene *scenes;
    const int *frames;
    const float *times;
    ViewGrid grid;
} FrameJobs;

static void draw_frame(void *context, int index)
{
    const FrameJobs *jobs = context;
    JobPool *pool = jobs->preview->pool;
    int columns = jobs->sheet->layout.columns;
    Arena scratch = {0};
    const Stage *stage = stage_create(&scratch, &jobs->scenes[index], pool);
    const char *label = str_format(&scratch, "frame %d  ·  %.2f s", jobs->frames[index], jobs->times[index]);
    for (int view = 0; view < jobs->grid.count; view++) {
        int cell = (index / columns * jobs->grid.count + view) * columns + index % columns;
        const Camera *camera = &jobs->grid.cameras[view];
        sheet_render(jobs->sheet, cell, stage, camera, 1, preview_render_options(jobs->preview), pool);
        sheet_label(jobs->sheet, cell, label, index % columns ? NULL : camera_label(&scratch, *camera));
    }
    arena_release(&scratch);
}

static void draw_pose(Preview *preview, const AssetClip *clip)
{
    Arena *arena = preview->arena;
    IntList frames = preview->options.frames;
    for (int frame = 0; !preview->options.frames.count && frame < clip->frames; frame++)
        LIST_PUSH(arena, frames, frame);
    float *times = ARENA_RAW(arena, float, frames.count);
    for (int i = 0; i < frames.count; i++)
        times[i] = (float)frames.items[i] / clip->fps;

    ViewGrid grid = preview_views(preview, (ViewDefaults){"30,90", "12"});
    if (!preview->options.views.count && !preview->options.pitches.count) grid.cameras[1].pitch = 5;
    int blocks = jobs_range_count(frames.count, LONGEST_ROW), columns = jobs_range_count(frames.count, blocks);
    const char *subject = str_format(arena, "%s, %s at %g a second%s", clip->name,
                                     counted(arena, clip->frames, "frame"), clip->fps, clip->loop ? ", looping" : "");
    Sheet sheet;
    if (!preview_sheet(preview, preview_layout(preview, subject, columns, blocks * grid.count, 200), &sheet)) return;
    const Scene *scenes = preview_posed_scenes(preview, clip, times, frames.count, grid);
    jobs_run(sheet_tile_pool(&sheet, preview_render_options(preview), preview->pool), frames.count, draw_frame,
             &(FrameJobs){preview, &sheet, scenes, frames.items, times, grid});
    preview_save(preview, (SheetName){str_format(arena, "pose_%s", clip->name), "pose", clip->name}, sheet.image);

    for (int i = 0; i < preview->options.frames.count; i++)
        json_object_set_new(json_object_at(json_object_at(preview->call->data, "ends"), clip->name),
                            str_format(arena, "%d", frames.items[i]),
                            part_ends(preview, scenes[i].instances.items[0].skinning));
}

static void draw(Preview *preview)
{
    StrList names = call_texts(preview->call, "pose");
    for (int i = 0; i < names.count; i++) {
        const AssetClip *clip = preview_find_clip(preview, names.items[i]);
        if (clip && preview_check_frames(preview, clip)) draw_pose(preview, clip);
    }
}

const PreviewSheet POSE_SHEET = {"pose", .draw = draw};

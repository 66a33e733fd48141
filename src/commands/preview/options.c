// The options that steer sheets, and the cameras that they give.
#include <stdlib.h>

#include "commands/preview/preview.h"

enum { SMALLEST_TILE = 16, LARGEST_TILE = 2048, LONGEST_LIST = 360 };

static const struct {
    const char *name;
    float yaw, pitch;
} NAMED_VIEWS[] = {
    {"front", 0, 0},         {"front-left", 45, 0}, {"side", 90, 0},        {"left", 90, 0},
    {"back-left", 135, 0},   {"back", 180, 0},      {"back-right", 225, 0}, {"right", 270, 0},
    {"front-right", 315, 0}, {"top", 0, 90},        {"bottom", 0, -90},
};

static StrList split_list(Call *call, const char *option, const char *text)
{
    StrList items = text ? str_split(call->arena, str_replace(call->arena, text, " ", ""), ',') : (StrList){0};
    if (items.count <= LONGEST_LIST) return items;
    call_fail(call, "give fewer", "--%s has more than %d values", option, LONGEST_LIST);
    return (StrList){0};
}

static bool parse_number(const char *text, float limit, float *number)
{
    char *end;
    *number = strtof(text, &end) + 0;
    return end != text && !*end && fabsf(*number) <= limit;
}

static AngleList read_numbers(Call *call, const char *option, const char *text, float limit, const char *fix)
{
    AngleList numbers = {0};
    StrList items = split_list(call, option, text);
    for (int i = 0; i < items.count; i++)
        if (!parse_number(items.items[i], limit, LIST_ADD(call->arena, numbers)))
            call_fail(call, fix, "--%s cannot be '%.40s'", option, items.items[i]);
    return numbers;
}

static AngleList read_pitches(Call *call, const char *text)
{
    return read_numbers(call, "pitch", text, 90, "give degrees from -90 to 90, such as 5,30");
}

static CameraList read_views(Call *call, const char *text)
{
    StrList items = split_list(call, "views", text), names = {0};
    for (int i = 0; i < COUNT_OF(NAMED_VIEWS); i++)
        LIST_PUSH(call->arena, names, NAMED_VIEWS[i].name);
    CameraList views = {0};
    for (int i = 0; i < items.count; i++) {
        int named = str_list_find(names, items.items[i]);
        Camera view = {0};
        if (named >= 0)
            view = (Camera){NAMED_VIEWS[named].yaw, .pitch = NAMED_VIEWS[named].pitch};
        else if (!parse_number(items.items[i], 3600, &view.yaw))
            call_fail(call, names_advice(call->arena, names, items.items[i], "give names or degrees, such as front,34"),
                      "there is no view '%.40s'", items.items[i]);
        LIST_PUSH(call->arena, views, view);
    }
    return views;
}

static IntList read_frames(Call *call)
{
    static const char *const FIX = "give whole numbers from 0, such as 0,4";
    AngleList numbers = read_numbers(call, "frame", call_text(call, "frame", NULL), 1e6f, FIX);
    IntList frames = {0};
    for (int i = 0; i < numbers.count && !call->findings.errors_met; i++) {
        if (numbers.items[i] != floorf(fabsf(numbers.items[i])))
            call_fail(call, FIX, "--frame cannot be %g", numbers.items[i]);
        LIST_PUSH(call->arena, frames, (int)numbers.items[i]);
    }
    if (frames.count && !call_texts(call, "pose").count)
        call_fail(call, "name the animation with --pose", "--frame has no animation to choose from");
    return frames;
}

static void read_frame_box(Call *call, PreviewOptions *options)
{
    static const char *const FIX = "give two different corners, such as -0.2,1,-0.2,0.2,1.4,0.2";
    const char *text = call_text(call, "frame-box", NULL);
    if (!text) return;
    AngleList numbers = read_numbers(call, "frame-box", text, 1e6f, FIX);
    const float *n = numbers.items;
    options->has_frame_box = numbers.count == 6 && !vec3_equal(vec3(n[0], n[1], n[2]), vec3(n[3], n[4], n[5]));
    if (options->has_frame_box)
        options->frame_box = box_include(box_include(box_empty(), vec3(n[0], n[1], n[2])), vec3(n[3], n[4], n[5]));
    else
        call_fail(call, FIX, "--frame-box is not a box");
}

static const AssetVariant *read_variant(const Preview *preview)
{
    const char *name = call_text(preview->call, "variant", NULL);
    if (!name) return NULL;
    StrList names = {0};
    for (int i = 0; i < preview->asset->variants.count; i++)
        LIST_PUSH(preview->arena, names, preview->asset->variants.items[i].name);
    int found = str_list_find(names, name);
    if (found >= 0) return &preview->asset->variants.items[found];
    call_fail(preview->call, names_advice(preview->arena, names, name, "add it under `variants`"),
              "'%s' has no variant '%s'", preview->model->name, name);
    return NULL;
}

// Dark when nearly all of the model is as pale as the light backdrop, and no outline sets it off.
static Color fitting_backdrop(const Preview *preview)
{
    const AssetLevel *level = &preview->asset->levels.items[0];
    float pale = 0, whole = 0;
    EACH_ITEM (surface, level->surfaces) {
        const AssetMaterial *material = &preview->asset->materials.items[surface->material];
        bool is_pale = material->decal == NO_IMAGE && !surface->colors &&
                       vec3_least(color_linear(asset_variant_color(preview->options.variant, material->color))) > 0.6f;
        for (const uint32_t *corner = surface->indices; corner < surface->indices + 3 * surface->triangle_count;
             corner += 3) {
            const Vec3 *points = surface->positions;
            float area = vec3_length(triangle_cross(points[corner[0]], points[corner[1]], points[corner[2]]));
            whole += area;
            pale += is_pale ? area : 0;
        }
    }
    return pale > 0.75f * whole && preview->model->style->look.outline == 0 ? BACKDROP_DARK : BACKDROP_LIGHT;
}

static Color read_backdrop(const Preview *preview)
{
    const char *name = call_text(preview->call, "bg", "auto");
    if (str_equal(name, "auto")) return fitting_backdrop(preview);
    return str_equal(name, "none") ? BACKDROP_NONE : str_equal(name, "dark") ? BACKDROP_DARK : BACKDROP_LIGHT;
}

static int read_size(Call *call, const Project *project)
{
    if (!json_object_get(call->arguments, "size")) return project->preview_size;
    double size = call_number(call, "size", 0);
    if (size >= SMALLEST_TILE && size <= LARGEST_TILE && size == floor(size)) return (int)size;
    call_fail(call, str_format(call->arena, "give whole pixels from %d to %d", SMALLEST_TILE, LARGEST_TILE),
              "--size cannot be %g", size);
    return 0;
}

bool preview_read_options(Preview *preview)
{
    Call *call = preview->call;
    PreviewOptions *options = &preview->options;
    options->size = read_size(call, preview->model->project);
    options->frames = read_frames(call);
    options->times = read_numbers(call, "at", call_text(call, "at", NULL), 1e6f, "give seconds, such as 0,0.1,0.5");
    options->views = read_views(call, call_text(call, "views", NULL));
    options->pitches = read_pitches(call, call_text(call, "pitch", NULL));
    options->variant = read_variant(preview);
    options->backdrop = read_backdrop(preview);
    options->camera_light = call_flag(call, "fill") ? 0.35f : 0;
    options->tight = call_flag(call, "tight");
    read_frame_box(call, options);
    if (json_object_get(call->arguments, "ref-height") && !*call_text(call, "vs", ""))
        call_fail(call, "add --vs FILE", "--ref-height has no reference to scale");
    return !call->findings.errors_met;
}

ViewGrid preview_views(const Preview *preview, ViewDefaults defaults)
{
    const PreviewOptions *options = &preview->options;
    CameraList views = options->views.count ? options->views : read_views(preview->call, defaults.views);
    AngleList pitches = options->pitches.count ? options->pitches : read_pitches(preview->call, defaults.pitches);
    ViewGrid grid = {.columns = views.count, .count = views.count * pitches.count};
    grid.cameras = ARENA_RAW(preview->arena, Camera, grid.count);
    for (int i = 0; i < grid.count; i++) {
        grid.cameras[i] = views.items[i % views.count];
        if (grid.cameras[i].pitch == 0) grid.cameras[i].pitch = pitches.items[i / views.count];
    }
    return grid;
}

void preview_aim(const Preview *preview, ViewGrid grid, PointList points)
{
    if (preview->options.has_frame_box) {
        points = (PointList){0};
        points_add_box(preview->arena, &points, preview->options.frame_box);
    }
    const Look *look = &preview->model->style->look;
    float outline = look->outline_space == OUTLINE_METRES ? look->outline : 0;
    cameras_fit(grid.cameras, grid.count, points, 1);
    for (int i = 0; i < grid.count; i++) {
        if (preview->options.tight) grid.cameras[i] = camera_fit_tightly(grid.cameras[i], points, 1);
        grid.cameras[i].height += 2 * outline;
    }
}

#include "render/render.h"

#include <assert.h>

#include "base/system.h"
#include "render/post.h"
#include "render/shot.h"

typedef struct Drawing {
    Shot shot;
    Picture picture;
} Drawing;

static Shot aim(const Stage *stage, Camera camera, RenderOptions options)
{
    const Scene *scene = &stage->scene;
    const Look *look = &scene->look;
    return (Shot){
        .stage = stage,
        .camera = camera,
        .options = options,
        .axes = camera_axes(camera),
        .to_world = mat3_transpose(camera_axes(camera)),
        .eye = camera_eye(camera),
        .pixel_size = camera.height / (float)options.height,
        .projection = camera_projection(camera, options.width, options.height),
        .sun_light = vec3_scale(color_linear(look->sun_color), look->sun_energy),
        .fill_light = vec3_scale(color_linear(look->fill_color), look->fill_energy),
        .toon_shadow = scene->has_toon_shadow ? color_linear(scene->toon_shadow) : vec3_all(0),
        .rim_light = vec3_scale(color_linear(look->rim_light_color), look->rim_light),
        .fog_color = color_linear(look->fog_color),
        .backdrop = color_linear(options.backdrop),
    };
}

static Film film_create(Arena *arena, int width, int height)
{
    Film film = {.stride = simd_padded(width)};
    int count = film.stride * height;
    for (int c = 0; c < 3; c++)
        film.light[c] = ARENA_ARRAY(arena, float, count);
    film.weight = ARENA_ARRAY(arena, float, count);
    film.coverage = ARENA_ARRAY(arena, float, count);
    return film;
}

// The nearest of a pixel's samples.
static PixelHit pixel_hit(const Shot *shot, size_t first)
{
    const Frame *frame = &shot->frame;
    size_t nearest = first;
    for (size_t at = first; at < first + (size_t)frame->samples; at++)
        if (frame->depths[at] < frame->depths[nearest]) nearest = at;
    if (frame->depths[nearest] == NOTHING_DRAWN) return (PixelHit){-1, -1, NOTHING_DRAWN};
    const Draw *draw = &shot->stage->draws.items[frame->draws[nearest]];
    int part = surface_part(draw->surface->source, frame->triangles[nearest] & ~TRIANGLE_FROM_BEHIND);
    return (PixelHit){(int)(draw->instance - shot->stage->scene.instances.items), part, frame->depths[nearest]};
}

static float share_drawn(const Frame *frame, size_t first)
{
    int drawn = 0;
    for (size_t at = first; at < first + (size_t)frame->samples; at++)
        drawn += frame->depths[at] != NOTHING_DRAWN;
    return (float)drawn / (float)frame->samples;
}

static void survey_rows(void *context, int begin, int end)
{
    const Drawing *drawing = context;
    const Shot *shot = &drawing->shot;
    int width = shot->frame.width;
    for (int y = begin; y < end; y++) {
        size_t first = (size_t)y * (size_t)shot->frame.stride, samples = (size_t)shot->frame.samples;
        const float *shaded = shot->film.coverage ? shot->film.coverage + y * shot->film.stride : NULL;
        uint8_t *coverage = drawing->picture.coverage + y * width;
        for (int x = 0; x < width; x++)
            coverage[x] = (uint8_t)((shaded ? shaded[x] : share_drawn(&shot->frame, first + x * samples)) * 255 + 0.5f);
        for (int x = 0; drawing->picture.hits && x < width; x++)
            drawing->picture.hits[y * width + x] = pixel_hit(shot, first + x * samples);
    }
}

static void shade_one_band(void *shot, int band)
{
    shade_band(shot, band);
}

// Changes `under` to show `over` on top of it.
static void lay_film_over(Film over, Film under, int height)
{
    for (int i = 0; i < over.stride * height; i++) {
        if (over.coverage[i] == 0) continue;
        float showing = under.coverage[i] * (1 - over.coverage[i]);
        for (int c = 0; c < 3; c++)
            under.light[c][i] = over.light[c][i] * over.coverage[i] / over.weight[i] +
                                under.light[c][i] * showing / max_float(under.weight[i], 1e-12f);
        under.weight[i] = under.coverage[i] = min_float(over.coverage[i] + showing, 1);
    }
}

// Notes how far this layer reached, and gives whether it drew anything. The margin keeps a shared edge from counting
// twice.
static bool peel(const Shot *layer, size_t count, float *peeled)
{
    bool has_any = false;
    for (size_t i = 0; i < count; i++) {
        bool is_drawn = layer->frame.depths[i] < layer->opaque_depths[i];
        peeled[i] = is_drawn ? layer->frame.depths[i] + 0.05f * layer->pixel_size : NOTHING_DRAWN;
        has_any |= is_drawn;
    }
    return has_any;
}

// Depth peeling (Everitt 2001). The shot's own frame is left with the nearest layer.
static void draw_clear_layers(Arena *scratch, const Shot *shot, JobPool *pool)
{
    enum { MOST_LAYERS = 8 };
    const Frame *frame = &shot->frame;
    size_t count = (size_t)frame->height * (size_t)frame->stride;
    float *peeled = ARENA_RAW(scratch, float, count);
    Shot layer = *shot;
    layer.opaque_depths = ARENA_COPY(scratch, frame->depths, count);
    Film films[MOST_LAYERS];
    int layers = 0;
    while (layers < MOST_LAYERS) {
        if (layers == 1) layer.frame = frame_create(scratch, frame->width, frame->height, frame->samples);
        if (layers) layer.frame.peeled = peeled;
        memcpy(layer.frame.depths, layer.opaque_depths, count * sizeof(float));
        rasterise(shot->stage, &layer.frame, (RasterOptions){shot->projection, .clear_layer = true}, pool);
        if (!peel(&layer, count, peeled)) break;
        films[layers++] = layer.film = film_create(scratch, frame->width, frame->height);
        jobs_run(pool, jobs_range_count(frame->height, BAND_ROWS), shade_one_band, &layer);
    }
    while (layers--)
        lay_film_over(films[layers], shot->film, frame->height);
}

static void develop_rows(void *context, int begin, int end)
{
    const Drawing *drawing = context;
    DevelopKernel *develop = SIMD_PICK(develop_row, system_vector_lanes());
    Image image = drawing->picture.image;
    Arena scratch = {0};
    int32_t *row = ARENA_RAW(&scratch, int32_t, drawing->shot.film.stride);
    int stride = drawing->shot.film.stride;
    float *glow = ARENA_ARRAY(&scratch, float, 3 * stride);
    for (int y = begin; y < end; y++) {
        for (int c = 0; c < 3 && drawing->shot.glow.light[c]; c++)
            glow_along_row(&drawing->shot.glow, c, y, glow + c * stride);
        develop(&drawing->shot, y, glow, row);
        memcpy(image.pixels + 4 * (size_t)y * (size_t)image.width, row, 4 * (size_t)image.width);
    }
    arena_release(&scratch);
}

static Picture draw(Arena *arena, const Stage *stage, Camera camera, RenderOptions options, JobPool *pool)
{
    int width = options.width, height = options.height, samples = options.samples ? options.samples : 4;
    assert(width > 0 && height > 0 && width <= IMAGE_LONGEST_SIDE && (int64_t)width * height * samples < 1 << 30);
    assert(height <= IMAGE_LONGEST_SIDE && (samples == 1 || samples == 4 || samples == 16));
    int pixel_count = width * height;
    Drawing drawing = {aim(stage, camera, options), {.coverage = ARENA_RAW(arena, uint8_t, pixel_count)}};
    if (options.wants_hits) drawing.picture.hits = ARENA_RAW(arena, PixelHit, pixel_count);

    Arena scratch = {0};
    Shot *shot = &drawing.shot;
    shot->frame = frame_create(&scratch, width, height, samples);
    rasterise(stage, &shot->frame, (RasterOptions){shot->projection, .pixel_size = shot->pixel_size}, pool);
    if (!options.skips_shading) {
        shot->film = film_create(&scratch, width, height);
        jobs_run(pool, jobs_range_count(height, BAND_ROWS), shade_one_band, shot);
        if (stage->has_clear_surfaces) draw_clear_layers(&scratch, shot, pool);
        if (stage->scene.look.glow) shot->glow = glow_create(&scratch, shot);
        drawing.picture.image = (Image){width, height, 4, arena_alloc_raw(arena, (size_t)pixel_count, 4)};
        jobs_run_ranges(pool, height, 4 * BAND_ROWS, develop_rows, &drawing);
    } else if (stage->has_clear_surfaces) {
        rasterise(stage, &shot->frame, (RasterOptions){shot->projection, .clear_layer = true}, pool);
    }
    jobs_run_ranges(pool, height, 4 * BAND_ROWS, survey_rows, &drawing);
    arena_release(&scratch);
    return drawing.picture;
}

Picture render(Arena *arena, const Stage *stage, Camera camera, RenderOptions options, JobPool *pool)
{
    const Scene *scene = &stage->scene;
    const Post *post = &scene->look.post;
    bool is_for_inspection = scene->wire || scene->painter || scene->unlit || options.skips_shading;
    if (post->kind == POST_NONE || options.skips_post || is_for_inspection)
        return draw(arena, stage, camera, options, pool);

    // Soft edges and a dithered backdrop would both speckle the silhouette.
    if (post->kind == POST_RETRO) options.samples = 1;
    if (post->kind == POST_RETRO && options.backdrop != BACKDROP_NONE)
        options.backdrop = post_nearest_color(post, options.backdrop);
    Picture picture = draw(arena, stage, camera, options, pool);
    picture.image = post_apply(arena, post, picture.image, pool);
    return picture;
}

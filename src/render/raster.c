// Triangles go through in waves, so that memory does not grow with the scene: batches of draws are projected and sorted
// into bands side by side, and then each band is filled in the batches' order.
#include "render/raster.h"

#include "base/system.h"

enum { BATCH_TRIANGLES = 4096, WAVE_BATCHES = 32 };

typedef struct Batch {
    Arena arena;
    int first_draw, end_draw, most_triangles;
    ScreenTriangle *triangles;
    int triangle_count;
    IntList *bands;
} Batch;

typedef struct Wave {
    const Stage *stage;
    const Frame *frame;
    RasterOptions options;
    FillKernel *fill;
    float grid; // every sample lies at the middle of a cell of a grid this many times finer than pixels
    bool is_first;
    Batch batches[WAVE_BATCHES];
    int batch_count;
} Wave;

typedef struct ProjectedVertex {
    ScreenCorner corner;
    Vec2 pixel; // unless it is too near
} ProjectedVertex;

// No two samples of a pixel share a row or a column.
static void place_samples(Arena *arena, Frame *frame)
{
    static const uint8_t ROWS_OF_4[] = {2, 0, 3, 1};
    static const uint8_t ROWS_OF_16[] = {8, 1, 12, 5, 15, 9, 2, 6, 13, 10, 3, 0, 7, 14, 11, 4};
    frame->sample_x = ARENA_RAW(arena, float, frame->stride);
    frame->sample_y = ARENA_RAW(arena, float, frame->stride);
    for (int i = 0; i < frame->stride; i++) {
        int row = frame->samples == 16 ? ROWS_OF_16[i % 16] : frame->samples == 4 ? ROWS_OF_4[i % 4] : 0;
        frame->sample_x[i] = ((float)i + 0.5f) / (float)frame->samples;
        frame->sample_y[i] = ((float)row + 0.5f) / (float)frame->samples;
    }
}

static void *frame_array(Arena *arena, const Frame *frame)
{
    return arena_alloc_raw(arena, (size_t)frame->height, (size_t)frame->stride * sizeof(float));
}

static Frame frame_with_depths(Arena *arena, int width, int height, int samples)
{
    Frame frame = {width, height, samples, .stride = simd_padded(width * samples)};
    place_samples(arena, &frame);
    frame.depths = frame_array(arena, &frame);
    return frame;
}

Frame frame_of_depths(Arena *arena, int width, int height)
{
    return frame_with_depths(arena, width, height, 1);
}

Frame frame_create(Arena *arena, int width, int height, int samples)
{
    Frame frame = frame_with_depths(arena, width, height, samples);
    frame.draws = frame_array(arena, &frame);
    frame.triangles = frame_array(arena, &frame);
    frame.weights[0] = frame_array(arena, &frame);
    frame.weights[1] = frame_array(arena, &frame);
    return frame;
}

// The projection from an instance's model space.
static Projection project_through(Projection projection, Affine transform)
{
    projection.xyz = affine_multiply(projection.xyz, transform);
    projection.w_offset += vec3_dot(projection.w, transform.move);
    projection.w = mat3_apply(mat3_transpose(transform.linear), projection.w);
    return projection;
}

static inline ScreenCorner project(const Projection *projection, Vec3 point)
{
    Vec3 projected = affine_apply(projection->xyz, point);
    return (ScreenCorner){projected.x, projected.y, projected.z, vec3_dot(projection->w, point) + projection->w_offset};
}

// Whether a box lies wholly beyond one side of the picture, which is widened by `slack` pixels.
static bool is_out_of_sight(const Frame *frame, const Projection *projection, Box box, float slack)
{
    unsigned beyond = ~0U;
    for (int i = 0; i < 8 && beyond; i++) {
        ScreenCorner c = project(projection, vec3((i & 1 ? box.max : box.min).x, (i & 2 ? box.max : box.min).y,
                                                  (i & 4 ? box.max : box.min).z));
        beyond &= (c.x < -slack * c.w) | (c.x > ((float)frame->width + slack) * c.w) << 1 | (c.y < -slack * c.w) << 2 |
                  (c.y > ((float)frame->height + slack) * c.w) << 3 | (c.z < projection->near) << 4;
    }
    return beyond;
}

// A vertex of the shell that makes an outline. `pixel_size` is in the model's units, at the camera's target.
static ScreenCorner project_pushed(const Projection *projection, const Look *look, float pixel_size, Vec3 point,
                                   Vec3 push)
{
    if (look->outline_space == OUTLINE_METRES) return project(projection, vec3_add_scaled(point, push, look->outline));
    float pixel = project(projection, point).w * pixel_size;
    return project(projection, vec3_add_scaled(point, push, look->outline * pixel));
}

static void project_vertices(const Wave *wave, const Draw *draw, const Projection *projection,
                             ProjectedVertex *restrict vertices)
{
    const StageSurface *surface = draw->surface;
    float pixel_size = wave->options.pixel_size / vec3_length(draw->instance->transform.linear.row[1]);
    for (int v = 0; v < surface->source->vertex_count; v++) {
        ScreenCorner corner = draw->is_outline ? project_pushed(projection, &wave->stage->scene.look, pixel_size,
                                                                surface->positions[v], surface->pushes[v])
                                               : project(projection, surface->positions[v]);
        float scale = 1 / corner.w;
        vertices[v] = (ProjectedVertex){corner, {corner.x * scale, corner.y * scale}};
    }
}

// The pixels along one axis that have a sample between the least and the greatest of three places. False without any.
static inline bool span_pixels(float a, float b, float c, float grid, int size, int16_t *first, int16_t *last)
{
    float low = ceilf(min_float(min_float(a, b), c) * grid - 0.51f);
    float high = floorf(max_float(max_float(a, b), c) * grid - 0.49f);
    low = max_float(low, 0);
    high = min_float(high, (float)size * grid - 1);
    if (!(low <= high)) return false;
    *first = (int16_t)(low * (1 / grid));
    *last = (int16_t)(high * (1 / grid));
    return true;
}

// Positive when the corners run anticlockwise as seen, even if some are behind the eye.
static float homogeneous_winding(ScreenCorner a, ScreenCorner b, ScreenCorner c)
{
    return (float)(a.w * ((double)c.x * b.y - (double)b.x * c.y) + b.w * ((double)a.x * c.y - (double)c.x * a.y) +
                   c.w * ((double)b.x * a.y - (double)a.x * b.y));
}

static void add_triangles(const Wave *wave, Batch *batch, int draw_index, const ProjectedVertex *vertices)
{
    const Draw *draw = &wave->stage->draws.items[draw_index];
    const StageSurface *surface = draw->surface;
    const Frame *frame = wave->frame;
    const Vec3 *axes = draw->instance->transform.linear.row;
    bool is_mirrored = vec3_dot(axes[0], vec3_cross(axes[1], axes[2])) < 0;
    bool both_sides = wave->options.casts_shadows || (surface->two_sided && !draw->is_outline);
    float wanted = is_mirrored == draw->is_outline ? 1 : -1, near = wave->options.projection.near;

    for (int t = 0; t < surface->source->triangle_count; t++) {
        const uint32_t *corners = &surface->source->indices[3 * t];
        const ProjectedVertex *a = &vertices[corners[0]], *b = &vertices[corners[1]], *c = &vertices[corners[2]];
        int too_near = (a->corner.z <= near) + (b->corner.z <= near) + (c->corner.z <= near);
        float winding = too_near ? homogeneous_winding(a->corner, b->corner, c->corner)
                                 : (c->pixel.x - a->pixel.x) * (b->pixel.y - a->pixel.y) -
                                       (b->pixel.x - a->pixel.x) * (c->pixel.y - a->pixel.y);
        bool from_behind = winding * wanted < 0;
        if ((from_behind && !both_sides) || too_near == 3 || (surface->skipped && surface->skipped[t])) continue;

        int16_t left = 0, right = (int16_t)(frame->width - 1), top = 0, bottom = (int16_t)(frame->height - 1);
        if (!too_near && !(span_pixels(a->pixel.x, b->pixel.x, c->pixel.x, wave->grid, frame->width, &left, &right) &&
                           span_pixels(a->pixel.y, b->pixel.y, c->pixel.y, wave->grid, frame->height, &top, &bottom)))
            continue;
        for (int band = top / BAND_ROWS; band <= bottom / BAND_ROWS; band++)
            LIST_PUSH(&batch->arena, batch->bands[band], batch->triangle_count);
        batch->triangles[batch->triangle_count++] = (ScreenTriangle){
            .corners = {a->corner, b->corner, c->corner},
            .left = left,
            .right = right,
            .top = top,
            .bottom = bottom,
            .draw = draw_index,
            .triangle = from_behind ? t + TRIANGLE_FROM_BEHIND : t,
            .winding = winding < 0 ? -1 : 1,
            .opacity = draw->instance->opacity,
        };
    }
}

static void sort_batch(void *context, int index)
{
    Wave *wave = context;
    Batch *batch = &wave->batches[index];
    const Look *look = &wave->stage->scene.look;
    const Draw *draws = wave->stage->draws.items;
    int most_vertices = 0;
    for (int d = batch->first_draw; d < batch->end_draw; d++)
        most_vertices = max_int(most_vertices, draws[d].surface->source->vertex_count);
    ProjectedVertex *vertices = ARENA_RAW(&batch->arena, ProjectedVertex, most_vertices);
    batch->triangles = ARENA_RAW(&batch->arena, ScreenTriangle, batch->most_triangles);
    batch->bands = ARENA_ARRAY(&batch->arena, IntList, jobs_range_count(wave->frame->height, BAND_ROWS));

    bool in_metres = look->outline_space == OUTLINE_METRES;
    for (int d = batch->first_draw; d < batch->end_draw; d++) {
        if (draws[d].is_outline && wave->options.casts_shadows) continue;
        if (draws[d].surface->material.is_see_through != wave->options.clear_layer) continue;
        Projection projection = project_through(wave->options.projection, draws[d].instance->transform);
        Box box = box_grow(draws[d].surface->box, in_metres ? look->outline : 0);
        if (is_out_of_sight(wave->frame, &projection, box, in_metres ? 0 : look->outline)) continue;
        project_vertices(wave, &draws[d], &projection, vertices);
        add_triangles(wave, batch, d, vertices);
    }
}

static void clear_band(const Frame *frame, int band)
{
    size_t stride = (size_t)frame->stride;
    float *first = frame->depths + (size_t)band * BAND_ROWS * stride;
    for (size_t i = 0; i < stride; i++)
        first[i] = NOTHING_DRAWN;
    for (int row = 1; row < min_int(BAND_ROWS, frame->height - band * BAND_ROWS); row++)
        memcpy(first + (size_t)row * stride, first, stride * sizeof *first);
}

static void fill_band(void *context, int band)
{
    const Wave *wave = context;
    if (wave->is_first && !wave->options.clear_layer) clear_band(wave->frame, band);
    for (const Batch *batch = wave->batches; batch < wave->batches + wave->batch_count; batch++)
        wave->fill(wave->frame, band, wave->options.projection.near, batch->triangles, batch->bands[band]);
}

void rasterise(const Stage *stage, const Frame *frame, RasterOptions options, JobPool *pool)
{
    Wave wave = {
        stage,           frame, options, SIMD_PICK(fill_triangles, system_vector_lanes()), (float)frame->samples,
        .is_first = true};
    for (int next = 0; wave.is_first || next < stage->draws.count; wave.is_first = false) {
        for (wave.batch_count = 0; wave.batch_count < WAVE_BATCHES && next < stage->draws.count; wave.batch_count++) {
            Batch *batch = &wave.batches[wave.batch_count];
            *batch = (Batch){.first_draw = next};
            while (batch->most_triangles < BATCH_TRIANGLES && next < stage->draws.count)
                batch->most_triangles += stage->draws.items[next++].surface->source->triangle_count;
            batch->end_draw = next;
        }
        jobs_run(pool, wave.batch_count, sort_batch, &wave);
        jobs_run(pool, jobs_range_count(frame->height, BAND_ROWS), fill_band, &wave);
        for (int i = 0; i < wave.batch_count; i++)
            arena_release(&wave.batches[i].arena);
    }
}

#include "render/likeness.h"

#include "render/canvas.h"

enum { PIXELS = 512, SIDE_VIEWS = 4, BAND_SAMPLES = 256, HALF_COVERED = 128 };

const LikenessView LIKENESS_VIEW_LIST[LIKENESS_VIEWS] = {
    {"front", 0, 10},       {"front-left", 45, 10}, {"left", 90, 10}, {"back-left", 135, 10},
    {"front above", 0, 50}, {"left above", 90, 50}, {"top", 0, 90},   {"below", 0, -30},
};

typedef struct Measuring {
    const LikenessSide *sides;
    const Stage *stages[SIDE_COUNT];
    Camera cameras[LIKENESS_VIEWS];
    Likeness *result;
    float masses[LIKENESS_VIEWS][SIDE_COUNT];
    float band_ious[SIDE_VIEWS][LIKENESS_BANDS];
} Measuring;

static const uint8_t *silhouette(Arena *arena, const Stage *stage, Camera camera)
{
    RenderOptions options = {PIXELS, PIXELS, .samples = 1, .skips_shading = true};
    return render(arena, stage, camera, options, NULL).coverage;
}

// Two empty outlines are alike.
static float ratio_or_one(int both, int either)
{
    return either ? (float)both / (float)either : 1;
}

// A part of a silhouette, cropped to what is covered. Without a width when nothing is.
typedef struct Crop {
    const uint8_t *coverage;
    Rect rect;
    int area;
} Crop;

static Crop crop_rows(const uint8_t *coverage, int top, int bottom)
{
    Crop crop = {.coverage = coverage};
    int left = PIXELS, right = -1, first = PIXELS, last = -1;
    for (int y = max_int(top, 0); y < min_int(bottom, PIXELS); y++) {
        for (int x = 0; x < PIXELS; x++) {
            if (coverage[y * PIXELS + x] < HALF_COVERED) continue;
            crop.area++;
            left = min_int(left, x);
            right = max_int(right, x);
            first = min_int(first, y);
            last = y;
        }
    }
    if (crop.area) crop.rect = (Rect){left, first, right - left + 1, last - first + 1};
    return crop;
}

// `across` is from the crop's middle and `down` from its top, both in units of its height.
static bool crop_covers(Crop crop, float across, float down)
{
    Rect rect = crop.rect;
    float x = (float)rect.width / 2 + across * (float)rect.height;
    if (x < 0 || x >= (float)rect.width) return false;
    return crop.coverage[(rect.y + (int)(down * (float)rect.height)) * PIXELS + rect.x + (int)x] >= HALF_COVERED;
}

static float crop_iou(Crop a, Crop b)
{
    if (!a.area || !b.area) return a.area == b.area;
    float width = max_float((float)a.rect.width / (float)a.rect.height, (float)b.rect.width / (float)b.rect.height);
    int both = 0, either = 0;
    for (int row = 0; row < BAND_SAMPLES; row++) {
        for (int column = 0; column < BAND_SAMPLES; column++) {
            float across = width * (((float)column + 0.5f) / BAND_SAMPLES - 0.5f),
                  down = ((float)row + 0.5f) / BAND_SAMPLES;
            bool in_a = crop_covers(a, across, down), in_b = crop_covers(b, across, down);
            both += in_a && in_b;
            either += in_a || in_b;
        }
    }
    return ratio_or_one(both, either);
}

// Measures that ignore size look at each side as closely as they can.
static const uint8_t *own_silhouette(Arena *arena, const Measuring *measuring, int side, Camera *camera)
{
    *camera = camera_fit_tightly(*camera, measuring->sides[side].points, 1);
    return silhouette(arena, measuring->stages[side], *camera);
}

static void measure_bands(Arena *scratch, Measuring *measuring, int view)
{
    Crop bands[SIDE_COUNT][LIKENESS_BANDS];
    for (int side = 0; side < SIDE_COUNT; side++) {
        Camera camera = {.yaw = 90 * (float)view};
        const uint8_t *coverage = own_silhouette(scratch, measuring, side, &camera);
        for (int band = 0, bottom = PIXELS; band < LIKENESS_BANDS; band++) {
            int top = 0;
            if (band + 1 < LIKENESS_BANDS) {
                Vec3 cut = vec3(camera.target.x, measuring->sides[side].cuts[band], camera.target.z);
                top = (int)lrintf(clamp_float(camera_pixel(camera, PIXELS, PIXELS, cut).y, 0, PIXELS));
            }
            bands[side][band] = crop_rows(coverage, top, bottom);
            bottom = top;
        }
    }
    for (int band = 0; band < LIKENESS_BANDS; band++)
        measuring->band_ious[view][band] = crop_iou(bands[SIDE_MODEL][band], bands[SIDE_REFERENCE][band]);
}

static void measure_view(void *context, int view)
{
    static const Color COLORS[] = {BACKDROP_LIGHT, ONLY_MODEL_COLOR, ONLY_REFERENCE_COLOR, BOTH_COLOR};
    Measuring *measuring = context;
    Arena scratch = {0};
    const uint8_t *model = silhouette(&scratch, measuring->stages[SIDE_MODEL], measuring->cameras[view]);
    const uint8_t *reference = silhouette(&scratch, measuring->stages[SIDE_REFERENCE], measuring->cameras[view]);
    uint8_t *pixel = measuring->result->differences[view].pixels;
    int counts[COUNT_OF(COLORS)] = {0};
    for (int i = 0; i < PIXELS * PIXELS; i++) {
        int kind = (model[i] >= HALF_COVERED) + 2 * (reference[i] >= HALF_COVERED);
        counts[kind]++;
        for (int c = 0; c < 3; c++)
            *pixel++ = color_channel(COLORS[kind], c);
        *pixel++ = UINT8_MAX;
    }
    measuring->result->ious[view] = ratio_or_one(counts[3], PIXELS * PIXELS - counts[0]);

    for (int side = 0; side < SIDE_COUNT; side++) {
        Camera camera = measuring->cameras[view];
        Crop whole = crop_rows(own_silhouette(&scratch, measuring, side, &camera), 0, PIXELS);
        measuring->masses[view][side] =
            whole.area ? (float)whole.area / (float)(whole.rect.width * whole.rect.height) : 0;
    }
    if (view < SIDE_VIEWS) measure_bands(&scratch, measuring, view);
    arena_release(&scratch);
}

Likeness likeness_measure(Arena *arena, const LikenessSide sides[SIDE_COUNT], JobPool *pool)
{
    Arena scratch = {0};
    Likeness likeness = {0};
    Measuring measuring = {sides, .result = &likeness};
    PointList points = {0};
    for (int side = 0; side < SIDE_COUNT; side++) {
        Scene bare = {.instances = sides[side].scene.instances}; // no outline, ground or shadows
        measuring.stages[side] = stage_create(&scratch, &bare, pool);
        for (int i = 0; i < sides[side].points.count; i++)
            LIST_PUSH(&scratch, points, sides[side].points.items[i]);
    }
    for (int view = 0; view < LIKENESS_VIEWS; view++) {
        measuring.cameras[view] = (Camera){LIKENESS_VIEW_LIST[view].yaw, .pitch = LIKENESS_VIEW_LIST[view].pitch};
        likeness.differences[view] = image_create(arena, PIXELS, PIXELS, 4);
    }
    cameras_fit(measuring.cameras, LIKENESS_VIEWS, points, 1);
    jobs_run(pool, LIKENESS_VIEWS, measure_view, &measuring);

    for (int view = 0; view < LIKENESS_VIEWS; view++) {
        for (int side = 0; side < SIDE_COUNT; side++)
            likeness.masses[side] += measuring.masses[view][side] / LIKENESS_VIEWS;
        for (int band = 0; view < SIDE_VIEWS && band < LIKENESS_BANDS; band++)
            likeness.band_ious[band] += measuring.band_ious[view][band] / SIDE_VIEWS;
    }
    arena_release(&scratch);
    return likeness;
}

#include "render/painters.h"

#include "base/maths.h"

enum { HEAT_STEPS = 256 };

static Color color_from(Vec3 srgb)
{
    Color color = 0;
    for (int c = 0; c < 3; c++)
        color = color << 8 | (Color)(clamp_float(srgb.axis[c], 0, 1) * 255 + 0.5f);
    return color;
}

// Hues a golden angle apart, at three lightnesses in turn.
Color part_color(int number)
{
    static const float MIDDLES[] = {0.56f, 0.72f, 0.42f}, SWINGS[] = {0.42f, 0.28f, 0.32f};
    Vec3 srgb;
    for (int c = 0; c < 3; c++)
        srgb.axis[c] = MIDDLES[number % 3] + SWINGS[number % 3] * (float)maths_cos_degrees(137.508 * number - 120 * c);
    return color_from(srgb);
}

typedef struct PartColors {
    Vec3 *colors;
    int count;
} PartColors;

static Vec3 paint_part(const void *context, const SurfacePoint *point, Vec3 own)
{
    const PartColors *parts = context;
    int part = surface_part(point->surface, point->triangle);
    return part >= 0 && part < parts->count ? parts->colors[part] : own;
}

void scene_paint_parts(Arena *arena, Scene *scene, const Model *model)
{
    PartColors parts = {ARENA_RAW(arena, Vec3, model->parts.count), model->parts.count};
    for (int i = 0; i < parts.count; i++)
        parts.colors[i] = color_linear(part_color(model->parts.items[i].number));
    scene_use_plain_light(scene);
    scene->painter = paint_part;
    scene->painter_context = ARENA_COPY(arena, &parts, 1);
}

Color heat_color(float value)
{
    static const Vec3 STOPS[] = {
        {{0.2f, 0.16f, 0.6f}}, {{0.1f, 0.5f, 0.75f}}, {{0.25f, 0.75f, 0.4f}}, {{1, 0.88f, 0.15f}}};
    float place = clamp_float(value, 0, 1) * (COUNT_OF(STOPS) - 1);
    int stop = min_int((int)place, COUNT_OF(STOPS) - 2);
    return color_from(vec3_lerp(STOPS[stop], STOPS[stop + 1], place - (float)stop));
}

typedef struct WeightColors {
    int bone;
    Vec3 ramp[HEAT_STEPS];
} WeightColors;

static Vec3 paint_weight(const void *context, const SurfacePoint *point, Vec3 own)
{
    (void)own;
    const WeightColors *colors = context;
    const AssetSurface *surface = point->surface;
    float weight = surface->bone == colors->bone;
    for (int corner = 0; surface->bone == SURFACE_SKINNED && corner < 3; corner++) {
        const VertexWeights *weights = &surface->weights[point->corners[corner]];
        for (int k = 0; k < JOINTS_PER_VERTEX; k++)
            if (weights->joints[k] == colors->bone) weight += weights->weights[k] * point->weights.axis[corner];
    }
    return colors->ramp[(int)(clamp_float(weight, 0, 1) * (HEAT_STEPS - 1) + 0.5f)];
}

void scene_paint_weights(Arena *arena, Scene *scene, int bone)
{
    WeightColors *colors = ARENA_NEW(arena, WeightColors);
    colors->bone = bone;
    colors->ramp[0] = vec3_all(0.45f);
    for (int step = 1; step < HEAT_STEPS; step++)
        colors->ramp[step] = color_linear(heat_color((float)step / (HEAT_STEPS - 1)));
    scene_use_plain_light(scene);
    scene->painter = paint_weight;
    scene->painter_context = colors;
}

// Paler, so that lines show on dark colours too.
static Vec3 paint_pale(const void *context, const SurfacePoint *point, Vec3 own)
{
    (void)context, (void)point;
    return vec3_lerp(own, vec3_all(1), 0.3f);
}

void scene_paint_wire(Scene *scene)
{
    scene_use_plain_light(scene);
    scene->painter = paint_pale;
    scene->wire = true;
}

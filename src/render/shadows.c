#include "render/shadows.h"

#include "render/blur.h"
#include "render/raster.h"

enum { MODEL_MAP_SIZE = 1024, LANDSCAPE_MAP_SIZE = 3072, GROUND_SIZE = 192, GROUND_TEXELS = GROUND_SIZE * GROUND_SIZE };

ShadowMap shadow_map_create(Arena *arena, const Stage *stage, JobPool *pool)
{
    static const float WIDEST_PENUMBRA = 0.05f, LARGEST_MODEL = 30;
    const Scene *scene = &stage->scene;
    Box box = vec3_is_zero(box_size(scene->shadow_box)) ? stage->bounds : scene->shadow_box;
    float diagonal = vec3_length(box_size(box));
    int size = diagonal > LARGEST_MODEL ? LANDSCAPE_MAP_SIZE : MODEL_MAP_SIZE << scene->is_seen_close;

    Arena scratch = {0};
    PointList corners = {0};
    points_add_box(&scratch, &corners, box);
    Camera sun = camera_fit_tightly((Camera){scene->look.sun_yaw, .pitch = -scene->look.sun_pitch}, corners, 1);
    arena_release(&scratch);

    Projection projection = camera_projection(sun, size, size);
    Frame frame = frame_of_depths(arena, size, size);
    rasterise(stage, &frame, (RasterOptions){projection, .casts_shadows = true}, pool);
    float texel = sun.height / (float)size;
    float share = scene->is_seen_close ? 0.0028f : 0.005f;
    float penumbra = max_float(min_float(share * diagonal, WIDEST_PENUMBRA), 1.5f * texel);
    return (ShadowMap){frame.depths, size, projection.xyz, penumbra, 1 / texel};
}

// Over each texel, the height of the lowest thing along a line that leans by `lean` (x and z for each unit of y).
static float *heights_along(Arena *arena, const Stage *stage, const GroundShadow *ground, Vec2 lean, JobPool *pool)
{
    float scale = ground->texels_per_metre, floor = stage->scene.ground;
    Projection projection = {
        .xyz.linear = {{vec3(scale, -scale * lean.x, 0), vec3(0, -scale * lean.y, scale), vec3(0, 1, 0)}},
        .xyz.move =
            vec3(scale * (floor * lean.x - ground->corner.x), scale * (floor * lean.y - ground->corner.y), -floor),
        .w_offset = 1,
        .near = -FLT_MAX,
    };
    Frame frame = frame_of_depths(arena, GROUND_SIZE, GROUND_SIZE);
    rasterise(stage, &frame, (RasterOptions){projection, .casts_shadows = true}, pool);
    return frame.depths;
}

// Adds a shadow that is crisp where its caster touches the floor, and wide and `far_strength` dark from `reach` up.
static void add_shadow(float *darkness, float *heights, float reach, float near_strength, float far_strength)
{
    enum { NEAR_BLUR = 2, FAR_BLUR = 6 };
    Arena scratch = {0};
    float *near = heights, *far = ARENA_RAW(&scratch, float, GROUND_TEXELS);
    for (int i = 0; i < GROUND_TEXELS; i++) {
        float rise = clamp_float(heights[i] / reach, 0, 1), cover = heights[i] != NOTHING_DRAWN;
        far[i] = cover * rise * far_strength;
        near[i] = cover * (1 - rise) * near_strength;
    }
    blur_grid(near, GROUND_SIZE, GROUND_SIZE, NEAR_BLUR);
    blur_grid(far, GROUND_SIZE, GROUND_SIZE, FAR_BLUR);
    for (int i = 0; i < GROUND_TEXELS; i++)
        darkness[i] += (1 - darkness[i]) * max_float(near[i] + far[i], 0);
    arena_release(&scratch);
}

GroundShadow ground_shadow_create(Arena *arena, const Stage *stage, JobPool *pool)
{
    static const float LOWEST_SUN = 0.3f, ROOM_TO_BLUR = 1.2f;
    Vec3 sun = stage->towards_sun;
    bool casts = stage->scene.look.shadows && stage->scene.look.sun_energy > 0 && sun.y > 0;
    float rise = max_float(sun.y, LOWEST_SUN), height = max_float(stage->bounds.max.y - stage->scene.ground, 1e-4f);
    Vec2 lean = casts ? (Vec2){sun.x / rise, sun.z / rise} : (Vec2){0};

    Box area = stage->bounds;
    Vec3 fall = vec3(-lean.x * height, 0, -lean.y * height);
    area = box_union(area, (Box){vec3_add(area.min, fall), vec3_add(area.max, fall)});
    float side = ROOM_TO_BLUR * max_float(max_float(box_size(area).x, box_size(area).z), height);
    float *darkness = ARENA_ARRAY(arena, float, GROUND_TEXELS);
    GroundShadow ground = {
        darkness, GROUND_SIZE, {box_centre(area).x - side / 2, box_centre(area).z - side / 2}, GROUND_SIZE / side};

    Arena scratch = {0};
    float size = vec3_length(box_size(stage->bounds));
    add_shadow(darkness, heights_along(&scratch, stage, &ground, (Vec2){0}, pool), 0.08f * size, 0.6f, 0.06f);
    if (casts) add_shadow(darkness, heights_along(&scratch, stage, &ground, lean, pool), 0.6f * size, 0.34f, 0.14f);
    arena_release(&scratch);
    return ground;
}

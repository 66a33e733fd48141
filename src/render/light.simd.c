// Lights samples as Godot 4's Forward+ renderer does: Burley diffuse and GGX, or the toon shader, under a sky.
// Shadows and occlusion take a few taps for each sample, and the samples of a pixel take different ones.
#include "base/maths.h"
#include "render/lanes.simd.h"
#include "render/shot.h"

enum { SHADOW_TAPS = 8, OCCLUSION_TAPS = 6 };

// Where a spiral of taps points next.
typedef struct Spiral {
    Floats sine, cosine;
} Spiral;

typedef struct Points {
    Floats x, y;     // in pixels
    Floats3 in_view; // right, up, and towards the eye, from the eye
    Floats3 world, normal, towards_eye;
    Floats3 albedo;
    Floats roughness, metallic, rim;
    Floats facing; // N.V
    Spiral spiral;
    Floats ring; // how far out the first tap is, 0 to 1 of the step between taps
} Points;

SIMD_INLINE Spiral turn_by_golden_angle(Spiral spiral)
{
    const float sine = 0.67549029f, cosine = -0.73736888f;
    return (Spiral){spiral.sine * cosine + spiral.cosine * sine, spiral.cosine * cosine - spiral.sine * sine};
}

SIMD_INLINE Floats fraction(Floats v)
{
    return v - whole_part(v);
}

// A sample's place in its pixel decides where its taps start. Noise (Jimenez 2014) shifts that by up to the gap between
// samples, which turns bands into a faint grain.
SIMD_INLINE void start_spiral(const Frame *frame, Points *points)
{
    Floats noise =
        fraction(52.9829189f * fraction(0.06711056f * whole_part(points->x) + 0.00583715f * whole_part(points->y)));
    Floats turns = fraction(points->x) + (noise - 0.5f) / (float)frame->samples;
    vsincos(turns * (float)(2 * PI), &points->spiral.sine, &points->spiral.cosine);
    points->ring = vmax(fraction(points->y) + (fraction(noise * 5) - 0.5f) / (float)frame->samples, splat(0));
}

SIMD_INLINE Floats metres_per_pixel(const Shot *shot, Floats depth)
{
    return shot->camera.perspective ? depth * (shot->pixel_size / shot->camera.distance) : splat(shot->pixel_size);
}

SIMD_INLINE Floats3 view_position(const Shot *shot, Floats x, Floats y, Floats depth)
{
    Floats size = metres_per_pixel(shot, depth);
    return (Floats3){(x - (float)shot->frame.width / 2) * size, ((float)shot->frame.height / 2 - y) * size, -depth};
}

// The share of the sun that is not hidden. Taps follow the plane of the surface, so that it does not shade itself.
SIMD_INLINE Floats sunlight_reaching(const Shot *shot, const Points *points, Floats sun_facing)
{
    const ShadowMap *map = &shot->stage->shadow;
    if (!map->depths || !lane_bits(sun_facing > -0.2f)) return splat(1);
    Floats3 lifted = add3(points->world, scale3(points->normal, splat(map->penumbra)));
    Floats3 centre = add3(transform3(&map->to_map.linear, lifted), splat3(map->to_map.move.axis));
    Floats3 normal = transform3(&map->to_map.linear, points->normal);
    Floats slope = 1 / (vmax(sun_facing, splat(0.25f)) * (map->texels_per_metre * map->texels_per_metre));

    Spiral spiral = points->spiral;
    Floats ring = points->ring, lit = splat(0);
    float last = (float)map->size - 1;
    for (int tap = 0; tap < SHADOW_TAPS; tap++, spiral = turn_by_golden_angle(spiral)) {
        Floats radius = vsqrt((ring + (float)tap) * (1.f / SHADOW_TAPS)) * (map->penumbra * map->texels_per_metre);
        Floats x = spiral.cosine * radius, y = spiral.sine * radius;
        Ints at = to_ints(vclamp(centre.y + y, 0, last)) * map->size + to_ints(vclamp(centre.x + x, 0, last));
        Floats depth = centre.z + (x * normal.x + y * normal.y) * slope;
        lit += vclamp((vmin(gather(map->depths, at), depth) - depth) * (1 / map->penumbra) + 1, 0, 1);
    }
    Ints is_mapped = (vmin(centre.x, centre.y) >= 0) & (vmax(centre.x, centre.y) <= last);
    return choose(is_mapped & (sun_facing > -0.2f), lit * (1.f / SHADOW_TAPS), splat(1));
}

// The share of the sky that nearby surfaces leave open, judged from the depths around each sample.
SIMD_INLINE Floats sky_reaching(const Shot *shot, const Points *points)
{
    const float strength = 2.2f, least_rise = 0.15f, darkest = 0.3f, widest_share = 0.3f;
    const Frame *frame = &shot->frame;
    if (!shot->stage->scene.look.ssao) return splat(1);
    Floats pixel = metres_per_pixel(shot, -points->in_view.z);
    Floats reach = vmin(shot->stage->occlusion_radius / pixel, splat(widest_share * (float)frame->height));
    Floats fade = 0.3f / (reach * pixel * reach * pixel);
    Floats3 normal = transform3(&shot->axes, points->normal);

    Spiral spiral = points->spiral;
    Floats ring = points->ring, hidden = splat(0);
    for (int tap = 0; tap < OCCLUSION_TAPS; tap++, spiral = turn_by_golden_angle(spiral)) {
        Floats share = (ring + (float)tap) * (1.f / OCCLUSION_TAPS), radius = share * (0.5f + 0.5f * share) * reach + 1;
        Ints x = to_ints(vclamp(points->x + spiral.cosine * radius, 0, (float)frame->width - 1));
        Ints y = to_ints(vclamp(points->y + spiral.sine * radius, 0, (float)frame->height - 1));
        Floats depth = vmin(gather(frame->depths, y * frame->stride + x * frame->samples), splat(1e9f));
        Floats3 there =
            view_position(shot, to_floats(x) + frame->sample_x[0], to_floats(y) + frame->sample_y[0], depth);
        Floats3 step = sub3(there, points->in_view);
        Floats square = dot3(step, step) + pixel * pixel;
        hidden += vclamp(dot3(step, normal) / vsqrt(square) - least_rise, 0, 1) * vclamp(1 - square * fade, 0, 1);
    }
    return vmax(1 - hidden * (strength / OCCLUSION_TAPS), splat(darkest));
}

SIMD_INLINE Floats3 sky_light(const Sky *sky, Floats up, Floats roughness)
{
    Ints blur = to_ints(vclamp(roughness, 0, 1) * (SKY_BLURS - 1) + 0.5f);
    Ints at = blur * SKY_HEIGHTS + to_ints((vclamp(up, -1, 1) + 1) * ((SKY_HEIGHTS - 1) / 2.f) + 0.5f);
    Floats top = gather(sky->top_shares, at), ground = gather(sky->ground_shares, at);
    return add3(add3(scale3(splat3(sky->top.axis), top), scale3(splat3(sky->ground.axis), ground)),
                scale3(splat3(sky->horizon.axis), 1 - top - ground));
}

SIMD_INLINE Floats schlick(Floats cosine)
{
    Floats rest = 1 - cosine, square = rest * rest;
    return square * square * rest;
}

// The sky's and the sun's reflections. The split sum is Karis's fit (2014).
SIMD_INLINE Floats3 gloss(const Shot *shot, const Points *points, Floats sun_facing, Floats3 halfway, Floats sun)
{
    Floats roughness = points->roughness, alpha = vmax(roughness * roughness, splat(2e-3f)), facing = points->facing;
    Floats3 head_on = mix3(all3(splat(0.04f)), points->albedo, points->metallic);
    Floats grazing = vclamp(vmax(16.5f * (head_on.x + head_on.y + head_on.z), points->metallic), 0, 1);

    Floats smooth = 1 - roughness;
    Floats fit = vmin(smooth * smooth, vexp2(-9.28f * facing)) * smooth + 0.0425f - 0.0275f * roughness;
    Floats scale = 1.04f - 0.572f * roughness - 1.04f * fit, bias = 1.04f * fit + 0.022f * roughness - 0.04f;
    Floats3 rebounds = add3(all3(splat(1)), scale3(head_on, 1 / (scale + bias) - 1));

    Floats3 mirrored = sub3(scale3(points->normal, 2 * facing), points->towards_eye);
    Floats3 sky = sky_light(&shot->stage->sky, unit3(mix3(mirrored, points->normal, alpha)).y, vsqrt(roughness));
    Floats3 from_sky = mul3(sky, add3(scale3(head_on, scale), all3(grazing * vmax(bias, splat(0)))));

    Floats along = vclamp(dot3(points->normal, halfway), 0, 1);
    Floats peak = alpha / (1 - along * along + along * along * alpha * alpha);
    Floats masking = 0.5f / vmix(2 * sun_facing * facing, sun_facing + facing, alpha);
    Floats3 fresnel = mix3(head_on, all3(grazing), schlick(vclamp(dot3(points->towards_eye, halfway), 0, 1)));
    Floats3 from_sun = scale3(mul3(fresnel, splat3(shot->sun_light.axis)), peak * peak * masking * sun_facing * sun);
    return mul3(add3(from_sky, from_sun), rebounds);
}

SIMD_INLINE Floats3 light_standard(const Shot *shot, const Points *points, Floats3 ambient, Floats sun_facing,
                                   Floats3 halfway, Floats sun)
{
    const float rim_tint = 0.6f;
    sun_facing = vclamp(sun_facing, 0, 1);
    Floats between = dot3(points->towards_eye, halfway), edge = 2 * between * between * points->roughness - 0.5f;
    Floats3 diffuse = all3((1 + edge * schlick(points->facing)) * (1 + edge * schlick(sun_facing)) * sun_facing * sun);
    if (lane_bits(points->rim > 0)) {
        Floats rim = vpow(vmax(1 - points->facing, splat(1e-4f)), 16 * (1 - points->roughness)) * points->rim;
        diffuse = add3(diffuse, scale3(mix3(all3(splat(1)), points->albedo, splat(rim_tint)), rim * (float)PI));
    }
    diffuse = add3(mul3(diffuse, splat3(shot->sun_light.axis)), ambient);
    Floats3 light = scale3(mul3(diffuse, points->albedo), 1 - points->metallic);
    return shot->stage->scene.matte ? light : add3(light, gloss(shot, points, sun_facing, halfway, sun));
}

// 0 to 1, in the look's steps.
SIMD_INLINE Floats toon_band(const Look *look, Floats facing)
{
    float bands = (float)look->toon_bands;
    Floats x = bands * vclamp((facing + 0.15f) / 1.15f, 0, 0.999f), band = whole_part(x);
    if (look->toon_softness > 0) {
        Floats border = whole_part(x + 0.5f);
        band = vclamp(border - 1 + vsmoothstep((x - border) / look->toon_softness + 0.5f), 0, bands - 1);
    }
    return band / (bands - 1);
}

SIMD_INLINE Floats3 light_toon(const Shot *shot, const Points *points, Floats3 ambient, Floats sun_facing,
                               Floats3 halfway, Floats sun)
{
    const Look *look = &shot->stage->scene.look;
    if (look->toon_shadows == TOON_SHADOWS_BAND) sun = choose(sun >= 0.5f, splat(1), splat(0));
    Floats lit = toon_band(look, sun_facing) * sun;
    Floats3 sun_light = splat3(shot->sun_light.axis);
    Floats3 diffuse = mul3(mix3(splat3(shot->toon_shadow.axis), all3(splat(1)), lit), scale3(sun_light, splat(0.9f)));

    Floats roughness = points->roughness;
    Ints shines = dot3(points->normal, halfway) >= 1 - 0.08f * roughness * roughness;
    Floats highlight = choose(shines, look->toon_specular * (1 - roughness) * sun, splat(0));
    return add3(mul3(add3(diffuse, ambient), points->albedo), scale3(sun_light, highlight));
}

SIMD_INLINE Floats3 fill_light(const Shot *shot, const Points *points)
{
    const Scene *scene = &shot->stage->scene;
    Floats from_fill = dot3(points->normal, splat3(shot->stage->towards_fill.axis)), from_eye = points->facing;
    if (scene->look.shader == SHADER_TOON) {
        from_fill = 0.9f * toon_band(&scene->look, from_fill);
        from_eye = 0.9f * toon_band(&scene->look, from_eye);
    }
    return add3(scale3(splat3(shot->fill_light.axis), vmax(from_fill, splat(0))),
                all3(from_eye * shot->options.camera_light));
}

SIMD_INLINE Floats3 load3(const float values[3][SAMPLE_CAPACITY], int i)
{
    return (Floats3){load(values[0] + i), load(values[1] + i), load(values[2] + i)};
}

SIMD_INLINE Points load_points(const Shot *shot, const Samples *samples, int i)
{
    Points points = {
        .x = load(samples->x + i),
        .y = load(samples->y + i),
        .normal = unit3(load3(samples->normal, i)),
        .albedo = load3(samples->albedo, i),
        .roughness = load(samples->roughness + i),
        .metallic = load(samples->metallic + i),
        .rim = load(samples->rim + i),
    };
    start_spiral(&shot->frame, &points);
    points.in_view = view_position(shot, points.x, points.y, load(samples->depth + i));
    Floats3 from_eye = transform3(&shot->to_world, points.in_view);
    points.world = add3(from_eye, splat3(shot->eye.axis));
    points.towards_eye = shot->camera.perspective ? unit3(scale3(from_eye, splat(-1))) : splat3(shot->axes.row[2].axis);
    points.facing = vclamp(dot3(points.normal, points.towards_eye), 1e-4f, 1);
    return points;
}

SIMD_INLINE Floats3 light_points(const Shot *shot, const Points *points)
{
    const Stage *stage = shot->stage;
    const Look *look = &stage->scene.look;
    Floats3 towards_sun = splat3(stage->towards_sun.axis), halfway = unit3(add3(towards_sun, points->towards_eye));
    Floats sun_facing = dot3(points->normal, towards_sun), sun = sunlight_reaching(shot, points, sun_facing);
    Floats3 ambient = scale3(sky_light(&stage->sky, points->normal.y, splat(1)), sky_reaching(shot, points));
    ambient = add3(ambient, fill_light(shot, points));

    Floats3 light = look->shader == SHADER_TOON ? light_toon(shot, points, ambient, sun_facing, halfway, sun)
                                                : light_standard(shot, points, ambient, sun_facing, halfway, sun);
    if (look->rim_light <= 0) return light;
    return add3(light, scale3(splat3(shot->rim_light.axis), vpow(1 - points->facing, splat(look->rim_light_power))));
}

void SIMD_NAME(light_samples)(const Shot *shot, Samples *samples)
{
    const Look *look = &shot->stage->scene.look;
    for (int i = 0; i < samples->count; i += LANES) {
        Points points = load_points(shot, samples, i);
        Floats3 light = add3(light_points(shot, &points), load3(samples->emission, i));
        light = choose3(load(samples->lit + i) > 0, light, points.albedo);
        if (look->fog > 0) {
            Floats clear = vexp2(vsqrt(dot3(points.in_view, points.in_view)) * (-1.44269504f * look->fog));
            light = mix3(splat3(shot->fog_color.axis), light, clear);
        }
        Floats weight = 1 / vmax(vmax(vmax(light.x, light.y), light.z) * look->exposure, splat(1));
        light = scale3(light, weight);
        store(samples->weight + i, weight);
        store(samples->light[0] + i, light.x);
        store(samples->light[1] + i, light.y);
        store(samples->light[2] + i, light.z);
    }
}

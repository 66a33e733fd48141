// From light to bytes, in Godot's order: exposure, glow, the tonemapper, and then contrast and saturation in sRGB.
// The backdrop is no part of the look, so it goes in afterwards, in linear light.
#include "render/lanes.simd.h"
#include "render/shot.h"

#define EACH_CHANNEL(function, color) ((Floats3){function((color).x), function((color).y), function((color).z)})

SIMD_INLINE Floats saturate(Floats v)
{
    return vclamp(v, 0, 1);
}

SIMD_INLINE Floats encode(Floats linear)
{
    return choose(linear < 0.0031308f, linear * 12.92f, 1.055f * vpow(linear, splat(1 / 2.4f)) - 0.055f);
}

SIMD_INLINE Floats decode(Floats encoded)
{
    return choose(encoded < 0.04045f, encoded / 12.92f, vpow((encoded + 0.055f) / 1.055f, splat(2.4f)));
}

// Hable's curve at twice the exposure.
SIMD_INLINE Floats filmic_curve(Floats x)
{
    return (x * (0.88f * x + 0.06f) + 0.002f) / (x * (0.88f * x + 0.6f) + 0.06f) - 0.01f / 0.3f;
}

// Hill's fit of the ACES transforms.
SIMD_INLINE Floats aces_curve(Floats x)
{
    return (x * (x + 0.0245786f) - 0.000090537f) / (x * (0.983729f * x + 0.432951f) + 0.238081f);
}

SIMD_INLINE Floats3 tonemap_aces(Floats3 light)
{
    static const Mat3 IN = {
        {{{0.59719f, 0.35458f, 0.04823f}}, {{0.076f, 0.90834f, 0.01566f}}, {{0.0284f, 0.13383f, 0.83777f}}}};
    static const Mat3 OUT = {
        {{{1.60475f, -0.53108f, -0.07367f}}, {{-0.10208f, 1.10813f, -0.00605f}}, {{-0.00327f, -0.07276f, 1.07602f}}}};
    const Floats bias = splat(1.8f);
    light = transform3(&IN, scale3(light, bias));
    return scale3(transform3(&OUT, EACH_CHANNEL(aces_curve, light)), 1 / aces_curve(bias));
}

// The allenwp curve: a power toe up to middle grey, then a Reinhard shoulder that reaches 1 at white.
SIMD_INLINE Floats agx_curve(Floats x)
{
    const float grey = 0.18f, white = 16.29f, contrast = 1.25f, room = 1 - grey, slope = contrast * room;
    Floats power = vpow(x / grey, splat(contrast)), over = x - grey;
    Floats stretch = 1 + over / ((white - grey) * (white - grey) / room * slope);
    Floats shoulder = grey + slope * over * stretch / (1 + slope * over / room);
    return vmin(choose(x < grey, power / (power + room / grey), shoulder), splat(1));
}

SIMD_INLINE Floats3 tonemap_agx(Floats3 light)
{
    static const Mat3 IN = {
        {{{0.544815f, 0.373787f, 0.081398f}}, {{0.140417f, 0.754138f, 0.105445f}}, {{0.08881f, 0.178872f, 0.732318f}}}};
    static const Mat3 OUT = {{{{1.964887f, -0.855988f, -0.108899f}},
                              {{-0.299313f, 1.326398f, -0.027085f}},
                              {{-0.164353f, -0.238184f, 1.402537f}}}};
    light = transform3(&IN, light);
    return transform3(&OUT, EACH_CHANNEL(agx_curve, light));
}

// Gives sRGB.
SIMD_INLINE Floats3 grade(const Look *look, Floats3 light)
{
    if (look->tonemapper == TONEMAP_FILMIC)
        light = scale3(EACH_CHANNEL(filmic_curve, light), 1 / filmic_curve(splat(1)));
    if (look->tonemapper == TONEMAP_ACES) light = tonemap_aces(light);
    if (look->tonemapper == TONEMAP_AGX) light = tonemap_agx(light);
    Floats3 color = mix3(all3(splat(0.5f)), EACH_CHANNEL(encode, light), splat(look->contrast));
    color = mix3(all3((color.x + color.y + color.z) / 3), color, splat(look->saturation));
    return EACH_CHANNEL(saturate, color);
}

SIMD_INLINE Floats3 screen(Floats3 under, Floats3 over)
{
    return sub3(add3(under, over), mul3(under, over));
}

SIMD_INLINE Floats ground_darkness(const Shot *shot, Floats x, Floats y)
{
    const GroundShadow *ground = &shot->stage->ground;
    if (!ground->darkness) return splat(0);
    Floats right = (x - (float)shot->frame.width / 2) * shot->pixel_size;
    Floats up = ((float)shot->frame.height / 2 - y) * shot->pixel_size;
    Floats3 aside = add3(scale3(splat3(shot->axes.row[0].axis), right), scale3(splat3(shot->axes.row[1].axis), up));
    Floats3 through = add3(splat3(shot->camera.target.axis), aside);
    Floats3 ray = splat3(vec3_sub(shot->camera.target, shot->eye).axis);
    if (shot->camera.perspective) ray = add3(ray, aside);

    Floats3 hit = add3(through, scale3(ray, (shot->stage->scene.ground - through.y) / ray.y));
    Floats u = (hit.x - ground->corner.x) * ground->texels_per_metre;
    Floats v = (hit.z - ground->corner.y) * ground->texels_per_metre;
    Ints lands = (ray.y < 0) & (vmin(u, v) > 0) & (vmax(u, v) < (float)ground->size);
    if (!lane_bits(lands) || (shot->camera.perspective && shot->eye.y < shot->stage->scene.ground)) return splat(0);
    return choose(lands, sample_grid(ground->darkness, ground->size, ground->size, u, v), splat(0));
}

SIMD_INLINE Ints pack(Floats3 color, Floats alpha)
{
    Ints high = (to_ints(alpha * 255 + 0.5f) ^ 128) - 128; // signed, so that the shift does not overflow
    return to_ints(color.x * 255 + 0.5f) | to_ints(color.y * 255 + 0.5f) << 8 | to_ints(color.z * 255 + 0.5f) << 16 |
           high * (1 << 24);
}

void SIMD_NAME(develop_row)(const Shot *shot, int row, const float *glows, int32_t *pixels)
{
    static const float MIDDLES[MOST_LANES] = {0.5f, 1.5f, 2.5f,  3.5f,  4.5f,  5.5f,  6.5f,  7.5f,
                                              8.5f, 9.5f, 10.5f, 11.5f, 12.5f, 13.5f, 14.5f, 15.5f};
    const Film *film = &shot->film;
    const Look *look = &shot->stage->scene.look;
    Floats3 backdrop = splat3(shot->backdrop.axis);
    Ints bare = pack(EACH_CHANNEL(encode, backdrop), splat(1));
    for (int i = 0; i < film->stride; i += LANES) {
        int at = row * film->stride + i;
        Floats x = load(MIDDLES) + (float)i, y = splat((float)row + 0.5f), coverage = load(film->coverage + at);
        Floats3 glow = {load(glows + i), load(glows + film->stride + i), load(glows + 2 * film->stride + i)};
        Floats3 color = all3(splat(0));
        glow = EACH_CHANNEL(saturate, glow);
        if (lane_bits(coverage > 0)) {
            Floats3 light = {load(film->light[0] + at), load(film->light[1] + at), load(film->light[2] + at)};
            light = scale3(light, look->exposure / vmax(load(film->weight + at), splat(1e-12f)));
            color = choose3(coverage > 0, grade(look, screen(light, glow)), color);
        }
        if (shot->options.backdrop == BACKDROP_NONE) {
            store_ints(pixels + i, pack(color, coverage));
            continue;
        }
        if (lane_bits(coverage < 1)) {
            Floats darkness = ground_darkness(shot, x, y);
            if (!lane_bits((coverage > 0) | (darkness != 0) | (glow.x + glow.y + glow.z > 0))) {
                store_ints(pixels + i, bare);
                continue;
            }
            Floats3 behind = screen(scale3(backdrop, 1 - darkness), glow);
            Floats3 mixed = lane_bits(coverage > 0) ? mix3(behind, EACH_CHANNEL(decode, color), coverage) : behind;
            color = choose3(coverage < 1, EACH_CHANNEL(encode, mixed), color);
        }
        store_ints(pixels + i, pack(color, splat(1)));
    }
}

// One picture while it is being drawn, and the passes that draw it.
#pragma once

#include <stdalign.h>

#include "render/raster.h"

enum { SAMPLE_CAPACITY = 256, GLOW_CELL = 4 };

// Per pixel, sums over the samples that show something. Those brighter than white weigh less, or else one of them would
// whiten the whole pixel and leave edges jagged.
typedef struct Film {
    int stride;
    float *light[3], *weight; // the first is before exposure, and times the second
    float *coverage;          // 0 to 1
} Film;

// Light that spills around bright pixels, on cells of GLOW_CELL pixels each way.
typedef struct Glow {
    int width, height;
    float *light[3]; // NULL when nothing glows
} Glow;

typedef struct Shot {
    const Stage *stage;
    Camera camera;
    RenderOptions options;
    Mat3 axes, to_world; // of the camera, and their inverse
    Vec3 eye;
    float pixel_size; // in metres, at the target
    Projection projection;
    Vec3 sun_light, fill_light, toon_shadow, rim_light, fog_color, backdrop; // linear
    Frame frame;
    Film film;
    Glow glow;
    const float *opaque_depths; // while a clear layer is shaded, which takes only the samples before these
} Shot;

// Samples on their way to be lit.
typedef struct Samples {
    alignas(64) float x[SAMPLE_CAPACITY], y[SAMPLE_CAPACITY], depth[SAMPLE_CAPACITY];
    float normal[3][SAMPLE_CAPACITY]; // in the world, of any length
    float albedo[3][SAMPLE_CAPACITY], emission[3][SAMPLE_CAPACITY];
    float roughness[SAMPLE_CAPACITY], metallic[SAMPLE_CAPACITY], rim[SAMPLE_CAPACITY];
    float lit[SAMPLE_CAPACITY];                               // 0 shows the albedo as it is
    float light[3][SAMPLE_CAPACITY], weight[SAMPLE_CAPACITY]; // as the film takes them
    float opacity[SAMPLE_CAPACITY];
    int32_t pixel[SAMPLE_CAPACITY]; // in the film
    int count;
} Samples;

// Fills one band of the film from the frame.
void shade_band(const Shot *shot, int band);

// Fills `light` and `weight`.
typedef void LightKernel(const Shot *shot, Samples *samples);
SIMD_DECLARE(LightKernel, light_samples);

Glow glow_create(Arena *arena, const Shot *shot);

// One channel of it at each pixel of a row, for the film's whole stride.
void glow_along_row(const Glow *glow, int channel, int y, float *light);

// Turns one row of the film into RGBA, over the backdrop. `glow` has each channel's row in turn, and `pixels` room for
// the film's stride.
typedef void DevelopKernel(const Shot *shot, int y, const float *glow, int32_t *pixels);
SIMD_DECLARE(DevelopKernel, develop_row);

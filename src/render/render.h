// The software renderer: prepare a scene once, then draw it from any number of cameras.
//
//     Scene scene = scene_of_model(arena, model, asset);
//     const Stage *stage = stage_create(arena, &scene, pool);
//     Image image = render(arena, stage, camera, (RenderOptions){256, 256, .backdrop = BACKDROP_LIGHT}, pool).image;
//
// Pictures are the same bytes at every thread count and vector width. docs/previews.md describes the passes.
#pragma once

#include "base/jobs.h"
#include "render/scene.h"

// Behind the scene: a colour, or nothing.
enum { BACKDROP_LIGHT = 0xd6e0ec, BACKDROP_DARK = 0x3a3e4a, BACKDROP_NONE = 0x1000000 };

typedef struct RenderOptions {
    int width, height;
    Color backdrop;
    int samples;        // per pixel: 1, 4 or 16; 0 means 4
    float camera_light; // the energy of a white light from the eye
    bool skips_post;    // leaves out the look's retro or paint pass
    bool wants_hits;
    bool skips_shading; // for silhouettes and picking: the picture has no image
} RenderOptions;

// What a pixel shows.
typedef struct PixelHit {
    int instance; // its place in the scene, or -1 for the backdrop
    int part;     // or -1
    float depth;  // metres from the eye, along the camera's axis
} PixelHit;

// Each array runs row by row from the top left.
typedef struct Picture {
    Image image;       // RGBA; opaque unless the backdrop is BACKDROP_NONE
    uint8_t *coverage; // 0 to 255: how much of the pixel is covered by surfaces and their outlines
    PixelHit *hits;    // when asked for
} Picture;

// A scene with its meshes posed and its shadows cast. Any number of threads may draw one at once.
typedef struct Stage Stage;

// Copies `scene`, but not what it points to.
const Stage *stage_create(Arena *arena, const Scene *scene, JobPool *pool);

Picture render(Arena *arena, const Stage *stage, Camera camera, RenderOptions options, JobPool *pool);

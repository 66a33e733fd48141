// Finds the nearest triangle at each sample. Shading comes afterwards, once for each sample that shows something.
#pragma once

#include "base/simd.h"
#include "render/stage.h"

enum { BAND_ROWS = 16, TRIANGLE_FROM_BEHIND = 1 << 30 };

#define NOTHING_DRAWN FLT_MAX

// Per-sample arrays. Sample s of pixel (x, y) is at y * stride + x * samples + s.
typedef struct Frame {
    int width, height, samples, stride;
    float *sample_x, *sample_y; // along one row: in pixels from its left, and from its top
    float *depths;              // NOTHING_DRAWN where the rest is undefined
    const float *peeled;        // when not NULL, only what lies beyond these depths is drawn

    // These are NULL in a frame of depths only.
    int32_t *draws, *triangles; // a triangle may have TRIANGLE_FROM_BEHIND added
    float *weights[2];          // of its second and third corners
} Frame;

typedef struct RasterOptions {
    Projection projection;
    float pixel_size;   // in metres, where w is 1
    bool casts_shadows; // both sides of every surface, and no outlines
    bool clear_layer;   // draws only the clear surfaces, which are otherwise left out, over what the frame has
} RasterOptions;

Frame frame_create(Arena *arena, int width, int height, int samples);
Frame frame_of_depths(Arena *arena, int width, int height);

void rasterise(const Stage *stage, const Frame *frame, RasterOptions options, JobPool *pool);

typedef struct ScreenCorner {
    float x, y, z, w; // see Projection
} ScreenCorner;

typedef struct ScreenTriangle {
    ScreenCorner corners[3];
    int16_t left, right, top, bottom; // the pixels that it may touch, ends included
    int32_t draw, triangle;
    float winding; // 1 when its corners run anticlockwise as seen, else -1
    float opacity;
} ScreenTriangle;

// Draws the chosen triangles, in order, into one band of rows.
typedef void FillKernel(const Frame *frame, int band, float near, const ScreenTriangle *triangles, IntList chosen);
SIMD_DECLARE(FillKernel, fill_triangles);

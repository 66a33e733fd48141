// 8-bit images, and PNG and JPEG files.
#pragma once

#include "base/jobs.h"
#include "base/str.h"

enum { IMAGE_LONGEST_SIDE = 16384 };

// Rows run top to bottom without padding. `channels` is 3 (RGB) or 4 (RGBA, not premultiplied).
typedef struct Image {
    int width, height, channels;
    uint8_t *pixels;
} Image;

typedef LIST(Image) ImageList;

Image image_create(Arena *arena, int width, int height, int channels); // black, and clear

// Such an image is drawn crisp, without mipmaps.
static inline bool image_is_pixel_art(Image image)
{
    return image.width <= 256 && image.height <= 256;
}

// Decodes to RGBA. Gives NULL, or why it failed.
const char *png_decode(Arena *arena, Bytes file, Image *image);
const char *image_decode(Arena *arena, Bytes file, Image *image); // a PNG or a JPEG
Bytes png_encode(Arena *arena, Image image);
Bytes jpeg_encode(Arena *arena, Image image); // at high quality; alpha is dropped

// An animated PNG that plays images of one size over `seconds`, and loops.
Bytes png_encode_animation(Arena *arena, const Image *images, int count, float seconds, JobPool *pool);

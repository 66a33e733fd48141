// An image with its mipmaps, and its container: the .ktex file.
#pragma once

#include "asset/container.h"
#include "formats/image.h"

typedef struct Texture {
    bool is_color;    // sRGB; else its numbers are data, such as normals
    ImageList levels; // each half the last, rounded down, to 1 x 1
} Texture;

extern const ContainerKind TEXTURE_KIND;

// Gives NULL, or what is wrong. The pixels point into the file.
const char *ktex_read(Arena *arena, const Container *container, Texture *texture);

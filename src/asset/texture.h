// An image with its mipmaps, and its container: the .ktex file.
#pragma once

#include "asset/container.h"
#include "formats/image.h"

typedef struct Texture {
    bool is_color;      // sRGB; else its numbers are data, such as normals
    LIST(Image) levels; // each half the last, rounded down, to 1 x 1
} Texture;

extern const ContainerKind TEXTURE_KIND;

// The first level is `image` itself. Colours are averaged as light, and weighted by their alpha.
Texture texture_from_image(Arena *arena, Image image, bool is_color);

// Gives NULL, or what is wrong. The pixels point into the file.
const char *ktex_read(Arena *arena, const Container *container, Texture *texture);

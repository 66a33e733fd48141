// WebP pictures.
#pragma once

#include "formats/image.h"

bool webp_is(Bytes file);

// Decodes to RGBA. Gives NULL, or why it failed.
const char *webp_decode(Arena *arena, Bytes file, Image *image);

// Settles what a part's patterns, decal and texture leave to be worked out from its place, its model and image files.
#pragma once

#include "formats/image.h"
#include "notation/model.h"

void decor_resolve(Arena *arena, Findings *findings, Model *model);
void decor_centre_texture(Part *part); // anew, after the part has been placed

// Reads the PNG that `key` of `source` names. After E011, the image has no pixels.
Image decor_read_image(Arena *arena, Findings *findings, const Model *model, Source source, const char *key,
                       const char *path);

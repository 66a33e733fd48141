// Draws the RGBA images of textures.
#pragma once

#include "formats/image.h"
#include "notation/model.h"

// After E011, the image has no pixels.
Image tile_image(Arena *arena, Findings *findings, const Model *model, const Tiling *tiling);

// A material has one image, so a decal on a textured part takes the texture into its own.
Image decal_over_tile(Arena *arena, const Model *model, const Part *part, Image decal, Image tile);

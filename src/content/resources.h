// What stands behind kiln/content.h, for the rest of the runtime.
#pragma once

#include "asset/asset.h"
#include "asset/texture.h"
#include "kiln/content.h"

struct KilnCompiledModel {
    Asset asset;                  // its images' pixels are those of the textures
    const KilnResource *textures; // in the order of asset/kmdl.h; NULL when the file holds the pixels itself
};

struct KilnTexture {
    Texture texture;
};

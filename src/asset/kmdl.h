// An Asset in a container: the .kmdl file.
#pragma once

#include "asset/asset.h"
#include "asset/container.h"

extern const ContainerKind MODEL_KIND;

// A model's textures are its images, and then for each level that has maps its normal map and its colour maps.
// This gives the number of a level's first; past the last level, how many there are.
int kmdl_first_map(const Asset *asset, int level);

// With `provenance.references`, which are then the .ktex of each texture, the images' pixels are left out.
Bytes kmdl_write(Arena *arena, const Asset *asset, Provenance provenance);

// Gives NULL, or what is wrong. The asset's text and arrays point into the file, and must not be written to.
// Whatever the file holds, a model that reads well can be drawn and posed without leaving its arrays.
const char *kmdl_read(Arena *arena, const Container *container, Asset *asset);

// For records that hold these.
RecordCodec asset_codec, image_codec;

// The retro and paint passes. data/godot/shaders has the same for Godot, and shares the tile.
#pragma once

#include "formats/image.h"
#include "notation/style.h"

// Repeats across the screen, a pixel for each block. Red is the threshold between two colours; green and blue move a
// dab of paint.
Image post_tile(Arena *arena, const Post *post);

// The one of the pass's colours that is nearest.
Color post_nearest_color(const Post *post, Color color);

// A new RGBA image, from an RGBA one.
Image post_apply(Arena *arena, const Post *post, Image image, JobPool *pool);

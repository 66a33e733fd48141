// The light of Godot's procedural sky, blurred for each roughness. It depends only on how far up a direction points.
#pragma once

#include "base/color.h"
#include "notation/style.h"

enum { SKY_BLURS = 8, SKY_HEIGHTS = 257 }; // the last blur gives the diffuse light

typedef struct Sky {
    Vec3 top, horizon, ground; // linear, times the look's `ambient`

    // By blur, then by y from -1 to 1: the shares of the top and the ground. The horizon has the rest.
    const float *top_shares, *ground_shares;
} Sky;

Sky sky_create(const Look *look);

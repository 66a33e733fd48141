// What the sheets of terrains and scatters share.
#pragma once

#include "commands/preview/preview.h"

enum { USUAL_SIZE = 300, SIDE_PITCH = 30 };

extern const char *const LANDSCAPE_SIDES[]; // the labels for yaws of 0, 90, 180 and 270

typedef struct LandscapeTile {
    int cell;
    Camera camera;
    const char *label, *note;
} LandscapeTile;

void landscape_draw(const Preview *preview, const Sheet *sheet, const Scene *scene, const LandscapeTile *tiles,
                    int count);

// Fills a tile with the box, or with --frame-box.
Camera landscape_view(const Preview *preview, Box box, float yaw, float pitch);

// Looks at `target` in perspective, rising until the terrain, if there is one, is out of the way.
Camera landscape_close_view(const AssetTerrain *terrain, Vec3 target, float size, float pitch);

float landscape_height(const AssetTerrain *terrain, Vec3 point);

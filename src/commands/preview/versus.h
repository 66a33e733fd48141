// --vs FILE: the model against a reference mesh. versus.c measures them, and versus_sheet.c draws them.
#pragma once

#include "commands/preview/preview.h"
#include "render/likeness.h"

enum { GAME_DISTANCE_COUNT = 2 };
extern const int GAME_DISTANCES[GAME_DISTANCE_COUNT]; // metres

// On a screen 1080 pixels high, through a vertical field of view of 60 degrees.
float game_pixels_per_metre(int distance);

typedef struct Versus {
    const char *name; // the reference's
    LikenessSide sides[SIDE_COUNT];
    Likeness likeness;
    StrList summary; // a few lines for people
} Versus;

void versus_draw(Preview *preview, const Versus *versus);

// Models side by side at one scale, standing on one line beside a measuring bar.
#pragma once

#include "render/render.h"

typedef struct LineupEntry {
    Scene scene;
    const char *label;
} LineupEntry;

enum { LINEUP_PITCH = 8 };

// 560 pixels high, unless there are so many that they need several rows.
Image lineup_draw(Arena *arena, const char *title, const LineupEntry *entries, int count, float pitch, JobPool *pool);

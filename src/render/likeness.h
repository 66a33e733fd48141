// How alike two things are in outline.
#pragma once

#include "render/render.h"

enum { LIKENESS_VIEWS = 8, LIKENESS_BANDS = 3 };
enum { SIDE_MODEL, SIDE_REFERENCE, SIDE_COUNT };

typedef struct LikenessView {
    const char *name;
    float yaw, pitch;
} LikenessView;

extern const LikenessView LIKENESS_VIEW_LIST[LIKENESS_VIEWS];

// One of the two, already placed in the world.
typedef struct LikenessSide {
    Scene scene;
    PointList points;
    float cuts[LIKENESS_BANDS - 1]; // the heights between its bands, rising
} LikenessSide;

typedef struct Likeness {
    float ious[LIKENESS_VIEWS]; // intersection over union of the silhouettes, at one scale
    Image differences[LIKENESS_VIEWS];
    float band_ious[LIKENESS_BANDS]; // from the bottom up, with each band scaled to one height and centred
    float masses[SIDE_COUNT];        // a silhouette's share of its bounding box, over all views
} Likeness;

// In the differences.
enum { ONLY_MODEL_COLOR = 0xe8641c, ONLY_REFERENCE_COLOR = 0x2f6fd0, BOTH_COLOR = 0x8a93a3 };

Likeness likeness_measure(Arena *arena, const LikenessSide sides[SIDE_COUNT], JobPool *pool);

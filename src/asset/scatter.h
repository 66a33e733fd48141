// A scatter: copies of other models, already placed. It knows those models by name.
#pragma once

#include "base/arena.h"
#include "base/vec.h"

typedef enum GroundKind { GROUND_FLAT, GROUND_TERRAIN, GROUND_MODEL } GroundKind;

// The instances of a group that stand in one square of the area.
typedef struct ScatterChunk {
    int column, row; // from the area's low corner
    int first, count;
} ScatterChunk;

typedef struct ScatterLod {
    int number;     // of the model's level
    float distance; // from the camera, where that level takes over
} ScatterLod;

// Every instance of one model that one entry placed.
typedef struct ScatterGroup {
    const char *node, *model, *variant; // the last may be NULL
    int entry;
    int count;
    Affine *transforms; // from the model's exported frame, where its origin is (0, 0, 0); sorted by chunk
    Vec3 *colors;       // linear multipliers; NULL without a tint
    LIST(ScatterChunk) chunks;
    LIST(ScatterLod) lods;
    float visible; // the camera distance beyond which they are hidden; 0 for never
} ScatterGroup;

typedef struct AssetScatter {
    int seed;
    GroundKind ground;
    const char *onto; // a model's name, or "flat"
    Vec2 min, max;    // the area, in x and z
    float chunk;
    LIST(ScatterGroup) groups; // none is empty
} AssetScatter;

static inline int scatter_instance_count(const AssetScatter *scatter)
{
    int count = 0;
    for (int i = 0; i < scatter->groups.count; i++)
        count += scatter->groups.items[i].count;
    return count;
}

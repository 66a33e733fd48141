// The baked maps of one level of detail. They are kept as PNG files, since encoding them is most of an export's work.
#pragma once

#include "base/str.h"

typedef struct AssetMap {
    int bytes;
    const uint8_t *png;
} AssetMap;

// They apply, through `uvs`, to every surface of the level that has `tangents`.
typedef struct AssetMaps {
    int size;              // texels a side; 0 for a level without maps
    AssetMap normal;       // tangent space, green up
    LIST(AssetMap) colors; // none, or the model's and then one for each variant; they replace the materials' colours
    float texel;           // metres
    bool is_squeezed;      // its charts are nearer together than they should be
    IntList patch_counts;  // per relief layer
} AssetMaps;

// How far a vertex's colour has faded towards another material's.
typedef struct VertexFade {
    int material;
    float share;
} VertexFade;

static inline Bytes asset_map_bytes(AssetMap map)
{
    return (Bytes){map.png, (size_t)map.bytes};
}

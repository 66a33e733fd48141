// Decodes each image and makes its mipmaps once, however many stages show it. Any number of threads may ask at once.
#pragma once

#include <pthread.h>

#include "asset/asset.h"
#include "render/sampler.h"

typedef struct CachedSampler {
    const uint8_t *source; // pixels, or a PNG
    const AssetVariant *variant;
    const Sampler *sampler;
} CachedSampler;

// Images are known by their address, so the cache must be emptied before their assets go.
typedef struct SamplerCache {
    pthread_mutex_t lock; // its owner initialises it
    Arena arena;
    LIST(CachedSampler) list;
} SamplerCache;

const Sampler *material_sampler(SamplerCache *cache, const Asset *asset, const AssetMaterial *material,
                                const AssetVariant *variant);
const Sampler *map_sampler(SamplerCache *cache, AssetMap map, TexelMeaning meaning); // NULL for a damaged one

void sampler_cache_empty(SamplerCache *cache);

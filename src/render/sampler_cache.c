#include "render/sampler_cache.h"

// A new entry has no sampler yet.
static CachedSampler *entry_for(SamplerCache *cache, const uint8_t *source, const AssetVariant *variant)
{
    EACH_ITEM (entry, cache->list)
        if (entry->source == source && entry->variant == variant) return entry;
    LIST_PUSH(&cache->arena, cache->list, {source, .variant = variant});
    return &cache->list.items[cache->list.count - 1];
}

const Sampler *material_sampler(SamplerCache *cache, const Asset *asset, const AssetMaterial *material,
                                const AssetVariant *variant)
{
    pthread_mutex_lock(&cache->lock);
    CachedSampler *entry =
        entry_for(cache, asset->images.items[material->decal].pixels, material->is_recolored ? variant : NULL);
    if (!entry->sampler) {
        Sampler *made =
            sampler_create(&cache->arena, material_image(&cache->arena, asset, material, entry->variant), TEXELS_COLOR);
        made->repeats = material->repeats;
        entry->sampler = made;
    }
    const Sampler *sampler = entry->sampler;
    pthread_mutex_unlock(&cache->lock);
    return sampler;
}

const Sampler *map_sampler(SamplerCache *cache, AssetMap map, TexelMeaning meaning)
{
    pthread_mutex_lock(&cache->lock);
    CachedSampler *entry = entry_for(cache, map.png, NULL);
    Image image;
    if (!entry->sampler && !png_decode(&cache->arena, asset_map_bytes(map), &image)) {
        Sampler *made = sampler_create(&cache->arena, image, meaning);
        made->crisp = false;
        entry->sampler = made;
    }
    const Sampler *sampler = entry->sampler;
    pthread_mutex_unlock(&cache->lock);
    return sampler;
}

void sampler_cache_empty(SamplerCache *cache)
{
    arena_release(&cache->arena);
    memset(&cache->list, 0, sizeof cache->list);
}

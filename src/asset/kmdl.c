#include "asset/kmdl.h"

#include <assert.h>

#define RECORDS "asset/asset.def"
#define ROOT Asset
#include "formats/record_codecs.h"

const ContainerKind MODEL_KIND = {"KMDL", "model", 1, .type = Asset_codec};

void asset_codec(Codec *codec, void *record)
{
    codec_as_root(codec, record, Asset_codec);
}

void image_codec(Codec *codec, void *record)
{
    Image_codec(codec, record);
}

int kmdl_first_map(const Asset *asset, int level)
{
    int count = asset->images.count;
    for (int i = 0; i < level; i++)
        if (asset->levels.items[i].maps.size) count += 1 + asset->levels.items[i].maps.colors.count;
    return count;
}

Bytes kmdl_write(Arena *arena, const Asset *asset, Provenance provenance)
{
    assert(!provenance.references.count || provenance.references.count == kmdl_first_map(asset, asset->levels.count));
    Asset stored = *asset;
    stored.images.items = ARENA_COPY(arena, asset->images.items, asset->images.count);
    for (int i = 0; provenance.references.count && i < asset->images.count; i++)
        stored.images.items[i].pixels = NULL;
    return container_write(arena, &MODEL_KIND, &stored, provenance);
}

static bool level_is_sound(const Asset *asset, const AssetLevel *level)
{
    bool sound = true;
    for (int s = 0; s < level->surfaces.count; s++) {
        const AssetSurface *surface = &level->surfaces.items[s];
        sound &= surface->bone != SURFACE_SKINNED || surface->weights;
        for (int v = 0; surface->weights && v < surface->vertex_count; v++)
            for (int k = 0; k < JOINTS_PER_VERTEX; k++)
                sound &= surface->weights[v].joints[k] < asset->bones.count;
    }
    return sound;
}

static bool gibs_are_sound(const Asset *asset)
{
    bool sound = true;
    EACH_ITEM (gib, asset->gibs) {
        for (int i = 0; i < gib->bones.count; i++)
            sound &= gib->bones.items[i] >= 0 && gib->bones.items[i] < asset->bones.count;
        sound &= level_is_sound(asset, &gib->level);
    }
    return sound;
}

static bool scatter_is_sound(const AssetScatter *scatter)
{
    bool sound = (unsigned)scatter->ground <= GROUND_MODEL;
    for (int g = 0; g < scatter->groups.count; g++) {
        const ScatterGroup *group = &scatter->groups.items[g];
        for (int i = 0; i < group->chunks.count; i++) {
            ScatterChunk chunk = group->chunks.items[i];
            sound &= chunk.first >= 0 && chunk.count >= 0 && chunk.count <= group->count - chunk.first;
        }
    }
    return sound;
}

static bool envelope_is_sound(Envelope envelope)
{
    bool sound = envelope.count > 0;
    for (int i = 0; i < envelope.count; i++)
        sound &= envelope.items[i].at >= (i ? envelope.items[i - 1].at : 0);
    return sound;
}

static bool effect_is_sound(const AssetEffect *effect)
{
    bool sound = true;
    for (int i = 0; i < effect->emitters.count; i++) {
        const EffectEmitter *emitter = &effect->emitters.items[i];
        sound &=
            envelope_is_sound(emitter->scale) && envelope_is_sound(emitter->heat) && envelope_is_sound(emitter->fade);
    }
    for (int i = 0; i < effect->particles.count; i++)
        sound &= effect->particles.items[i].life > 0 && isfinite(effect->particles.items[i].life);
    return sound;
}

// What the rows of asset.def cannot say.
static bool asset_is_sound(const Asset *asset, int references)
{
    bool sound = (unsigned)asset->skin <= ASSET_SOFT && asset->instances.count < asset->bones.count &&
                 (!references || references == kmdl_first_map(asset, asset->levels.count));
    for (int b = 0; b < asset->bones.count; b++)
        sound &= asset->bones.items[b].parent < b && (b == 0 || asset->bones.items[b].parent >= 0);
    sound &= (unsigned)asset->collision <= COLLISION_MESH;
    EACH_ITEM (c, asset->colliders)
        sound &= (unsigned)c->shape <= COLLIDER_HULL || (c->shape == COLLIDER_MESH && c->point_count % 3 == 0);
    for (int i = 0; i < asset->images.count; i++)
        sound &= references || asset->images.items[i].pixels;
    for (int l = 0; l < asset->levels.count; l++)
        sound &= level_is_sound(asset, &asset->levels.items[l]);
    for (int c = 0; c < asset->clips.count; c++)
        for (int t = 0; t < asset->clips.items[c].tracks.count; t++)
            sound &= (unsigned)asset->clips.items[c].tracks.items[t].kind <= TRACK_SCALE;
    return sound && gibs_are_sound(asset) && (!asset->scatter || scatter_is_sound(asset->scatter)) &&
           (!asset->effect || effect_is_sound(asset->effect));
}

const char *kmdl_read(Arena *arena, const Container *container, Asset *asset)
{
    *asset = (Asset){0};
    const char *fault = container_read(arena, container, &MODEL_KIND, asset);
    if (fault) return fault;
    return asset_is_sound(asset, container->provenance.references.count) ? NULL
                                                                         : "it is damaged: its parts do not agree";
}

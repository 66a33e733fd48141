// Compiled models as entities.
#pragma once

#include "content/resources.h"
#include "world/transforms.h"

typedef struct RigNode {
    const char *name;
    KilnEntity entity; // dead or 0 once the game has despawned it
} RigNode;

// Which entity stands for each bone and socket of one model. It is not saved, but found again from the names.
typedef struct Rig {
    KilnContent *content;
    KilnResource resource;
    uint32_t generation;
    int bone_count, node_count;
    RigNode nodes[]; // the bones, then the sockets
} Rig;

void models_define(KilnWorld *world);

// Gives new and reloaded models their entities. A restored model keeps those that it came with.
void models_bind_all(KilnWorld *world);

// The supplied systems: clips, channels and effects move on by `seconds`.
void models_animate(KilnWorld *world, double seconds);

// NULL unless the entity is a model whose entities are up to date.
const Asset *model_asset(const KilnWorld *world, KilnEntity model, const Rig **rig);

EntityList model_members(Arena *arena, const KilnWorld *world, KilnEntity model); // its parts, sockets and channels

// Calls at once, or inside a system at the end of the phase.
void model_change(KilnWorld *world, KilnEntity entity, KilnPrefab *change, const void *parameters, size_t size);

static inline Vec3 asset_exported_origin(const Asset *asset)
{
    return asset->has_origin ? asset->origin : vec3_all(0);
}

// Compiled models as entities.
#pragma once

#include "content/resources.h"
#include "world/transforms.h"

typedef struct RigNode {
    const char *name;
    KilnEntity entity;  // dead or 0 once the game has despawned it
    const char *placed; // the path of the model that a scene spawns below it, or NULL
    bool is_switched;   // see bone_is_switched
} RigNode;

// Which entity stands for each bone and socket of one model. It is not saved, but found again from the names.
typedef struct Rig {
    KilnContent *content;
    KilnResource resource;
    uint32_t generation;
    int bone_count, node_count;
    KilnModelSource source; // that it was made for
    RigNode nodes[];        // the bones, then the sockets
} Rig;

static inline const RigNode *rig_find_node(const RigNode *nodes, int count, const char *name)
{
    for (int i = 0; i < count; i++)
        if (str_equal(nodes[i].name, name)) return &nodes[i];
    return NULL;
}

void models_define(KilnWorld *world);

// Gives new, swapped and reloaded models their entities. A restored model keeps those that it came with.
void models_bind_all(KilnWorld *world);
void model_follow_source(KilnWorld *world, KilnEntity model); // the same for one

// The supplied systems: clips, channels and effects move on by `seconds`.
void models_animate(KilnWorld *world, double seconds);

// NULL unless the entity is a model whose entities are up to date.
const Asset *model_asset(const KilnWorld *world, KilnEntity model, const Rig **rig);

EntityList model_members(Arena *arena, const KilnWorld *world, KilnEntity model); // its parts, sockets and channels

// Whether its showing depends on the node-set, or on another part's being gone.
bool bone_is_switched(const Asset *asset, int bone);
void model_show_parts(KilnWorld *world, KilnEntity model); // hides and shows those

// False, with the error, when the model is there and `names` lacks `name`. One that is pending gets the doubt.
typedef StrList NameLister(Arena *arena, const Asset *asset);
bool model_has_name(KilnWorld *world, KilnEntity model, NameLister *names, const char *what, const char *name);

// Calls at once, or inside a system at the end of the phase.
void model_change(KilnWorld *world, KilnEntity entity, KilnPrefab *change, const void *parameters, size_t size);

static inline Vec3 asset_exported_origin(const Asset *asset)
{
    return asset->has_origin ? asset->origin : vec3_all(0);
}

// Structural changes that wait for the end of the phase.
#include "world/models.h"

typedef enum Change { SPAWN, DESPAWN, ADD, REMOVE, UNLINK, CALL } Change;

struct Queued {
    Change change;
    KilnTrait trait;
    KilnEntity entity, target;
    const void *value;
    KilnPrefab *call;
};

static void push(KilnWorld *world, Queued queued)
{
    LIST_PUSH(&world->arena, world->queue, queued);
}

static void *kept(KilnWorld *world, const void *value, size_t size)
{
    return value && size ? arena_copy(&world->queue_arena, value, 1, size) : NULL;
}

KilnEntity kiln_queue_spawn(KilnWorld *world)
{
    KilnEntity entity = entity_reserve(world);
    if (entity) push(world, (Queued){SPAWN, .entity = entity});
    return entity;
}

void kiln_queue_despawn(KilnWorld *world, KilnEntity entity)
{
    push(world, (Queued){DESPAWN, .entity = entity});
}

void kiln_queue_add(KilnWorld *world, KilnEntity entity, KilnTrait trait, const void *value)
{
    const Trait *found = world_trait(world, trait, ENTITY_KINDS, "kiln_queue_add");
    if (!found) return;
    if (value && found->info.kind != KILN_OBJECT) {
        void *copy = kept(world, value, found->info.kind == KILN_RELATION ? sizeof(KilnEntity) : found->info.size);
        trait_keep_texts(world, found, copy);
        value = copy;
    }
    push(world, (Queued){ADD, trait, entity, .value = value});
}

void kiln_queue_remove(KilnWorld *world, KilnEntity entity, KilnTrait trait)
{
    if (world_trait(world, trait, ENTITY_KINDS, "kiln_queue_remove"))
        push(world, (Queued){REMOVE, trait, .entity = entity});
}

void kiln_queue_unlink(KilnWorld *world, KilnEntity source, KilnTrait relation, KilnEntity target)
{
    if (world_trait(world, relation, KIND(KILN_RELATION), "kiln_queue_unlink"))
        push(world, (Queued){UNLINK, relation, source, .target = target});
}

void kiln_queue_call(KilnWorld *world, KilnEntity entity, KilnPrefab *call, const void *parameters, size_t size)
{
    push(world, (Queued){CALL, .entity = entity, .value = kept(world, parameters, size), .call = call});
}

KilnEntity kiln_queue_prefab(KilnWorld *world, KilnPrefab *prefab, const void *parameters, size_t size)
{
    KilnEntity entity = kiln_queue_spawn(world);
    if (entity) kiln_queue_call(world, entity, prefab, parameters, size);
    return entity;
}

static void apply(KilnWorld *world, Queued queued)
{
    switch (queued.change) {
    case SPAWN: bits_set(world->alive, KILN_INDEX(queued.entity)); break;
    case DESPAWN: kiln_despawn(world, queued.entity); break;
    case ADD: kiln_add(world, queued.entity, queued.trait, queued.value); break;
    case REMOVE: kiln_remove(world, queued.entity, queued.trait); break;
    case UNLINK: kiln_unlink(world, queued.entity, queued.trait, queued.target); break;
    case CALL: queued.call(world, queued.entity, queued.value); break;
    }
}

void kiln_apply_commands(KilnWorld *world)
{
    if (!world_allows(world, "kiln_apply_commands", "a later phase") || world->is_applying) return;
    world->is_applying = true;
    for (int i = 0; i < world->queue.count; i++) // a call may queue more
        apply(world, world->queue.items[i]);
    world->queue.count = 0;
    arena_release(&world->queue_arena);
    world->is_applying = false;
    if (world->models_bound != world->traits[KILN_MODEL]->version) models_bind_all(world);
}

void commands_discard(KilnWorld *world)
{
    EACH_ITEM (queued, world->queue)
        if (queued->change == ADD) trait_discard(world->traits[queued->trait], queued->value);
    world->queue.count = 0;
    arena_release(&world->queue_arena);
}

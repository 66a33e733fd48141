// Spawning and despawning, and gaining and losing traits.
#include "world/state.h"

static const KilnEntity ONE_GENERATION = 1ULL << 32;

// Always the lowest, which keeps a query's matches in long runs.
static uint32_t take_vacant_index(KilnWorld *world)
{
    while (!world->vacant_words[world->first_vacant])
        world->first_vacant++;
    size_t word = 64 * world->first_vacant + (size_t)__builtin_ctzll(world->vacant_words[world->first_vacant]);
    size_t index = 64 * word + (size_t)__builtin_ctzll(world->vacant[word]);
    bits_clear(world->vacant, index);
    if (!world->vacant[word]) bits_clear(world->vacant_words, word);
    world->vacant_count--;
    return (uint32_t)index;
}

static void vacate(KilnWorld *world, uint32_t index)
{
    world->handles[index] += ONE_GENERATION;
    if (world->handles[index] < ONE_GENERATION) world->handles[index] += ONE_GENERATION;
    bits_clear(world->alive, index);
    bits_set(world->vacant, index);
    bits_set(world->vacant_words, index / 64);
    if (index / 64 / 64 < world->first_vacant) world->first_vacant = index / 64 / 64;
    world->vacant_count++;
}

KilnEntity entity_reserve(KilnWorld *world)
{
    if (world->vacant_count) return world->handles[take_vacant_index(world)];
    if (world->index_count == world->options.most_entities) {
        world_misuse(world, "world-full", "the world holds %u entities; raise most_entities", world->index_count);
        return 0;
    }
    uint32_t index = world->index_count++;
    return world->handles[index] = ONE_GENERATION | index;
}

void entity_refuse_pending(KilnWorld *world, KilnEntity entity, const Trait *trait)
{
    uint32_t index = KILN_INDEX(entity);
    if (index < world->index_count && world->handles[index] == entity && !bits_has(world->alive, index))
        world_misuse(world, "pending-entity",
                     "entity %u has no %s until commands are applied; use kiln_queue_add instead", index,
                     trait->info.name);
}

// Of Added, Removed and Changed, only the latest to happen stands.
static void tell_trackers(const Trait *trait, size_t index, KilnFilter happened)
{
    EACH_ITEM (tracker, trait->trackers) {
        if (tracker->filter == happened)
            bits_set(tracker->bits, index);
        else
            bits_clear(tracker->bits, index);
    }
}

void entity_gain(KilnWorld *world, Trait *trait, size_t index)
{
    bits_set(trait->held, index);
    bits_set(&world->trait_masks[trait->id >> 6][index], trait->id & 63);
    trait->version++;
    matrices_note_change(world, trait, index);
    tell_trackers(trait, index, KILN_FILTER_ADDED);
}

void entity_lose(KilnWorld *world, Trait *trait, size_t index)
{
    bits_clear(trait->held, index);
    bits_clear(&world->trait_masks[trait->id >> 6][index], trait->id & 63);
    trait->version++;
    tell_trackers(trait, index, KILN_FILTER_REMOVED);
    if (trait->info.kind == KILN_OBJECT) trait_discard(trait, trait_objects(trait)[index]);
}

static void destroy(KilnWorld *world, KilnEntity entity)
{
    uint32_t index = KILN_INDEX(entity);
    EACH_ITEM (each, world->relations) {
        Trait *relation = *each;
        if (relation->links.count == 1) continue;
        KilnAutoDestroy rule = relation->info.auto_destroy;
        if (relation->rings[SOURCE][index])
            relation_cut_all(world, relation, index, SOURCE, rule == KILN_DESTROY_TARGETS);
        if (relation->rings[TARGET][index])
            relation_cut_all(world, relation, index, TARGET, rule == KILN_DESTROY_ORPHANS);
    }
    for (int plane = 0; 64 * plane < world->trait_count; plane++)
        for (uint64_t mask = world->trait_masks[plane][index]; mask; mask &= mask - 1)
            entity_lose(world, world->traits[64 * plane + __builtin_ctzll(mask)], index);
    EACH_ITEM (query, world->gone_watchers)
        query_note_despawn(*query, entity);
    vacate(world, index);
}

bool kiln_alive(const KilnWorld *world, KilnEntity entity)
{
    return world_is_alive(world, entity);
}

KilnEntity kiln_entity_at(const KilnWorld *world, size_t index)
{
    return index < world->index_count && bits_has(world->alive, index) ? world->handles[index] : 0;
}

bool kiln_has(const KilnWorld *world, KilnEntity entity, KilnTrait trait)
{
    return trait > 0 && trait < world->trait_count && world_has(world, entity, world->traits[trait]);
}

KilnEntity kiln_spawn(KilnWorld *world)
{
    if (!world_allows(world, "kiln_spawn", "kiln_queue_spawn")) return 0;
    KilnEntity entity = entity_reserve(world);
    if (entity) bits_set(world->alive, KILN_INDEX(entity));
    return entity;
}

void kiln_despawn(KilnWorld *world, KilnEntity entity)
{
    if (!world_allows(world, "kiln_despawn", "kiln_queue_despawn")) return;
    // Relations add to `dying`; a list, unlike recursion, survives a chain of any length.
    for (;; entity = world->dying.items[--world->dying.count]) {
        if (world_is_alive(world, entity)) destroy(world, entity);
        if (!world->dying.count) return;
    }
}

void kiln_add(KilnWorld *world, KilnEntity entity, KilnTrait trait, const void *value)
{
    Trait *found = world_trait(world, trait, ENTITY_KINDS, "kiln_add");
    if (!found) return;
    uint32_t index = KILN_INDEX(entity);
    bool is_open = world_allows(world, "kiln_add", "kiln_queue_add") && world_is_alive(world, entity);
    if (is_open && found->info.kind == KILN_RELATION) {
        const KilnEntity *target = value;
        if (target && world_is_alive(world, *target)) relation_link(world, found, index, KILN_INDEX(*target));
    } else if (is_open && !bits_has(found->held, index)) {
        trait_store(world, found, index, value);
        entity_gain(world, found, index);
    } else {
        if (!world->system && !world->is_applying) entity_refuse_pending(world, entity, found);
        trait_refuse(world, found, entity, value);
    }
}

void kiln_remove(KilnWorld *world, KilnEntity entity, KilnTrait trait)
{
    Trait *found = world_trait(world, trait, ENTITY_KINDS, "kiln_remove");
    if (!found || !world_allows(world, "kiln_remove", "kiln_queue_remove")) return;
    if (!world_has(world, entity, found)) return;
    if (found->info.kind == KILN_RELATION)
        relation_cut_all(world, found, KILN_INDEX(entity), SOURCE, false);
    else
        entity_lose(world, found, KILN_INDEX(entity));
}

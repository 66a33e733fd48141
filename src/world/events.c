// Events: each reader keeps its own place in one list.
#include "world/state.h"

// An event lasts through the run of its phase that emitted it, and the next.
static bool has_expired(const KilnWorld *world, Event event)
{
    return world->runs[event.phase] >= event.run + 2;
}

void kiln_emit(KilnWorld *world, KilnTrait event, const void *payload)
{
    Trait *trait = world_trait(world, event, KIND(KILN_EVENT), "kiln_emit");
    if (!trait) return;
    KilnPhase phase = world->phase == KILN_STARTUP ? KILN_INPUT : world->phase; // the start has no second run
    LIST_PUSH(&world->arena, trait->events, {phase, world->runs[phase], trait->events_emitted++});
    if (!trait->info.size) return;
    void *copy = buffer_extend(&trait->payloads, trait->info.size);
    memcpy(copy, payload ? payload : trait->info.defaults, trait->info.size);
    trait_keep_texts(world, trait, copy);
}

// The place of the first event whose number is at least `number`.
static int place_of(const Trait *trait, int64_t number)
{
    int low = 0, high = trait->events.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (trait->events.items[middle].number < number)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool kiln_next_event(KilnWorld *world, KilnTrait event, void *payload)
{
    const Trait *trait = world_trait(world, event, KIND(KILN_EVENT), "kiln_next_event");
    if (!trait) return false;
    int64_t *read = world->system ? &world->system->events_read[event] : &world->events_read[event];
    int place = place_of(trait, *read);
    if (place == trait->events.count) return false;
    size_t size = trait->info.size;
    if (payload && size) memcpy(payload, trait->payloads.data + (size_t)place * size, size);
    *read = trait->events.items[place].number + 1;
    return true;
}

// Events expire out of order: in a pause, a fixed step's outlives any number of later ones.
static void drop_expired(const KilnWorld *world, Trait *trait)
{
    size_t size = trait->info.size;
    int kept = 0;
    for (int i = 0; i < trait->events.count; i++) {
        if (has_expired(world, trait->events.items[i])) continue;
        if (size && kept < i)
            memcpy(trait->payloads.data + (size_t)kept * size, trait->payloads.data + (size_t)i * size, size);
        trait->events.items[kept++] = trait->events.items[i];
    }
    trait->events.count = kept;
    trait->payloads.size = (size_t)kept * size;
}

void events_end_run(KilnWorld *world, KilnPhase phase)
{
    world->runs[phase]++;
    for (int t = 1; t < world->trait_count; t++)
        if (world->traits[t]->events.count) drop_expired(world, world->traits[t]);
}

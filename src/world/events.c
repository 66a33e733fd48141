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
    LIST_PUSH(&world->arena, trait->events, {phase, world->runs[phase]});
    if (!trait->info.size) return;
    void *copy = buffer_extend(&trait->payloads, trait->info.size);
    memcpy(copy, payload ? payload : trait->info.defaults, trait->info.size);
    trait_keep_texts(world, trait, copy);
}

bool kiln_next_event(KilnWorld *world, KilnTrait event, void *payload)
{
    const Trait *trait = world_trait(world, event, KIND(KILN_EVENT), "kiln_next_event");
    if (!trait) return false;
    int64_t *read = world->system ? &world->system->events_read[event] : &world->events_read[event];
    int64_t place = *read > trait->events_dropped ? *read - trait->events_dropped : 0;
    while (place < trait->events.count && has_expired(world, trait->events.items[place]))
        place++;
    if (place == trait->events.count) return false;
    size_t size = trait->info.size;
    if (payload && size) memcpy(payload, trait->payloads.data + (size_t)place * size, size);
    *read = trait->events_dropped + place + 1;
    return true;
}

void events_end_run(KilnWorld *world, KilnPhase phase)
{
    world->runs[phase]++;
    for (int t = 1; t < world->trait_count; t++) {
        Trait *trait = world->traits[t];
        int expired = 0;
        while (expired < trait->events.count && has_expired(world, trait->events.items[expired]))
            expired++;
        if (!expired) continue;
        size_t bytes = (size_t)expired * trait->info.size;
        trait->events_dropped += expired;
        trait->events.count -= expired;
        trait->payloads.size -= bytes;
        memmove(trait->events.items, trait->events.items + expired, (size_t)trait->events.count * sizeof(Event));
        if (bytes) memmove(trait->payloads.data, trait->payloads.data + bytes, trait->payloads.size);
    }
}

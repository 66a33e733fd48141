// What stands behind kiln/world.h. Whatever is kept for each entity is an array by its index, reserved whole, so that
// nothing moves and a query is a few bitsets joined a word at a time.
#pragma once

#include "base/names.h"
#include "base/random.h"
#include "kiln/world.h"

enum { MOST_TRAITS = 256, PHASE_COUNT = KILN_RENDER + 1, MATRIX_FLOATS = 12 };
enum { TRANSFORM_FLOATS = sizeof(KilnTransform) / sizeof(float) };
enum { TRAIT_RIG = KILN_CLIP_EVENT + 1 }; // world/models.h

typedef uint64_t *Bits;
typedef LIST(KilnEntity) EntityList;

typedef struct Column {
    KilnField field;
    size_t size;
    char *values;
    char *seen; // the values as watchers last knew them; NULL until a query watches for changes
} Column;

// What has happened to one trait since a query last ran.
typedef struct Tracker {
    KilnFilter filter;
    Bits bits;
} Tracker;

// A link is on two rings: of its source's links, and of its target's.
typedef enum LinkEnd { SOURCE, TARGET } LinkEnd;

typedef struct Link {
    uint32_t ends[2];
    int next[2], previous[2];
} Link;

typedef struct Event {
    KilnPhase phase;
    int64_t run;    // of that phase
    int64_t number; // among all that its trait has had
} Event;

typedef struct Trait {
    KilnTraitInfo info;
    KilnTrait id;
    Bits held;
    uint64_t version; // rises when an entity gains or loses it
    LIST(Column) columns;
    LIST(Tracker) trackers;
    Bits lent; // rows that may have been written through a column; NULL until a query watches for changes
    bool has_lent;

    LIST(Link) links; // number 0 is none
    int free_link, *rings[2];

    void *resource;

    LIST(Event) events;
    Buffer payloads;
    int64_t events_emitted;
} Trait;

typedef struct Clause {
    KilnTerm term;
    int count;
    Bits tracked[8];
} Clause;

struct KilnQuery {
    KilnWorld *world;
    LIST(Clause) clauses;
    Bits matched;
    size_t word_count;
    bool of_system, reports_gone;
    EntityList gone, going; // despawned before and since it last ran
};

typedef struct System {
    KilnSystem info;
    KilnQuery *queries[KILN_SYSTEM_LIST];
    bool writes[MOST_TRAITS];
    int64_t events_read[MOST_TRAITS];
} System;

typedef LIST(System *) SystemList;

typedef struct Schedule {
    SystemList phases[PHASE_COUNT];
} Schedule;

typedef struct Queued Queued;
typedef struct Reservation Reservation;

typedef struct Placements {
    float *motion[TRANSFORM_FLOATS]; // what the last fixed step added to each field
    Bits is_smooth;                  // where that motion counts: the Transform and the parent are older than the step
    Bits done, local_words;
    float (*matrices)[MATRIX_FLOATS];
    IntList climb;
} Placements;

struct KilnWorld {
    Arena arena;
    KilnWorldOptions options;
    Reservation *reservations;
    char error[1024];
    bool is_swapping, is_restoring;
    bool has_failed; // either of those has met a misuse, which is then its error and no fault of the caller's
    NameTable texts;

    Trait *traits[MOST_TRAITS];
    int trait_count; // with number 0, which is none
    LIST(Trait *) relations;
    LIST(KilnQuery *) gone_watchers;

    KilnEntity *handles;
    Bits alive, vacant, vacant_words;
    uint64_t *trait_masks[MOST_TRAITS / 64];
    uint32_t index_count, vacant_count;
    size_t first_vacant; // no word of vacant_words before this has a bit
    EntityList dying;

    LIST(Queued) queue;
    Arena queue_arena;
    bool is_applying;

    Schedule schedule;
    System *system; // that is running
    bool started;
    int64_t runs[PHASE_COUNT], events_read[MOST_TRAITS];
    KilnPhase phase;
    KilnTime time;
    double owed_seconds;
    NumpyRandom random;

    Placements placed;
    uint64_t models_bound; // KILN_MODEL's version; 0 when a source may have been written since
};

static inline bool bits_has(const uint64_t *bits, size_t index)
{
    return bits[index / 64] >> index % 64 & 1;
}

static inline void bits_set(Bits bits, size_t index)
{
    bits[index / 64] |= 1ULL << index % 64;
}

static inline void bits_clear(Bits bits, size_t index)
{
    bits[index / 64] &= ~(1ULL << index % 64);
}

// The first set bit at or after `index`, or the end of the words.
static inline size_t bits_next(const uint64_t *bits, size_t index, size_t word_count)
{
    uint64_t mask = ~0ULL << index % 64;
    for (size_t word = index / 64; word < word_count; word++, mask = ~0ULL)
        if (bits[word] & mask) return 64 * word + (size_t)__builtin_ctzll(bits[word] & mask);
    return 64 * word_count;
}

static inline size_t world_words(const KilnWorld *world)
{
    return ((size_t)world->index_count + 63) / 64;
}

#define EACH_INDEX(index, world, bits)                                                        \
    for (size_t index = bits_next(bits, 0, world_words(world)); index < (world)->index_count; \
         index = bits_next(bits, index + 1, world_words(world)))

static inline bool world_is_alive(const KilnWorld *world, KilnEntity entity)
{
    uint32_t index = KILN_INDEX(entity);
    return index < world->index_count && world->handles[index] == entity && bits_has(world->alive, index);
}

static inline bool world_has(const KilnWorld *world, KilnEntity entity, const Trait *trait)
{
    uint32_t index = KILN_INDEX(entity);
    return index < world->index_count && world->handles[index] == entity && bits_has(trait->held, index);
}

// world.c
void *world_reserve(KilnWorld *world, size_t item_size); // zeroed, for every entity that there can be
Bits world_reserve_bits(KilnWorld *world);
void world_fail(KilnWorld *world, const char *code, const char *format, ...) PRINTF_LIKE(3); // for kiln_world_error
void world_misuse(KilnWorld *world, const char *code, const char *format, ...) PRINTF_LIKE(3) __attribute__((cold));

// False, and a misuse, inside a system.
static inline bool world_allows(KilnWorld *world, const char *call, const char *instead)
{
    if (!world->system) return true;
    world_misuse(world, "structural-in-system", "system %s called %s; use %s instead", world->system->info.name, call,
                 instead);
    return false;
}

// The trait, or NULL after a misuse when its kind is not among `kinds`.
#define KIND(kind) (1U << (kind))
#define ENTITY_KINDS (KIND(KILN_STRUCT) | KIND(KILN_TAG) | KIND(KILN_OBJECT) | KIND(KILN_RELATION))
static inline Trait *world_trait(KilnWorld *world, KilnTrait trait, unsigned kinds, const char *call)
{
    Trait *found = trait > 0 && trait < world->trait_count ? world->traits[trait] : NULL;
    if (found && KIND(found->info.kind) & kinds) return found;
    world_misuse(world, "wrong-trait", "%s cannot take %s; check its kiln_define", call,
                 found ? found->info.name : "an undefined trait");
    return NULL;
}

// traits.c
void trait_store(KilnWorld *world, Trait *trait, size_t index, const void *value);
void trait_load(const Trait *trait, size_t index, void *value);
void trait_keep_texts(KilnWorld *world, const Trait *trait, void *value);
void trait_discard(const Trait *trait, const void *value); // an object that found no owner
void trait_refuse(const KilnWorld *world, const Trait *trait, KilnEntity entity, const void *value);
void trait_mark_changed(const Trait *trait, size_t index);
void trait_watch_changes(KilnWorld *world, Trait *trait);
void trait_notice_writes(const KilnWorld *world, Trait *trait); // compares the rows that were lent

static inline void **trait_objects(const Trait *trait)
{
    return (void **)trait->columns.items[0].values;
}

// entities.c
KilnEntity entity_reserve(KilnWorld *world); // pending until its bit in `alive` is set
void entity_refuse_pending(KilnWorld *world, KilnEntity entity, const Trait *trait); // a misuse, if it is pending
void entity_gain(KilnWorld *world, Trait *trait, size_t index);
void entity_lose(KilnWorld *world, Trait *trait, size_t index);

// relations.c
void relation_link(KilnWorld *world, Trait *relation, uint32_t source, uint32_t target);
void relation_cut_all(KilnWorld *world, Trait *relation, uint32_t index, LinkEnd end, bool destroys_others);

// queries.c
KilnQuery *query_create(KilnWorld *world, const KilnTerm *terms);
void query_match(KilnQuery *query);           // and empties its trackers
void query_lend_rows(const KilnQuery *query); // watchers will compare those that it may write
void query_note_despawn(KilnQuery *query, KilnEntity entity);
void query_retire(KilnQuery *query);

// commands.c
void commands_discard(KilnWorld *world);

// events.c
void events_end_run(KilnWorld *world, KilnPhase phase);

// order.c: puts a phase's systems in the order that they run, or fails.
bool systems_order(KilnWorld *world, SystemList systems);

// transforms.c
void transforms_define(KilnWorld *world);
KilnTransform transform_in_world(KilnWorld *world, KilnEntity entity);

// matrices.c
void matrices_reserve(KilnWorld *world);
void matrices_before_step(KilnWorld *world);
void matrices_after_step(KilnWorld *world);
void matrices_place(KilnWorld *world, float alpha); // 1 for the present values

// A place that is new, or relative to another parent, cannot be interpolated from the last.
static inline void matrices_note_change(KilnWorld *world, const Trait *trait, size_t index)
{
    if (trait->id == KILN_TRANSFORM || trait->id == KILN_CHILD_OF) bits_clear(world->placed.is_smooth, index);
}

// Matching entities, and walking the matches in runs.
#include "world/state.h"

static bool is_tracking(KilnFilter filter)
{
    return filter == KILN_FILTER_ADDED || filter == KILN_FILTER_REMOVED || filter == KILN_FILTER_CHANGED;
}

static Clause clause_of(KilnWorld *world, const KilnTerm *term)
{
    Clause clause = {.term = *term};
    // A first trait of 0 is one that was never defined, and no end of the list.
    for (; clause.count < COUNT_OF(term->traits) && (term->traits[clause.count] || !clause.count); clause.count++) {
        Trait *trait = world_trait(world, term->traits[clause.count], ENTITY_KINDS, "a query");
        if (!trait) return (Clause){.term.filter = KILN_FILTER_OR}; // which nothing matches
        if (!is_tracking(term->filter)) continue;
        if (term->filter == KILN_FILTER_CHANGED) trait_watch_changes(world, trait);
        clause.tracked[clause.count] = world_reserve_bits(world);
        LIST_PUSH(&world->arena, trait->trackers, {term->filter, clause.tracked[clause.count]});
    }
    return clause;
}

KilnQuery *query_create(KilnWorld *world, const KilnTerm *terms)
{
    KilnQuery *query = ARENA_NEW(&world->arena, KilnQuery);
    *query = (KilnQuery){.world = world, .matched = world_reserve_bits(world)};
    bool watches_removal = false, needs_a_trait = false;
    for (const KilnTerm *term = terms; term->filter; term++) {
        LIST_PUSH(&world->arena, query->clauses, clause_of(world, term));
        watches_removal |= term->filter == KILN_FILTER_REMOVED;
        needs_a_trait |= term->filter != KILN_FILTER_REMOVED && term->filter != KILN_FILTER_NOT;
    }
    query->reports_gone = watches_removal && !needs_a_trait;
    if (watches_removal) LIST_PUSH(&world->arena, world->gone_watchers, query);
    return query;
}

KilnQuery *kiln_query(KilnWorld *world, const KilnTerm *terms)
{
    world_allows(world, "kiln_query", "the system's own queries");
    return query_create(world, terms);
}

void query_retire(KilnQuery *query)
{
    KilnWorld *world = query->world;
    EACH_ITEM (clause, query->clauses) {
        for (int i = 0; i < clause->count; i++) {
            Trait *trait = world->traits[clause->term.traits[i]];
            EACH_ITEM (tracker, trait->trackers)
                if (tracker->bits == clause->tracked[i]) *tracker = trait->trackers.items[--trait->trackers.count];
        }
    }
    EACH_ITEM (watcher, world->gone_watchers)
        if (*watcher == query) *watcher = world->gone_watchers.items[--world->gone_watchers.count];
}

// The index may be taken again before the query runs, so the handle is kept instead.
void query_note_despawn(KilnQuery *query, KilnEntity entity)
{
    bool matches = query->reports_gone;
    EACH_ITEM (clause, query->clauses) {
        for (int i = 0; clause->term.filter == KILN_FILTER_REMOVED && i < clause->count; i++) {
            matches &= bits_has(clause->tracked[i], KILN_INDEX(entity));
            bits_clear(clause->tracked[i], KILN_INDEX(entity));
        }
    }
    if (matches) LIST_PUSH(&query->world->arena, query->going, entity);
}

static void narrow(KilnQuery *query, const Clause *clause)
{
    Trait *const *traits = query->world->traits;
    Bits matched = query->matched;
    size_t words = query->word_count;
    KilnFilter filter = clause->term.filter;
    for (size_t word = 0; filter == KILN_FILTER_OR && word < words; word++) {
        uint64_t any = 0;
        for (int i = 0; i < clause->count; i++)
            any |= traits[clause->term.traits[i]]->held[word];
        matched[word] &= any;
    }
    for (int i = 0; filter != KILN_FILTER_OR && i < clause->count; i++) {
        Trait *trait = traits[clause->term.traits[i]];
        if (filter == KILN_FILTER_MUT || filter == KILN_FILTER_CHANGED) trait_notice_writes(query->world, trait);
        const uint64_t *bits = is_tracking(filter) ? clause->tracked[i] : trait->held;
        uint64_t flip = filter == KILN_FILTER_NOT ? ~0ULL : 0;
        for (size_t word = 0; word < words; word++)
            matched[word] &= bits[word] ^ flip;
        if (is_tracking(filter)) memset(clause->tracked[i], 0, words * sizeof(uint64_t));
    }
}

void query_match(KilnQuery *query)
{
    query->word_count = world_words(query->world);
    memcpy(query->matched, query->world->alive, query->word_count * sizeof(uint64_t));
    EACH_ITEM (clause, query->clauses)
        narrow(query, clause);
    EntityList spare = query->gone;
    query->gone = query->going;
    query->going = spare;
    query->going.count = 0;
}

void query_lend_rows(const KilnQuery *query)
{
    EACH_ITEM (clause, query->clauses) {
        for (int i = 0; clause->term.filter == KILN_FILTER_MUT && i < clause->count; i++) {
            Trait *trait = query->world->traits[clause->term.traits[i]];
            if (trait->id == KILN_MODEL) query->world->models_bound = 0;
            if (!trait->lent) continue;
            trait->has_lent = true;
            for (size_t word = 0; word < query->word_count; word++)
                trait->lent[word] |= query->matched[word];
        }
    }
}

KilnRows kiln_rows(KilnQuery *query)
{
    if (!query->of_system) {
        query_match(query);
        query_lend_rows(query);
    }
    return (KilnRows){.query = query, .words = query->matched, .word_count = query->word_count};
}

bool kiln_next(KilnRows *rows)
{
    const KilnQuery *query = rows->query;
    if (rows->next_gone < query->gone.count) {
        rows->gone = query->gone.items[rows->next_gone++];
        rows->first = KILN_INDEX(rows->gone);
        rows->end = rows->first + 1;
        return true;
    }
    size_t first = bits_next(query->matched, rows->next_index, query->word_count), word = first / 64;
    if (word == query->word_count) return false;
    uint64_t gaps = ~query->matched[word] & ~0ULL << first % 64;
    while (!gaps) // the word after the last is empty
        gaps = ~query->matched[++word];
    rows->gone = 0;
    rows->first = first;
    rows->end = rows->next_index = 64 * word + (size_t)__builtin_ctzll(gaps);
    return true;
}

KilnEntity kiln_row_entity(const KilnRows *rows, size_t index)
{
    return rows->gone ? rows->gone : rows->query->world->handles[index];
}

int kiln_query_entities(KilnQuery *query, KilnEntity *entities, int capacity)
{
    int count = 0;
    for (KilnRows rows = kiln_rows(query); kiln_next(&rows);)
        for (size_t index = rows.first; index < rows.end; index++, count++)
            if (count < capacity) entities[count] = kiln_row_entity(&rows, index);
    return count;
}

// The order of one phase's systems, and the schedules that are refused.
#include "world/state.h"

typedef struct Ordering {
    KilnWorld *world;
    Arena *arena;
    SystemList systems;
    bool *waits; // [a * count + b]: a runs after b
    bool *placed;
    IntList path;
    SystemList sorted;
} Ordering;

static bool *waits(const Ordering *ordering, int later, int earlier)
{
    return &ordering->waits[later * ordering->systems.count + earlier];
}

static const char *name_of(const Ordering *ordering, int system)
{
    return ordering->systems.items[system]->info.name;
}

static int find_system(const Ordering *ordering, const char *name)
{
    for (int s = 0; s < ordering->systems.count; s++)
        if (str_equal(name_of(ordering, s), name)) return s;
    return -1;
}

static bool add_rule(Ordering *ordering, int system, const char *name, bool is_after)
{
    if (!name) return true;
    int other = find_system(ordering, name);
    if (other < 0) {
        world_fail(ordering->world, "unknown-system",
                   "%s is ordered against %s, which is not in its phase; add it there", name_of(ordering, system),
                   name);
        return false;
    }
    *(is_after ? waits(ordering, system, other) : waits(ordering, other, system)) = true;
    return true;
}

static bool read_rules(Ordering *ordering, int system)
{
    const KilnSystem *info = &ordering->systems.items[system]->info;
    if (find_system(ordering, info->name) != system) {
        world_fail(ordering->world, "duplicate-system", "%s is in its phase twice; add it once", info->name);
        return false;
    }
    if (info->chained && system) *waits(ordering, system, system - 1) = true;
    for (int i = 0; i < KILN_SYSTEM_LIST; i++)
        if (!add_rule(ordering, system, info->after[i], true) || !add_rule(ordering, system, info->before[i], false))
            return false;
    return true;
}

static bool closes_cycle(const Ordering *ordering, int system)
{
    Buffer cycle = {.arena = ordering->arena};
    EACH_ITEM (step, ordering->path)
        if (cycle.size || *step == system) buffer_print(&cycle, "%s after ", name_of(ordering, *step));
    if (cycle.size)
        world_fail(ordering->world, "order-cycle", "%s%s; drop one of these rules", buffer_text(&cycle),
                   name_of(ordering, system));
    return cycle.size;
}

// Places what the system waits for and then itself, by when it waits for all that they do.
static bool place(Ordering *ordering, int system)
{
    if (ordering->placed[system]) return true;
    if (closes_cycle(ordering, system)) return false;
    LIST_PUSH(ordering->arena, ordering->path, system);
    for (int other = 0; other < ordering->systems.count; other++) {
        if (!*waits(ordering, system, other)) continue;
        if (!place(ordering, other)) return false;
        for (int earlier = 0; earlier < ordering->systems.count; earlier++)
            *waits(ordering, system, earlier) |= *waits(ordering, other, earlier);
    }
    ordering->path.count--;
    ordering->placed[system] = true;
    LIST_PUSH(ordering->arena, ordering->sorted, ordering->systems.items[system]);
    return true;
}

static bool conflicts(const Ordering *ordering, int a, int b)
{
    if (*waits(ordering, a, b) || *waits(ordering, b, a)) return false;
    for (int t = 1; t < ordering->world->trait_count; t++) {
        if (!ordering->systems.items[a]->writes[t] || !ordering->systems.items[b]->writes[t]) continue;
        world_fail(ordering->world, "write-conflict", "%s and %s both write %s; order them with .after or .chained",
                   name_of(ordering, a), name_of(ordering, b), ordering->world->traits[t]->info.name);
        return true;
    }
    return false;
}

bool systems_order(KilnWorld *world, SystemList systems)
{
    Arena scratch = {0};
    int count = systems.count;
    Ordering ordering = {world, &scratch, systems, ARENA_ARRAY(&scratch, bool, (count * count)),
                         .placed = ARENA_ARRAY(&scratch, bool, count)};
    bool valid = true;
    for (int s = 0; valid && s < count; s++)
        valid = read_rules(&ordering, s);
    for (int s = 0; valid && s < count; s++)
        valid = place(&ordering, s);
    for (int a = 0; valid && a < count; a++)
        for (int b = a + 1; valid && b < count; b++)
            valid = !conflicts(&ordering, a, b);
    for (int s = 0; valid && s < count; s++)
        systems.items[s] = ordering.sorted.items[s];
    arena_release(&scratch);
    return valid;
}

// Links between entities. An entity holds a relation's trait while it has any target.
#include "world/state.h"

static void join_ring(Trait *relation, int number, LinkEnd end)
{
    Link *links = relation->links.items, *link = &links[number];
    int *first = &relation->rings[end][link->ends[end]];
    if (!*first) *first = link->previous[end] = number;
    link->next[end] = *first;
    link->previous[end] = links[*first].previous[end];
    links[link->previous[end]].next[end] = number;
    links[*first].previous[end] = number;
}

static void leave_ring(Trait *relation, int number, LinkEnd end)
{
    Link *links = relation->links.items, *link = &links[number];
    int *first = &relation->rings[end][link->ends[end]];
    links[link->previous[end]].next[end] = link->next[end];
    links[link->next[end]].previous[end] = link->previous[end];
    if (*first == number) *first = link->next[end] == number ? 0 : link->next[end];
}

static int next_link(const Trait *relation, int number, LinkEnd end)
{
    const Link *link = &relation->links.items[number];
    return link->next[end] == relation->rings[end][link->ends[end]] ? 0 : link->next[end];
}

// Walks both rings at once, so that it costs no more than the shorter.
static int find_link(const Trait *relation, uint32_t source, uint32_t target)
{
    int out = relation->rings[SOURCE][source], in = relation->rings[TARGET][target];
    for (; out && in; out = next_link(relation, out, SOURCE), in = next_link(relation, in, TARGET)) {
        if (relation->links.items[out].ends[TARGET] == target) return out;
        if (relation->links.items[in].ends[SOURCE] == source) return in;
    }
    return 0;
}

static void cut(KilnWorld *world, Trait *relation, int number)
{
    Link *link = &relation->links.items[number];
    leave_ring(relation, number, SOURCE);
    leave_ring(relation, number, TARGET);
    link->next[SOURCE] = relation->free_link;
    relation->free_link = number;
    matrices_note_change(world, relation, link->ends[SOURCE]);
    if (!relation->rings[SOURCE][link->ends[SOURCE]]) entity_lose(world, relation, link->ends[SOURCE]);
}

void relation_link(KilnWorld *world, Trait *relation, uint32_t source, uint32_t target)
{
    if (find_link(relation, source, target)) return;
    int held = relation->rings[SOURCE][source];
    if (held && relation->info.exclusive) {
        leave_ring(relation, held, TARGET);
        relation->links.items[held].ends[TARGET] = target;
        join_ring(relation, held, TARGET);
        matrices_note_change(world, relation, source);
        return;
    }
    int number = relation->free_link ? relation->free_link : relation->links.count;
    if (relation->free_link)
        relation->free_link = relation->links.items[number].next[SOURCE];
    else
        LIST_PUSH(&world->arena, relation->links, {0});
    relation->links.items[number] = (Link){.ends = {source, target}};
    join_ring(relation, number, SOURCE);
    join_ring(relation, number, TARGET);
    if (!held) entity_gain(world, relation, source);
}

void relation_cut_all(KilnWorld *world, Trait *relation, uint32_t index, LinkEnd end, bool destroys_others)
{
    while (relation->rings[end][index]) {
        int number = relation->rings[end][index];
        if (destroys_others)
            LIST_PUSH(&world->arena, world->dying, world->handles[relation->links.items[number].ends[!end]]);
        cut(world, relation, number);
    }
}

void kiln_unlink(KilnWorld *world, KilnEntity source, KilnTrait relation, KilnEntity target)
{
    Trait *found = world_trait(world, relation, KIND(KILN_RELATION), "kiln_unlink");
    if (!found || !world_allows(world, "kiln_unlink", "kiln_queue_unlink")) return;
    if (!world_is_alive(world, source) || !world_is_alive(world, target)) return;
    int number = find_link(found, KILN_INDEX(source), KILN_INDEX(target));
    if (number) cut(world, found, number);
}

static int list_others(const KilnWorld *world, KilnEntity entity, KilnTrait trait, LinkEnd end, KilnEntity *others,
                       int capacity)
{
    const Trait *relation = trait > 0 && trait < world->trait_count ? world->traits[trait] : NULL;
    if (!relation || relation->info.kind != KILN_RELATION || !world_is_alive(world, entity)) return 0;
    int count = 0;
    for (int link = relation->rings[end][KILN_INDEX(entity)]; link; link = next_link(relation, link, end), count++)
        if (count < capacity) others[count] = world->handles[relation->links.items[link].ends[!end]];
    return count;
}

int kiln_targets(const KilnWorld *world, KilnEntity source, KilnTrait relation, KilnEntity *targets, int capacity)
{
    return list_others(world, source, relation, SOURCE, targets, capacity);
}

int kiln_sources(const KilnWorld *world, KilnEntity target, KilnTrait relation, KilnEntity *sources, int capacity)
{
    return list_others(world, target, relation, TARGET, sources, capacity);
}

KilnEntity kiln_target(const KilnWorld *world, KilnEntity source, KilnTrait relation)
{
    KilnEntity target = 0;
    kiln_targets(world, source, relation, &target, 1);
    return target;
}

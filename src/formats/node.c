#include "formats/node.h"

const NodeEntry *node_entry(const Node *map, const char *key)
{
    if (!map || map->kind != NODE_MAP) return NULL;
    for (int i = 0; i < map->count; i++)
        if (str_equal(map->entries[i].key, key)) return &map->entries[i];
    return NULL;
}

const Node *node_get(const Node *map, const char *key)
{
    const NodeEntry *entry = node_entry(map, key);
    return entry ? entry->value : NULL;
}

const char *node_text(const Node *map, const char *key)
{
    const Node *value = node_get(map, key);
    return value && value->kind == NODE_SCALAR ? value->text : NULL;
}

StrList node_keys(Arena *arena, const Node *map)
{
    StrList keys = {0};
    for (int i = 0; map && map->kind == NODE_MAP && i < map->count; i++)
        LIST_PUSH(arena, keys, map->entries[i].key);
    return keys;
}

const Node *node_merge(Arena *arena, const Node *base, const Node *over, int depth)
{
    if (!base || !over) return over ? over : base;
    if (depth == 0 || base->kind != NODE_MAP || over->kind != NODE_MAP) return over;

    NodeEntry *entries = ARENA_RAW(arena, NodeEntry, base->count + over->count);
    NameTable keys = {0};
    for (int i = 0; i < base->count; i++)
        entries[name_table_add(arena, &keys, base->entries[i].key)] = base->entries[i];
    for (int i = 0; i < over->count; i++) {
        NodeEntry entry = over->entries[i];
        int place = name_table_add(arena, &keys, entry.key);
        if (place < base->count) entry.value = node_merge(arena, entries[place].value, entry.value, depth - 1);
        entries[place] = entry;
    }
    Node *merged = ARENA_NEW(arena, Node);
    *merged = (Node){.kind = NODE_MAP, .at = over->at, .count = keys.names.count, .entries = entries};
    return merged;
}

const Node *node_with(Arena *arena, const Node *map, const char *key, const Node *value)
{
    NodeEntry *entries = ARENA_RAW(arena, NodeEntry, map->count + 1);
    int count = 0;
    for (int i = 0; i < map->count; i++)
        if (!str_equal(map->entries[i].key, key)) entries[count++] = map->entries[i];
    if (value) entries[count++] = (NodeEntry){key, value->at, value};

    Node *changed = ARENA_NEW(arena, Node);
    *changed = (Node){.kind = NODE_MAP, .at = map->at, .count = count, .entries = entries};
    return changed;
}

// The tree that YAML and TOML are read into. Scalars stay text: the field that reads one decides its type.
#pragma once

#include "base/findings.h"

typedef enum NodeKind { NODE_NULL, NODE_SCALAR, NODE_LIST, NODE_MAP } NodeKind;

typedef struct Node Node;

typedef struct NodeEntry {
    const char *key; // NULL in a list
    Location at;
    const Node *value;
} NodeEntry;

struct Node {
    NodeKind kind;
    Location at;
    const char *text; // a scalar's; for a null, the comment that stands in its place, if any
    bool quoted;      // written as a string, so never a number or a boolean
    int count;
    int size; // nodes in this subtree, aliases expanded
    const NodeEntry *entries;
};

// The first thing that stopped a parser.
typedef struct ParseError {
    Location at;
    const char *cause, *fix;
} ParseError;

const NodeEntry *node_entry(const Node *map, const char *key); // NULL when absent, or when `map` is no map
const Node *node_get(const Node *map, const char *key);
const char *node_text(const Node *map, const char *key); // NULL unless the value is a scalar
StrList node_keys(Arena *arena, const Node *map);

// `over` laid on `base`: maps merge by key down to `depth` levels, and anything else is replaced.
const Node *node_merge(Arena *arena, const Node *base, const Node *over, int depth);

// A copy of `map` with `key` set to `value`, or removed when `value` is NULL.
const Node *node_with(Arena *arena, const Node *map, const char *key, const Node *value);

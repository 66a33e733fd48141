// Looking names up, and guessing which one a misspelling meant.
#pragma once

#include "base/str.h"

// Numbers distinct names in the order that they are added. Zeroed, it is empty. The names are borrowed.
typedef struct NameTable {
    StrList names;
    int *slots; // open addressing: a name's number plus one, or 0
    int slot_count;
} NameTable;

int name_table_find(const NameTable *table, const char *name); // -1 when absent
int name_table_add(Arena *arena, NameTable *table, const char *name);

// The candidate that `name` most likely meant, or NULL when none is close.
const char *names_nearest(StrList candidates, const char *name);

// "did you mean 'x'?" when a candidate is close, else "use one of: a, b, c", else `otherwise`.
const char *names_advice(Arena *arena, StrList candidates, const char *name, const char *otherwise);

// Models, ids, classes, variants and sockets: [a-z0-9][a-z0-9_-]*.
bool name_is_plain(const char *name);

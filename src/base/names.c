#include "base/names.h"

#include <ctype.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/vec.h"

enum { LONGEST_COMPARED = 64, MOST_LISTED = 16, LONGEST_LIST = 128 };

static int *slot_for(const NameTable *table, const char *name)
{
    uint64_t mask = (uint64_t)table->slot_count - 1;
    for (uint64_t i = XXH3_64bits(name, strlen(name));; i++) {
        int *slot = &table->slots[i & mask];
        if (!*slot || str_equal(table->names.items[*slot - 1], name)) return slot;
    }
}

int name_table_find(const NameTable *table, const char *name)
{
    return table->slots ? *slot_for(table, name) - 1 : -1;
}

int name_table_add(Arena *arena, NameTable *table, const char *name)
{
    if (!table->slots || 2 * table->names.count >= table->slot_count) {
        table->slot_count = max_int(16, 2 * table->slot_count);
        table->slots = ARENA_ARRAY(arena, int, table->slot_count);
        for (int i = 0; i < table->names.count; i++)
            *slot_for(table, table->names.items[i]) = i + 1;
    }
    int *slot = slot_for(table, name);
    if (!*slot) {
        LIST_PUSH(arena, table->names, name);
        *slot = table->names.count;
    }
    return *slot - 1;
}

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

// Edits that turn one name into the other, where case is free and swapping two neighbours is one edit.
static int edit_distance(const char *a, int a_length, const char *b, int b_length)
{
    int cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1];
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            int best = cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]);
            best = min_int(best, min_int(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]))
                best = min_int(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[a_length][b_length];
}

static uint64_t letter_bit(char letter)
{
    return (uint64_t)1 << ((letter | ('a' - 'A')) & 63);
}

// Each letter that the other name lacks takes an edit, which rules out most candidates at a fraction of the cost.
static int count_foreign_letters(const char *name, int length, uint64_t others_letters)
{
    int count = 0;
    for (int i = 0; i < length; i++)
        count += !(letter_bit(name[i]) & others_letters);
    return count;
}

const char *names_nearest(StrList candidates, const char *name)
{
    int length = (int)strnlen(name, LONGEST_COMPARED);
    const char *nearest = NULL;
    int least = length < 3 ? 1 : 2 + length / 5;
    uint64_t letters = 0;
    for (int i = 0; i < length; i++)
        letters |= letter_bit(name[i]);
    for (int i = 0; i < candidates.count; i++) {
        const char *candidate = candidates.items[i];
        int own_length = (int)strnlen(candidate, LONGEST_COMPARED);
        if (count_foreign_letters(candidate, own_length, letters) + max_int(length - own_length, 0) >= least) continue;
        int distance = edit_distance(name, length, candidate, own_length);
        if (distance < least) {
            least = distance;
            nearest = candidate;
        }
    }
    return nearest;
}

const char *names_advice(Arena *arena, StrList candidates, const char *name, const char *otherwise)
{
    const char *nearest = names_nearest(candidates, name);
    if (nearest) return str_format(arena, "did you mean '%s'?", nearest);
    if (candidates.count == 0 || (otherwise && candidates.count > MOST_LISTED)) return otherwise;
    StrList shown = {.items = candidates.items, .count = min_int(candidates.count, LONGEST_LIST)};
    return str_format(arena, "use one of: %s%s", str_join(arena, shown, ", "),
                      shown.count < candidates.count ? ", ..." : "");
}

bool name_is_plain(const char *name)
{
    bool starts_well = name[0] != '\0' && name[0] != '_' && name[0] != '-';
    return starts_well && name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_-")] == '\0';
}

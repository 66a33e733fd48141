// Each distinct spacing has a hash of its own, with squares as wide as the distance that the current entry must keep
// from it. So a search looks at nine squares, however far apart the trees are and however close the grass.
#include "compile/scatter/spacing.h"

#include <stdint.h>
#include <string.h>

enum { FEWEST_BUCKETS = 256, NO_POINT = -1 };

static int64_t square_of(const SpacingGroup *group, double coordinate)
{
    return (int64_t)floor(coordinate / group->reach);
}

// Squares that follow each other along x get buckets that do too.
static int *bucket_of(const SpacingGroup *group, int64_t column, int64_t row)
{
    uint64_t hash = (((uint64_t)row * 0x9E3779B97F4A7C15u) >> 32) + (uint64_t)column;
    return &group->buckets[hash & (uint64_t)(group->bucket_count - 1)];
}

static void link_point(SpacingGroup *group, int index)
{
    SpacedPoint *point = &group->points.items[index];
    int *bucket = bucket_of(group, square_of(group, point->x), square_of(group, point->z));
    point->next = *bucket;
    *bucket = index;
}

static void rehash(Arena *arena, SpacingGroup *group)
{
    int count = FEWEST_BUCKETS;
    while (count < 8 * group->points.count)
        count *= 2;
    if (count != group->bucket_count) group->buckets = ARENA_RAW(arena, int, count);
    group->bucket_count = count;
    memset(group->buckets, NO_POINT, (size_t)count * sizeof(int));
    for (int i = 0; i < group->points.count; i++)
        link_point(group, i);
}

void spacing_begin(Spacing *spacing, double distance)
{
    spacing->current = 0;
    while (spacing->current < spacing->groups.count && spacing->groups.items[spacing->current].spacing != distance)
        spacing->current++;
    if (spacing->current == spacing->groups.count) LIST_PUSH(spacing->arena, spacing->groups, {.spacing = distance});
    for (int i = 0; distance > 0 && i < spacing->groups.count; i++) {
        SpacingGroup *group = &spacing->groups.items[i];
        double reach = fmax(fmax(group->spacing, distance), 1e-6);
        if (reach == group->reach && group->spacing > 0)
            continue; // points without a spacing are not linked as they come
        group->reach = reach;
        rehash(spacing->arena, group);
    }
}

static bool is_crowded(const SpacingGroup *group, double x, double z)
{
    int64_t middle_column = square_of(group, x), middle_row = square_of(group, z);
    for (int64_t row = middle_row - 1; row <= middle_row + 1; row++) {
        for (int64_t column = middle_column - 1; column <= middle_column + 1; column++) {
            for (int i = *bucket_of(group, column, row); i != NO_POINT; i = group->points.items[i].next) {
                double dx = group->points.items[i].x - x, dz = group->points.items[i].z - z;
                if (dx * dx + dz * dz < group->reach * group->reach) return true;
            }
        }
    }
    return false;
}

bool spacing_claim(Spacing *spacing, double x, double z)
{
    SpacingGroup *own = &spacing->groups.items[spacing->current];
    for (int i = 0; own->spacing > 0 && i < spacing->groups.count; i++)
        if (is_crowded(&spacing->groups.items[i], x, z)) return false;
    LIST_PUSH(spacing->arena, own->points, {x, z, NO_POINT});
    if (own->spacing == 0) return true;
    if (2 * own->points.count > own->bucket_count)
        rehash(spacing->arena, own);
    else
        link_point(own, own->points.count - 1);
    return true;
}

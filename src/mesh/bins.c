#include "mesh/bins.h"

#include <string.h>

static int cell_of(const Bins *bins, float coordinate)
{
    return (int)clamp_float(floorf(coordinate * bins->cells_per_metre), -1e9f, 1e9f);
}

static unsigned slot_of(const Bins *bins, int x, int y, int z)
{
    return ((unsigned)x + (unsigned)y * 0x9E3779B1u + (unsigned)z * 0x85EBCA77u) & bins->mask;
}

Bins bins_create(Arena *arena, float cell, int expected_count)
{
    Bins bins = {.mask = 63, .cells_per_metre = 1 / cell};
    while (bins.mask < 2 * (unsigned)expected_count)
        bins.mask = 2 * bins.mask + 1;
    bins.heads = memset(ARENA_RAW(arena, int, bins.mask + 1), -1, (bins.mask + 1) * sizeof(int));
    return bins;
}

void bins_add(Arena *arena, Bins *bins, Vec3 point)
{
    int *head = &bins->heads[slot_of(bins, cell_of(bins, point.x), cell_of(bins, point.y), cell_of(bins, point.z))];
    LIST_PUSH(arena, bins->entries, {point, *head});
    *head = bins->entries.count - 1;
}

static void find_in_cell(Arena *arena, const Bins *bins, Box box, const int cell[3], IntList *found)
{
    for (int i = bins->heads[slot_of(bins, cell[0], cell[1], cell[2])]; i >= 0; i = bins->entries.items[i].next) {
        Vec3 p = bins->entries.items[i].point;
        if (!box_overlaps(box, (Box){p, p})) continue;
        // Two of the box's cells can share a slot.
        if (cell_of(bins, p.x) == cell[0] && cell_of(bins, p.y) == cell[1] && cell_of(bins, p.z) == cell[2])
            LIST_PUSH(arena, *found, i);
    }
}

void bins_find(Arena *arena, const Bins *bins, Box box, IntList *found)
{
    found->count = 0;
    Vec3 cells = vec3_add(vec3_scale(box_size(box), bins->cells_per_metre), vec3_all(1));
    if (cells.x * cells.y * cells.z > (float)bins->entries.count) {
        for (int i = 0; i < bins->entries.count; i++)
            if (box_overlaps(box, (Box){bins->entries.items[i].point, bins->entries.items[i].point}))
                LIST_PUSH(arena, *found, i);
        return;
    }
    for (int z = cell_of(bins, box.min.z); z <= cell_of(bins, box.max.z); z++)
        for (int y = cell_of(bins, box.min.y); y <= cell_of(bins, box.max.y); y++)
            for (int x = cell_of(bins, box.min.x); x <= cell_of(bins, box.max.x); x++)
                find_in_cell(arena, bins, box, (int[]){x, y, z}, found);
}

// Points in a hashed grid, for finding those in a box. Any number of threads may search at once.
#pragma once

#include "base/arena.h"
#include "base/vec.h"

typedef struct BinEntry {
    Vec3 point;
    int next;
} BinEntry;

typedef struct Bins {
    LIST(BinEntry) entries;
    int *heads;
    unsigned mask;
    float cells_per_metre;
} Bins;

// `cell` is best about the size of the boxes that will be searched.
Bins bins_create(Arena *arena, float cell, int expected_count);

// Points are numbered in the order that they are added.
void bins_add(Arena *arena, Bins *bins, Vec3 point);

// Replaces the list's content.
void bins_find(Arena *arena, const Bins *bins, Box box, IntList *found);

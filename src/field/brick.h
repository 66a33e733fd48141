// What is kept of a brick's samples, and how its cells merge into larger leaves where the surface is nearly flat.
#pragma once

#include "field/tree.h"

// A merge's error on a logarithmic scale, four steps to each doubling. 0 is free.
typedef uint8_t MergeCost;
enum { MERGE_NEVER = 255, MERGE_LEVELS = 3 };

struct Brick {
    uint16_t inside[BRICK_SIDE * BRICK_SIDE];    // a row of samples along x per (y, z)
    uint64_t crossed;                            // the blocks that hold both signs
    MergeCost costs[MERGE_LEVELS][BRICK_BLOCKS]; // per block: of being in a leaf 2, 4 or 8 cells wide
    bool has_thin_wall;

    // Set by bricks_merge.
    uint8_t levels[BRICK_BLOCKS];  // a block's leaf is 2^level cells wide
    uint16_t leaves[BRICK_BLOCKS]; // its leaf, or the first of its eight, counted within the brick
    int first_leaf;
};

Brick *brick_survey(Arena *arena, const FieldTree *tree, const FieldNode *node, PrimitiveList list);

// The least cost up to which merging leaves about `triangles` in all these trees together, or as few as it may.
MergeCost bricks_choose_tolerance(FieldTree *const *trees, int tree_count, int triangles);

// Merges and numbers the leaves of every brick, and gives their count.
int bricks_merge(const FieldTree *tree, MergeCost tolerance, JobPool *pool);

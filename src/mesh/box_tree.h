// Finds, among many boxes, those that overlap another.
#pragma once

#include "base/arena.h"
#include "base/vec.h"

typedef struct BoxNode {
    Box box;
    int first, count; // a leaf's stretch of `items`; with no count, `first` is the node after this one's subtree
} BoxNode;

typedef struct BoxItem {
    Box box;
    int number;
} BoxItem;

typedef struct BoxTree {
    LIST(BoxNode) nodes; // depth first
    BoxItem *items;
} BoxTree;

BoxTree box_tree_build(Arena *arena, const Box *boxes, int count);

// Replaces the list with the numbers of the boxes that overlap or touch `box`, in no particular order.
void box_tree_find(Arena *arena, const BoxTree *tree, Box box, IntList *found);

typedef struct Nearest {
    int number;
    float distance2;
} Nearest;

// The squared distance from what is being asked about to the item of that number.
typedef float ItemDistance(const void *context, int number);

// The item nearest to something that lies in `box`, or `known` if none is nearer. The nearer that is, the quicker.
Nearest box_tree_nearest(const BoxTree *tree, Box box, Nearest known, ItemDistance *distance2, const void *context);

// Unlike box_overlaps this has no branch, which matters where the answer is hard to foresee.
static inline bool boxes_meet(const Box *a, const Box *b)
{
    return (a->min.x <= b->max.x) & (b->min.x <= a->max.x) & (a->min.y <= b->max.y) & (b->min.y <= a->max.y) &
           (a->min.z <= b->max.z) & (b->min.z <= a->max.z);
}

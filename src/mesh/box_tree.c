#include "mesh/box_tree.h"

enum { MOST_IN_LEAF = 6, DEEPEST_BY_PLACE = 48 };

// Parts the items at the middle of their centres' longest side, and gives how many lie below it.
static int partition(BoxItem *items, int count, Box centres)
{
    Vec3 size = box_size(centres);
    int axis = size.x == vec3_most(size) ? 0 : size.y == vec3_most(size) ? 1 : 2, below = 0;
    float twice_middle = centres.min.axis[axis] + centres.max.axis[axis];
    for (int i = 0; i < count; i++) {
        BoxItem item = items[i];
        items[i] = items[below];
        items[below] = item;
        below += item.box.min.axis[axis] + item.box.max.axis[axis] < twice_middle;
    }
    return below;
}

static void add_node(Arena *arena, BoxTree *tree, int first, int count, int depth)
{
    BoxItem *items = tree->items + first;
    Box box = box_empty(), centres = box_empty();
    for (int i = 0; i < count; i++) {
        box = box_union(box, items[i].box);
        centres = box_include(centres, box_centre(items[i].box));
    }
    int node = tree->nodes.count;
    LIST_PUSH(arena, tree->nodes, {box, first, count});
    if (count <= MOST_IN_LEAF) return;
    int below = partition(items, count, centres);
    if (below == 0 || below == count || depth > DEEPEST_BY_PLACE) below = count / 2;
    add_node(arena, tree, first, below, depth + 1);
    add_node(arena, tree, first + below, count - below, depth + 1);
    tree->nodes.items[node] = (BoxNode){box, tree->nodes.count, 0};
}

BoxTree box_tree_build(Arena *arena, const Box *boxes, int count)
{
    BoxTree tree = {.items = ARENA_RAW(arena, BoxItem, count)};
    for (int i = 0; i < count; i++)
        tree.items[i] = (BoxItem){boxes[i], i};
    if (count) add_node(arena, &tree, 0, count, 0);
    return tree;
}

void box_tree_find(Arena *arena, const BoxTree *tree, Box box, IntList *found)
{
    found->count = 0;
    for (int n = 0; n < tree->nodes.count;) {
        const BoxNode *node = &tree->nodes.items[n++];
        if (!boxes_meet(&node->box, &box)) {
            if (!node->count) n = node->first;
            continue;
        }
        for (int i = node->first; i < node->first + node->count; i++) {
            *LIST_ADD(arena, *found) = tree->items[i].number;
            found->count -= !boxes_meet(&tree->items[i].box, &box);
        }
    }
}

static inline float box_gap2(const Box *a, const Box *b)
{
    return vec3_length2(vec3_max(vec3_max(vec3_sub(a->min, b->max), vec3_sub(b->min, a->max)), vec3_all(0)));
}

Nearest box_tree_nearest(const BoxTree *tree, Box box, Nearest known, ItemDistance *distance2, const void *context)
{
    for (int n = 0; n < tree->nodes.count;) {
        const BoxNode *node = &tree->nodes.items[n++];
        if (box_gap2(&node->box, &box) >= known.distance2) {
            if (!node->count) n = node->first;
            continue;
        }
        for (const BoxItem *item = tree->items + node->first; item < tree->items + node->first + node->count; item++) {
            if (box_gap2(&item->box, &box) >= known.distance2) continue;
            Nearest own = {item->number, distance2(context, item->number)};
            if (own.distance2 < known.distance2) known = own;
        }
    }
    return known;
}

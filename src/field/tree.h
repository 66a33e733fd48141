// An octree over a field. Each node lists only the primitives that matter inside it; the leaves that the surface may
// cross are bricks of 8 x 8 x 8 cells, smaller near thin features.
#pragma once

#include "base/jobs.h"
#include "field/kernels.h"

enum { FINEST_SPLIT = 8 }; // lattice units in one of the field's cells

typedef struct Brick Brick;

typedef struct FieldNode {
    int corner[3], size; // in lattice units
    PrimitiveList list;
    struct FieldNode *children; // eight, x fastest; or NULL
    Brick *brick;               // NULL away from the surface
    float wanted_cell;
} FieldNode;

typedef struct FieldTree {
    const Field *field;
    const Field *shading_field; // the same, for normals
    const SampleKernels *kernels;
    int lanes;
    Vec3 origin;
    float unit; // metres
    FieldNode root;
    LIST(FieldNode *) bricks; // neighbours stand close together
} FieldTree;

typedef struct TreeOptions {
    JobPool *pool;
    bool keep_all_primitives; // for proving that pruning changes nothing
} TreeOptions;

FieldTree *field_tree_build(Arena *arena, const Field *field, TreeOptions options);

static inline bool field_node_holds(const FieldNode *node, const int place[3])
{
    unsigned outside = (unsigned)(place[0] - node->corner[0]) | (unsigned)(place[1] - node->corner[1]) |
                       (unsigned)(place[2] - node->corner[2]);
    return outside < (unsigned)node->size;
}

// The childless node that holds a lattice place inside the root, or its ancestor of `least_size`.
static inline const FieldNode *field_tree_find(const FieldTree *tree, const int place[3], int least_size)
{
    const FieldNode *node = &tree->root;
    for (int bit = __builtin_ctz((unsigned)node->size) - 1; node->children && node->size > least_size; bit--)
        node = &node->children[(place[0] >> bit & 1) | (place[1] >> bit & 1) << 1 | (place[2] >> bit & 1) << 2];
    return node;
}

static inline Vec3 field_tree_point(const FieldTree *tree, const int place[3])
{
    return vec3_add_scaled(tree->origin, vec3((float)place[0], (float)place[1], (float)place[2]), tree->unit);
}

#include "field/tree.h"

#include "base/system.h"
#include "field/brick.h"

enum {
    NODES_PER_JOB = 32,
    BRICK_UNITS = BRICK_CELLS * FINEST_SPLIT,
    HIDDEN_WALL_SPLITS = 2,
    MOST_HIDDEN_WALL_BRICKS = 6000, // split in one round; past this, time and memory would run away
};

typedef LIST(FieldNode *) NodeList;

typedef struct Growth {
    Arena arena;
    NodeList unfinished;
} Growth;

typedef struct Builder {
    FieldTree *tree;
    TreeOptions options;
    NodeList frontier;
    bool force_split;
    Growth *growths; // one per job
} Builder;

static bool touches_root_boundary(const FieldTree *tree, const FieldNode *node)
{
    for (int axis = 0; axis < 3; axis++)
        if (node->corner[axis] == 0 || node->corner[axis] + node->size == tree->root.size) return true;
    return false;
}

static PrimitiveList needed_by_child(Arena *arena, PrimitiveList list, const uint8_t *needed, int child)
{
    int count = 0;
    for (int i = 0; i < list.count; i++)
        count += needed[i] >> child & 1;
    if (count == list.count) return list;
    int *items = ARENA_RAW(arena, int, count + 1);
    for (int i = 0, kept = 0; i < list.count; i++) {
        items[kept] = list.items[i];
        kept += needed[i] >> child & 1;
    }
    return (PrimitiveList){items, count};
}

static void split_node(const Builder *builder, FieldNode *node, Growth *growth, void *scratch, uint8_t *needed)
{
    const FieldTree *tree = builder->tree;
    int half = node->size / 2;
    FieldNode *children = ARENA_RAW(&growth->arena, FieldNode, 8);
    Vec3 centres[8];
    for (int c = 0; c < 8; c++) {
        children[c] = (FieldNode){.size = half, .list = node->list};
        for (int axis = 0; axis < 3; axis++)
            children[c].corner[axis] = node->corner[axis] + (c >> axis & 1) * half;
        centres[c] = vec3_add(field_tree_point(tree, children[c].corner), vec3_all(0.5f * (float)half * tree->unit));
    }
    // Half the diagonal, and a margin for rounding.
    float radius = 0.87f * (float)half * tree->unit + 2e-6f * vec3_most(vec3_abs(centres[0]));
    Pruning pruning = {.needed = needed};
    SIMD_PICK(prune_children, tree->lanes)(tree->field, node->list, centres, radius, scratch, &pruning);

    for (int c = 0; c < 8; c++) {
        // Samples on the root's boundary count as outside, so the surface closes even if it strays that far.
        bool may_be_outside = (pruning.may_be_outside >> c & 1) || touches_root_boundary(tree, &children[c]);
        if (!may_be_outside || !(pruning.may_be_inside >> c & 1)) continue;
        children[c].list = needed_by_child(&growth->arena, node->list, needed, c);
        children[c].wanted_cell = pruning.cells[c];
        LIST_PUSH(&growth->arena, growth->unfinished, &children[c]);
    }
    node->children = children;
    node->brick = NULL;
}

static bool needs_split(const FieldTree *tree, const FieldNode *node)
{
    float cell = tree->unit * (float)node->size / BRICK_CELLS;
    return node->size > BRICK_UNITS || (node->size > BRICK_CELLS && cell > 1.001f * node->wanted_cell);
}

static void grow_nodes(void *context, int begin, int end)
{
    const Builder *builder = context;
    Growth *growth = &builder->growths[begin / NODES_PER_JOB];
    int longest = 0;
    for (int i = begin; i < end; i++)
        longest = max_int(longest, builder->frontier.items[i]->list.count);

    Arena scratch = {0};
    void *bounds = arena_alloc_raw(&scratch, (size_t)longest, PRUNE_SCRATCH);
    uint8_t *needed = ARENA_RAW(&scratch, uint8_t, longest);
    for (int i = begin; i < end; i++) {
        FieldNode *node = builder->frontier.items[i];
        if (builder->force_split || needs_split(builder->tree, node)) {
            split_node(builder, node, growth, bounds, needed);
            continue;
        }
        PrimitiveList list = builder->options.keep_all_primitives ? builder->tree->root.list : node->list;
        node->brick = brick_survey(&growth->arena, builder->tree, node, list);
    }
    arena_release(&scratch);
}

// Level by level, until every node of the frontier has become bricks.
static void grow_frontier(Arena *arena, Builder *builder)
{
    Arena scratch = {0};
    while (builder->frontier.count) {
        int jobs = jobs_range_count(builder->frontier.count, NODES_PER_JOB);
        builder->growths = ARENA_ARRAY(&scratch, Growth, jobs);
        jobs_run_ranges(builder->options.pool, builder->frontier.count, NODES_PER_JOB, grow_nodes, builder);
        builder->frontier = (NodeList){0};
        builder->force_split = false;
        for (Growth *growth = builder->growths; growth < builder->growths + jobs; growth++) {
            for (int i = 0; i < growth->unfinished.count; i++)
                LIST_PUSH(&scratch, builder->frontier, growth->unfinished.items[i]);
            arena_adopt(arena, &growth->arena);
        }
    }
    arena_release(&scratch);
}

static void list_bricks(Arena *arena, FieldTree *tree, FieldNode *node)
{
    if (node->brick) LIST_PUSH(arena, tree->bricks, node);
    for (int c = 0; node->children && c < 8; c++)
        list_bricks(arena, tree, &node->children[c]);
}

static void forget_pruning(FieldNode *node, PrimitiveList all)
{
    node->list = all;
    for (int c = 0; node->children && c < 8; c++)
        forget_pruning(&node->children[c], all);
}

static void place_root(Arena *arena, FieldTree *tree)
{
    const Field *field = tree->field;
    // An odd fraction of a cell keeps round-numbered faces off the lattice.
    Vec3 margin = vec3_scale(vec3(2.3819f, 2.4142f, 2.2679f), field->cell);
    tree->origin = vec3_sub(field->bounds.min, margin);
    tree->unit = field->cell / FINEST_SPLIT;
    float span = vec3_most(box_size(field->bounds)) + 5 * field->cell;
    int size = 2 * BRICK_UNITS;
    while ((float)size * tree->unit < span && size < 1 << 22)
        size *= 2;
    tree->root = (FieldNode){.size = size, .list = field_all_primitives(arena, field)};
}

FieldTree *field_tree_build(Arena *arena, const Field *field, TreeOptions options)
{
    FieldTree *tree = ARENA_NEW(arena, FieldTree);
    tree->field = field;
    tree->shading_field = field_for_shading(arena, field);
    tree->lanes = system_vector_lanes();
    tree->kernels = SIMD_PICK(SAMPLE_KERNELS, tree->lanes);
    place_root(arena, tree);

    Builder builder = {.tree = tree, .options = options};
    LIST_PUSH(arena, builder.frontier, &tree->root);
    for (int round = 0; builder.frontier.count; round++) {
        grow_frontier(arena, &builder);
        tree->bricks.count = 0;
        list_bricks(arena, tree, &tree->root);

        // Cuts and outlines can leave walls thinner than any primitive; only the samples show those.
        for (int i = 0; round < HIDDEN_WALL_SPLITS && i < tree->bricks.count; i++) {
            FieldNode *node = tree->bricks.items[i];
            if (node->brick->has_thin_wall && node->size == BRICK_UNITS >> round)
                LIST_PUSH(arena, builder.frontier, node);
        }
        if (builder.frontier.count > MOST_HIDDEN_WALL_BRICKS) break;
        builder.force_split = true;
    }
    if (options.keep_all_primitives) forget_pruning(&tree->root, tree->root.list);
    return tree;
}

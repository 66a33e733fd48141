#include "field/brick.h"

enum { FULL_ROW = (1 << BRICK_SIDE) - 1, BRICKS_PER_JOB = 256, COST_STEPS_PER_LEVEL = 8 };

// The most that a second difference may be, in cells, times the width of the leaf, whatever the budget. It lets a
// right-angled crease merge once, and a rope or wall not at all.
static const float MOST_BEND = 2.9f;

// The blocks of the leaf, 4 cells wide, that starts at block 0.
static const uint64_t QUARTER_BLOCKS = 0x330033;

static int quarter_start(int block)
{
    return block & 0x2A;
}

static void read_signs(const FieldTree *tree, const FieldNode *node, const Batch *batch, Brick *brick)
{
    uint8_t bits[BATCH_CAPACITY / 8];
    SIMD_PICK(LATTICE_KERNELS, tree->lanes)->signs(batch, bits);
    unsigned within[3];
    for (int axis = 0; axis < 3; axis++) {
        bool first = node->corner[axis] == 0, last = node->corner[axis] + node->size == tree->root.size;
        within[axis] = FULL_ROW & ~((unsigned)first | (unsigned)last << BRICK_CELLS);
    }
    for (int z = 0, row = 0; z < BRICK_SIDE; z++) {
        for (int y = 0; y < BRICK_SIDE; y++, row++) {
            int bit = row * BRICK_SIDE;
            unsigned signs = (unsigned)(bits[bit / 8] | bits[bit / 8 + 1] << 8) >> bit % 8;
            brick->inside[row] = (uint16_t)(signs & within[0] & -(within[1] >> y & within[2] >> z & 1));
        }
    }
}

static uint64_t crossed_blocks(const Brick *brick)
{
    uint64_t crossed = 0;
    for (int line = 0; line < 16; line++) {
        const uint16_t *rows = &brick->inside[2 * (line % 4) + 2 * BRICK_SIDE * (line / 4)];
        unsigned any = 0, all = FULL_ROW;
        for (int z = 0; z < 3; z++, rows += BRICK_SIDE) {
            any |= rows[0] | rows[1] | rows[2];
            all &= rows[0] & rows[1] & rows[2];
        }
        unsigned mixed = (any | any >> 1 | any >> 2) & ~(all & all >> 1 & all >> 2);
        crossed |= (uint64_t)((mixed & 1) | (mixed >> 1 & 2) | (mixed >> 2 & 4) | (mixed >> 3 & 8)) << 4 * line;
    }
    return crossed;
}

static int cost_of_bend(float bend)
{
    enum { NANOMETRE = 97 << 2 }; // about, as a float's leading bits
    int32_t bits;
    memcpy(&bits, &bend, sizeof bits);
    return clamp_int((bits >> 21) - NANOMETRE, 1, 200);
}

// A smooth surface's second difference grows fourfold with each doubling of the cell. Past the first level the cost
// doubles again: those merges save few triangles, and leave the reducer little to choose from.
static MergeCost merge_cost(int bend_cost, int level, int most_bend_cost)
{
    bool allowed = bend_cost + level * COST_STEPS_PER_LEVEL / 2 <= most_bend_cost;
    return (MergeCost)(allowed ? bend_cost + level * COST_STEPS_PER_LEVEL + (level > 1) * COST_STEPS_PER_LEVEL / 2
                               : MERGE_NEVER);
}

static void price_merges(Brick *brick, const float bends[BRICK_BLOCKS], float most_bend, bool has_borders)
{
    int most = cost_of_bend(most_bend), own[BRICK_BLOCKS], quarters[BRICK_BLOCKS] = {0}, whole = 0;
    for (int block = 0; block < BRICK_BLOCKS; block++) {
        own[block] = cost_of_bend(bends[block]);
        quarters[quarter_start(block)] = max_int(quarters[quarter_start(block)], own[block]);
        whole = max_int(whole, own[block]);
    }
    for (int block = 0; block < BRICK_BLOCKS; block++) {
        int start = quarter_start(block);
        MergeCost quarter = has_borders ? MERGE_NEVER : merge_cost(quarters[start], 2, most);
        brick->costs[0][block] = brick->crossed >> block & 1 ? merge_cost(own[block], 1, most) : 0;
        brick->costs[1][block] = brick->crossed & QUARTER_BLOCKS << start ? quarter : 0;
    }
    memset(brick->costs[2], has_borders ? MERGE_NEVER : merge_cost(whole, 3, most), BRICK_BLOCKS);
}

static bool may_have_borders(const Field *field, PrimitiveList list)
{
    int look = -1;
    for (int entry = 0; entry < list.count; entry++) {
        const Term *term = term_of_entry(field, list, entry);
        if (term->join != JOIN_ADD) continue;
        if (term->detailed || (look >= 0 && term->look != look)) return true;
        look = term->look;
    }
    return false;
}

// A tightly rounded edge bends as a crease does, but unlike a crease it cannot be found again from fewer samples.
static float most_bend(const Field *field, PrimitiveList list, float cell)
{
    for (int entry = 0; entry < list.count; entry++) {
        float round = field->primitives.items[list.items[entry]].round;
        if (round > 0 && round < 4 * cell) return MOST_BEND * cell / 5;
    }
    return MOST_BEND * cell;
}

static bool may_hide_walls(const Field *field, PrimitiveList list)
{
    for (int entry = 0; entry < list.count; entry++) {
        const Primitive *primitive = &field->primitives.items[list.items[entry]];
        if (field->terms.items[primitive->term].join != JOIN_ADD || primitive->outline.count > 4) return true;
    }
    return false;
}

// Puts in `near` the samples that are close both to the surface and to a sharp bend. `slots` gets each one's place
// there, plus one.
static void gather_wall_samples(const Batch *batch, const float bends[BRICK_BLOCKS], float cell, Batch *near,
                                int16_t slots[BRICK_SAMPLES])
{
    near->count = 0;
    for (int block = 0; block < BRICK_BLOCKS; block++) {
        if (bends[block] <= 0.3f * cell) continue;
        int first = 2 * ((block & 3) + BRICK_SIDE * ((block >> 2 & 3) + BRICK_SIDE * (block >> 4)));
        for (int row = 0; row < 9; row++) {
            int start = first + BRICK_SIDE * (row % 3 + BRICK_SIDE * (row / 3));
            for (int i = start; i < start + 3; i++) {
                if (fabsf(batch->distances[i]) > 1.5f * cell || slots[i]) continue;
                batch_add(near, batch_get(&batch->points, i));
                slots[i] = (int16_t)near->count;
            }
        }
    }
}

// Looks for two neighbouring samples that lie on opposite faces of a wall under two cells thick.
static bool finds_thin_wall(const FieldTree *tree, PrimitiveList list, const Batch *batch,
                            const float bends[BRICK_BLOCKS], float cell)
{
    Batch near;
    int16_t slots[BRICK_SAMPLES] = {0};
    gather_wall_samples(batch, bends, cell, &near, slots);
    if (!near.count) return false;
    tree->kernels->gradients(tree->field, list, &near);
    for (int i = 0; i < BRICK_SAMPLES; i++) {
        if (!slots[i] || fabsf(batch->distances[i]) > cell) continue;
        Vec3 here = batch_get(&near.gradients, slots[i] - 1);
        for (int axis = 0, stride = 1; axis < 3; axis++, stride *= BRICK_SIDE) {
            if (here.axis[axis] > -0.5f || i / stride % BRICK_SIDE == BRICK_CELLS || !slots[i + stride]) continue;
            Vec3 there = batch_get(&near.gradients, slots[i + stride] - 1);
            float thickness = -here.axis[axis] * cell - batch->distances[i] - batch->distances[i + stride];
            if (vec3_dot(here, there) < -0.75f && thickness > 0.1f * cell && thickness < 1.8f * cell) return true;
        }
    }
    return false;
}

Brick *brick_survey(Arena *arena, const FieldTree *tree, const FieldNode *node, PrimitiveList list)
{
    const LatticeKernels *lattice = SIMD_PICK(LATTICE_KERNELS, tree->lanes);
    int step = node->size / BRICK_CELLS;
    float cell = (float)step * tree->unit;
    Batch batch;
    lattice->fill(&batch, tree->origin, node->corner, step, tree->unit);
    tree->kernels->distances(tree->field, list, &batch);

    Brick *brick = ARENA_NEW(arena, Brick);
    read_signs(tree, node, &batch, brick);
    brick->crossed = crossed_blocks(brick);
    bool suspect = may_hide_walls(tree->field, node->list);
    if (!brick->crossed && !suspect) return brick;

    float bends[BRICK_BLOCKS];
    lattice->bends(&batch, bends);
    if (brick->crossed)
        price_merges(brick, bends, most_bend(tree->field, node->list, cell), may_have_borders(tree->field, node->list));
    brick->has_thin_wall = suspect && finds_thin_wall(tree, list, &batch, bends, cell);
    return brick;
}

MergeCost bricks_choose_tolerance(FieldTree *const *trees, int tree_count, int triangles)
{
    // In eighths of a triangle. A crossed block gives about 8 triangles, and each level of merging leaves a quarter.
    static const int UNMERGED = 64, SAVINGS[MERGE_LEVELS] = {48, 12, 3};
    int64_t total = 0, saved[MERGE_NEVER + 1] = {0};
    for (int t = 0; t < tree_count; t++) {
        for (int i = 0; i < trees[t]->bricks.count; i++) {
            const Brick *brick = trees[t]->bricks.items[i]->brick;
            for (uint64_t blocks = brick->crossed; blocks; blocks &= blocks - 1) {
                // What can never merge must not push the rest into merging too far.
                total += brick->costs[0][__builtin_ctzll(blocks)] == MERGE_NEVER ? UNMERGED / 2 : UNMERGED;
                for (int level = 0; level < MERGE_LEVELS; level++)
                    saved[brick->costs[level][__builtin_ctzll(blocks)]] += SAVINGS[level];
            }
        }
    }
    float cell = 0;
    for (int t = 0; t < tree_count; t++)
        cell = max_float(cell, trees[t]->field->cell);
    int tolerance = 0, flat = cost_of_bend(1e-3f * cell);
    int coarsest = cost_of_bend(2 * MOST_BEND * cell);
    while (tolerance < coarsest && (tolerance < flat || total > 8 * (int64_t)triangles))
        total -= saved[++tolerance];
    return (MergeCost)tolerance;
}

typedef struct Merging {
    const FieldTree *tree;
    MergeCost tolerance;
} Merging;

// Leaves each brick's count of leaves in first_leaf.
static void merge_bricks(void *context, int begin, int end)
{
    const Merging *merging = context;
    for (int i = begin; i < end; i++) {
        Brick *brick = merging->tree->bricks.items[i]->brick;
        for (int block = 0; block < BRICK_BLOCKS; block++) {
            brick->levels[block] = (brick->costs[0][block] <= merging->tolerance) +
                                   (brick->costs[1][block] <= merging->tolerance) +
                                   (brick->costs[2][block] <= merging->tolerance);
        }
        int count = brick->levels[0] == MERGE_LEVELS;
        for (int block = 0; brick->levels[0] < MERGE_LEVELS && block < BRICK_BLOCKS; block++) {
            int level = brick->levels[block], start = level == 2 ? quarter_start(block) : block;
            brick->leaves[block] = start == block ? (uint16_t)count : brick->leaves[start];
            if (start == block) count += level ? 1 : 8;
        }
        brick->first_leaf = count;
    }
}

int bricks_merge(const FieldTree *tree, MergeCost tolerance, JobPool *pool)
{
    jobs_run_ranges(pool, tree->bricks.count, BRICKS_PER_JOB, merge_bricks, &(Merging){tree, tolerance});
    int total = 0;
    for (int i = 0; i < tree->bricks.count; i++) {
        Brick *brick = tree->bricks.items[i]->brick;
        int count = brick->first_leaf;
        brick->first_leaf = total;
        total += count;
    }
    return total;
}

#include "field/crossings.h"

#include <assert.h>

enum { BRICKS_PER_JOB = 64, MOST_NEWTON_STEPS = 10 };

// A cell in or beside a brick, with a byte for each axis. The brick's own are 8 to 15.
typedef int Spot;
enum { SPOT_X = 1, SPOT_Y = 1 << 8, SPOT_Z = 1 << 16, FIRST_SPOT = 0x080808, DIRECTIONS = 0x2B };

typedef struct Leaf {
    int number, size;
} Leaf;

// The part of an edge that is known to hold its crossing.
typedef struct Bracket {
    Vec3 start;
    int axis, crossing;
    float length, low, high, at; // the last three in metres from `start`
} Bracket;

typedef struct Found {
    Arena arena;
    LIST(Crossing) crossings;
    int first; // among all the crossings
} Found;

typedef struct Search {
    const FieldTree *tree;
    const FieldNode *node;
    int cell_size;
    const Brick *alike[DIRECTIONS]; // the neighbours met so far that are bricks of the same size
    Found *found;
    Bracket brackets[BATCH_CAPACITY];
    int bracket_count;
} Search;

typedef struct Finder {
    const FieldTree *tree;
    Found *found; // one per job
    Crossing *all;
} Finder;

// For each axis, the steps into the quadrants around an edge along it, anticlockwise from its high end.
static const Spot QUADRANTS[3][4] = {
    {-SPOT_Y - SPOT_Z, -SPOT_Z, 0, -SPOT_Y},
    {-SPOT_X - SPOT_Z, -SPOT_X, 0, -SPOT_Z},
    {-SPOT_X - SPOT_Y, -SPOT_Y, 0, -SPOT_X},
};

// The lattice place of a cell's low corner.
static void spot_place(const FieldNode *node, Spot spot, int place[3])
{
    for (int axis = 0; axis < 3; axis++)
        place[axis] = node->corner[axis] + ((spot >> 8 * axis & 0xFF) - BRICK_CELLS) * (node->size / BRICK_CELLS);
}

// Only the three low bits of each byte count.
static inline Leaf leaf_in_brick(const Brick *brick, Spot spot, int cell_size)
{
    int block = (spot >> 1 & 3) | (spot >> 7 & 12) | (spot >> 13 & 48), level = brick->levels[block];
    int within = ((spot & 1) | (spot >> 7 & 2) | (spot >> 14 & 4)) & -(level == 0);
    return (Leaf){brick->first_leaf + brick->leaves[block] + within, cell_size << level};
}

// The leaf that touches the corner `spot` from the side of `step`, in a node of any size.
static Leaf leaf_in_tree(Search *search, Spot spot, Spot step, const Brick **alike)
{
    int place[3];
    spot_place(search->node, spot, place);
    for (int axis = 0; axis < 3; axis++)
        place[axis] -= -step >> 8 * axis & 1;
    const FieldNode *node = field_tree_find(search->tree, place, 0);
    if (!node->brick) return (Leaf){-1, node->size};
    if (node->size == search->node->size) *alike = node->brick;
    int cell_size = node->size / BRICK_CELLS;
    Spot within = 0;
    for (int axis = 0; axis < 3; axis++)
        within |= (place[axis] - node->corner[axis]) / cell_size << 8 * axis;
    return leaf_in_brick(node->brick, within, cell_size);
}

static inline int direction_of(Spot spot)
{
    return (spot >> 3 & 3) | (spot >> 9 & 12) | (spot >> 15 & 48);
}

static inline Leaf leaf_at(Search *search, Spot spot, Spot step)
{
    const Brick **alike = &search->alike[direction_of(spot + step)];
    return *alike ? leaf_in_brick(*alike, spot + step, search->cell_size) : leaf_in_tree(search, spot, step, alike);
}

// Newton's method along each edge, falling back on bisection, until the point is near enough to project.
static void locate_crossings(Search *search)
{
    const FieldTree *tree = search->tree;
    Batch batch;
    for (int step = 1; search->bracket_count; step++) {
        batch.count = 0;
        for (const Bracket *b = search->brackets; b < search->brackets + search->bracket_count; b++)
            batch_add(&batch, vec3_add_scaled(b->start, vec3_axis(b->axis), b->at));
        tree->kernels->gradients(tree->field, search->node->list, &batch);

        search->bracket_count = 0;
        for (int i = 0; i < batch.count; i++) {
            Bracket b = search->brackets[i];
            Crossing *crossing = &search->found->crossings.items[b.crossing];
            Vec3 gradient = batch_get(&batch.gradients, i);
            float d = batch.distances[i], steepness2 = vec3_length2(gradient), near = 0.02f * b.length;
            bool settled = d * d < near * near * steepness2;
            if (settled || step == MOST_NEWTON_STEPS) {
                Vec3 along_edge = vec3_scale(vec3_axis(b.axis), crossing->low_end_inside ? 1 : -1);
                crossing->normal = settled ? vec3_unit_or(gradient, along_edge) : along_edge;
                crossing->point = vec3_add_scaled(batch_get(&batch.points, i), gradient, settled ? -d / steepness2 : 0);
                continue;
            }
            *((d < 0) == crossing->low_end_inside ? &b.low : &b.high) = b.at;
            float next = b.at - d / gradient.axis[b.axis], slack = 0.1f * (b.high - b.low);
            bool trusted = next > b.low - slack && next < b.high + slack && step % 4;
            b.at = trusted ? clamp_float(next, b.low, b.high) : (b.low + b.high) / 2;
            search->brackets[search->bracket_count++] = b;
        }
    }
}

static void find_owners(const Search *search, Crossing *crossings, int count)
{
    const FieldTree *tree = search->tree;
    Batch batch;
    batch.count = 0;
    for (int i = 0; i < count; i++)
        batch_add(&batch, crossings[i].point);
    tree->kernels->owners(tree->field, search->node->list, &batch);
    for (int i = 0; i < count; i++)
        crossings[i].part = tree->field->terms.items[batch.owners[i]].part;
}

static void finish_crossings(Search *search)
{
    int count = search->bracket_count;
    if (!count) return;
    locate_crossings(search);
    find_owners(search, search->found->crossings.items + search->found->crossings.count - count, count);
}

// A face belongs to the smaller of its two leaves, or else to the lower.
static int face_between(Leaf low, Leaf high, int axis)
{
    int of_low = FACES_PER_LEAF * low.number + 1, of_high = FACES_PER_LEAF * high.number;
    return 2 * axis + of_low + (high.size < low.size) * (of_high - of_low);
}

static void add_crossing(Search *search, Spot spot, int axis, const Leaf around[4], int size, bool low_end_inside)
{
    int u = (axis + 1) % 3, v = (axis + 2) % 3, place[3];
    spot_place(search->node, spot, place);
    Crossing *crossing = LIST_ADD(&search->found->arena, search->found->crossings);
    *crossing = (Crossing){.along = place[axis], .low_end_inside = low_end_inside};
    crossing->length_log2 = (uint8_t)__builtin_ctz((unsigned)size);
    // Each of the four half-planes between the quadrants, and whether it parts two leaves.
    int faces[4] = {face_between(around[0], around[1], u), face_between(around[1], around[2], v),
                    face_between(around[3], around[2], u), face_between(around[0], around[3], v)};
    int sides = 0;
    for (int i = 0; i < 4; i++) {
        int turn = i ^ (low_end_inside ? 0 : 3);
        assert(around[turn].number >= 0); // a node that holds the whole edge holds both signs, so it is a brick
        crossing->faces[sides] = faces[turn];
        crossing->turns[sides] = (uint8_t)turn;
        sides += around[turn].number != around[(turn + 1) & 3].number;
    }
    crossing->sides = (uint8_t)sides;
    float length = (float)size * search->tree->unit;
    search->brackets[search->bracket_count++] = (Bracket){
        field_tree_point(search->tree, place), axis, search->found->crossings.count - 1, length, 0, length, length / 2};
    if (search->bracket_count == BATCH_CAPACITY) finish_crossings(search);
}

// Adds the edge that starts at `spot`, if the leaf in quadrant `own` is the first of the smallest around it.
static inline void claim_edge(Search *search, Spot spot, int axis, int own, Leaf leaf, bool low_end_inside)
{
    Leaf around[4];
    around[own] = leaf;
    // The quadrant before this one is the likeliest to claim the edge, so it is asked first.
    for (int i = 1; i < 4; i++) {
        int q = (own - i) & 3;
        around[q] = leaf_at(search, spot, QUADRANTS[axis][q]);
        if (around[q].size < leaf.size + (q < own)) return;
    }
    add_crossing(search, spot, axis, around, leaf.size, low_end_inside);
}

// `cell` is the leaf's low corner, and `width` its side, in the brick's cells.
static void search_leaf(Search *search, const int cell[3], int width, int number)
{
    static const Spot CORNERS[8] = {0, 0x1, 0x100, 0x101, 0x10000, 0x10001, 0x10100, 0x10101};
    // By axis and corner: the quadrant that the leaf lies in, around the edge from there.
    static const uint8_t OWN_QUADRANTS[3][8] = {
        {2, 2, 3, 3, 1, 1, 0, 0}, {2, 1, 2, 1, 3, 0, 3, 0}, {2, 3, 1, 0, 2, 3, 1, 0}};
    const uint16_t *rows = &search->node->brick->inside[cell[1] + BRICK_SIDE * cell[2]];
    unsigned inside = 0;
    for (int line = 0; line < 4; line++) {
        unsigned row = (unsigned)rows[width * ((line & 1) + BRICK_SIDE * (line >> 1))] >> cell[0];
        inside |= ((row & 1) | (row >> width & 1) << 1) << 2 * line;
    }
    // A byte per axis: the corners from which an edge along it is crossed.
    unsigned edges =
        ((inside ^ inside >> 1) & 0x55) | ((inside ^ inside >> 2) & 0x33) << 8 | ((inside ^ inside >> 4) & 0x0F) << 16;
    Spot low = FIRST_SPOT + cell[0] * SPOT_X + cell[1] * SPOT_Y + cell[2] * SPOT_Z;
    for (; edges; edges &= edges - 1) {
        int axis = __builtin_ctz(edges) / 8, corner = __builtin_ctz(edges) % 8;
        claim_edge(search, low + width * CORNERS[corner], axis, OWN_QUADRANTS[axis][corner],
                   (Leaf){number, width * search->cell_size}, inside >> corner & 1);
    }
}

static void search_brick(Search *search)
{
    const Brick *brick = search->node->brick;
    memset(search->alike, 0, sizeof search->alike);
    search->alike[direction_of(FIRST_SPOT)] = brick;
    search->cell_size = search->node->size / BRICK_CELLS;
    uint64_t seen = 0;
    for (uint64_t blocks = brick->crossed; blocks; blocks &= blocks - 1) {
        int block = __builtin_ctzll(blocks), width = 1 << brick->levels[block], start = -max_int(width, 2);
        int x = 2 * (block & 3) & start, y = 2 * (block >> 2 & 3) & start, z = 2 * (block >> 4) & start;
        uint64_t first_block = 1ull << (x / 2 + 2 * y + 8 * z);
        if (seen & first_block) continue;
        seen |= first_block;
        for (int c = 0; c < (width == 1 ? 8 : 1); c++) {
            int cell[3] = {x + (c & 1), y + (c >> 1 & 1), z + (c >> 2)};
            search_leaf(search, cell, width, brick->first_leaf + brick->leaves[block] + c);
        }
    }
    finish_crossings(search);
}

static void search_bricks(void *context, int begin, int end)
{
    const Finder *finder = context;
    Search search;
    search.tree = finder->tree;
    search.found = &finder->found[begin / BRICKS_PER_JOB];
    search.bracket_count = 0;
    for (int i = begin; i < end; i++) {
        search.node = finder->tree->bricks.items[i];
        search_brick(&search);
    }
    // Drop the list's outgrown copies now, so that the next job reuses their memory.
    Arena grown = search.found->arena;
    search.found->arena = (Arena){0};
    search.found->crossings.items =
        ARENA_COPY(&search.found->arena, search.found->crossings.items, search.found->crossings.count);
    arena_release(&grown);
}

static void gather(void *context, int job)
{
    const Finder *finder = context;
    Found *found = &finder->found[job];
    memcpy(finder->all + found->first, found->crossings.items, (size_t)found->crossings.count * sizeof(Crossing));
    arena_release(&found->arena);
}

Crossings crossings_find(Arena *arena, const FieldTree *tree, JobPool *pool)
{
    int jobs = jobs_range_count(tree->bricks.count, BRICKS_PER_JOB), count = 0;
    Finder finder = {.tree = tree, .found = ARENA_ARRAY(arena, Found, jobs)};
    jobs_run_ranges(pool, tree->bricks.count, BRICKS_PER_JOB, search_bricks, &finder);
    for (int job = 0; job < jobs; job++) {
        finder.found[job].first = count;
        count += finder.found[job].crossings.count;
    }
    finder.all = ARENA_RAW(arena, Crossing, count);
    jobs_run(pool, jobs, gather, &finder);
    return (Crossings){finder.all, count};
}

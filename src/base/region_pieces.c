// A sweep upwards through slabs in which no edges cross. A piece grows from slab to slab while it stays convex.
#include <limits.h>
#include <stdlib.h>

#include "base/region.h"

// Working with a piece takes time as the square of its corners.
enum { MOST_CORNERS = 64 };

static const double SAME_PLACE = 1e-10; // of the region's extent

typedef struct Edge {
    Double2 low, high;
    int winding;
} Edge;

typedef LIST(Edge) Edges;
typedef LIST(double) Heights;

typedef struct Piece {
    const Edge *left, *right;   // that bound it in the latest slab
    Ring left_side, right_side; // upwards
} Piece;

typedef LIST(Piece) Pieces;

typedef struct Sweep {
    Arena *arena, *scratch;
    Fill fill;
    double near;
    LIST(const Edge *) active; // from left to right
    Pieces open, next;
    Rings done;
} Sweep;

static int compare_doubles(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static int compare_edges(const void *left, const void *right)
{
    const Edge *a = left, *b = right;
    const double keys[2][5] = {{a->low.y, a->low.x, a->high.y, a->high.x, a->winding},
                               {b->low.y, b->low.x, b->high.y, b->high.x, b->winding}};
    int i = 0;
    while (i < 4 && keys[0][i] == keys[1][i])
        i++;
    return compare_doubles(&keys[0][i], &keys[1][i]);
}

// Those that are not level, from the lowest up.
static Edges rising_edges(Arena *arena, Rings rings)
{
    Edges edges = {0};
    EACH_ITEM (ring, rings) {
        for (int i = 0; i < ring->count; i++) {
            Double2 from = ring->items[i], to = ring_at(*ring, i + 1);
            if (from.y != to.y) LIST_PUSH(arena, edges, from.y < to.y ? (Edge){from, to, -1} : (Edge){to, from, 1});
        }
    }
    if (edges.count) qsort(edges.items, (size_t)edges.count, sizeof(Edge), compare_edges);
    return edges;
}

static double x_at(const Edge *edge, double y)
{
    if (y >= edge->high.y) return edge->high.x;
    if (y <= edge->low.y) return edge->low.x;
    return edge->low.x + (edge->high.x - edge->low.x) * ((y - edge->low.y) / (edge->high.y - edge->low.y));
}

static Heights crossing_heights(Arena *arena, Edges edges, int most)
{
    Heights heights = {0};
    const Edge *end = edges.items + edges.count;
    for (const Edge *a = edges.items; a < end && heights.count <= most; a++) {
        for (const Edge *b = a + 1; b < end && b->low.y < a->high.y; b++) {
            double low = b->low.y, high = a->high.y < b->high.y ? a->high.y : b->high.y;
            double below = x_at(a, low) - b->low.x, above = x_at(a, high) - x_at(b, high);
            if (below * above < 0) LIST_PUSH(arena, heights, low + (high - low) * below / (below - above));
        }
    }
    return heights;
}

int region_count_crossings(Rings rings, int most)
{
    Arena scratch = {0};
    int count = crossing_heights(&scratch, rising_edges(&scratch, rings), most).count;
    arena_release(&scratch);
    return count;
}

static bool is_filled(Fill fill, int winding)
{
    return fill == FILL_EVEN_ODD ? winding & 1 : fill == FILL_NONZERO ? winding != 0 : winding > 0;
}

static void add_corner(const Sweep *sweep, Ring *ring, Double2 corner)
{
    bool repeats = ring->count && (double2_distance(corner, ring->items[ring->count - 1]) <= sweep->near ||
                                   double2_distance(corner, ring->items[0]) <= sweep->near);
    if (!repeats) LIST_PUSH(sweep->arena, *ring, corner);
}

static void close_piece(Sweep *sweep, const Piece *piece, double y)
{
    Ring ring = {0};
    for (int i = 0; i < piece->right_side.count; i++)
        add_corner(sweep, &ring, piece->right_side.items[i]);
    add_corner(sweep, &ring, (Double2){x_at(piece->right, y), y});
    add_corner(sweep, &ring, (Double2){x_at(piece->left, y), y});
    for (int i = piece->left_side.count; i-- > 0;)
        add_corner(sweep, &ring, piece->left_side.items[i]);
    if (ring.count >= 3) LIST_PUSH(sweep->arena, sweep->done, ring);
}

// Whether a side can go on along another edge; `outwards` is 1 for the right side and -1 for the left.
static bool continues(const Sweep *sweep, const Edge *before, const Edge *after, double y, double outwards)
{
    if (before == after) return true;
    double turn = double2_cross(double2_sub(before->high, before->low), double2_sub(after->high, after->low));
    return fabs(x_at(before, y) - x_at(after, y)) <= sweep->near && outwards * turn >= 0;
}

// Takes a filled span of the slab that starts at `y`. `passed` counts the open pieces that have been dealt with.
static void add_span(Sweep *sweep, const Edge *left, const Edge *right, double y, int *passed)
{
    Piece piece = {0};
    while (!piece.left && *passed < sweep->open.count) {
        const Piece *open = &sweep->open.items[*passed];
        if (x_at(open->left, y) > x_at(left, y) + sweep->near) break;
        if (continues(sweep, open->left, left, y, -1) && continues(sweep, open->right, right, y, 1) &&
            x_at(right, y) - x_at(left, y) > sweep->near &&
            open->left_side.count + open->right_side.count < MOST_CORNERS)
            piece = *open;
        else
            close_piece(sweep, open, y);
        ++*passed;
    }
    if (piece.left != left) LIST_PUSH(sweep->scratch, piece.left_side, {x_at(left, y), y});
    if (piece.right != right) LIST_PUSH(sweep->scratch, piece.right_side, {x_at(right, y), y});
    piece.left = left;
    piece.right = right;
    LIST_PUSH(sweep->scratch, sweep->next, piece);
}

static void order_active_edges(Sweep *sweep, double middle)
{
    const Edge **active = sweep->active.items;
    int count = 0;
    for (int i = 0; i < sweep->active.count; i++) {
        const Edge *edge = active[i];
        if (edge->high.y <= middle) continue;
        int place = count++;
        for (double x = x_at(edge, middle); place > 0 && x_at(active[place - 1], middle) > x; place--)
            active[place] = active[place - 1];
        active[place] = edge;
    }
    sweep->active.count = count;
}

static void cross_slab(Sweep *sweep, double bottom, double middle)
{
    order_active_edges(sweep, middle);
    const Edge *left = NULL, **active = sweep->active.items;
    int passed = 0;
    sweep->next.count = 0;
    for (int i = 0, winding = 0; i < sweep->active.count; i++) {
        winding += active[i]->winding;
        if (i + 1 < sweep->active.count && x_at(active[i + 1], middle) - x_at(active[i], middle) <= sweep->near / 4)
            continue; // edges that coincide act as one
        if (is_filled(sweep->fill, winding) == (left != NULL)) continue;
        if (left) add_span(sweep, left, active[i], bottom, &passed);
        left = left ? NULL : active[i];
    }
    for (; passed < sweep->open.count; passed++)
        close_piece(sweep, &sweep->open.items[passed], bottom);
    Pieces spare = sweep->open;
    sweep->open = sweep->next;
    sweep->next = spare;
}

Rings region_convex_pieces(Arena *arena, Rings rings, Fill fill)
{
    Arena scratch = {0};
    Sweep sweep = {arena, &scratch, .fill = fill};
    Edges edges = rising_edges(&scratch, rings);
    Heights heights = crossing_heights(&scratch, edges, INT_MAX);
    EACH_ITEM (edge, edges) {
        LIST_PUSH(&scratch, heights, edge->low.y);
        LIST_PUSH(&scratch, heights, edge->high.y);
        sweep.near = fmax(sweep.near, SAME_PLACE * (fabs(edge->low.x) + fabs(edge->low.y) + fabs(edge->high.y)));
    }
    if (heights.count) qsort(heights.items, (size_t)heights.count, sizeof(double), compare_doubles);
    for (int i = 0, entered = 0; i < heights.count;) {
        double bottom = heights.items[i];
        while (i < heights.count && heights.items[i] <= bottom + sweep.near / 64)
            i++;
        double middle = i < heights.count ? (heights.items[i - 1] + heights.items[i]) / 2 : INFINITY;
        for (; entered < edges.count && edges.items[entered].low.y < middle; entered++)
            LIST_PUSH(&scratch, sweep.active, &edges.items[entered]);
        cross_slab(&sweep, bottom, middle);
    }
    arena_release(&scratch);
    return sweep.done;
}

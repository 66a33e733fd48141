#include "solid/inset.h"

#include "mesh/box_tree.h"

enum { MOST_PASSES = 40 };

static const double MOST_OF_A_WIDTH = 0.42, LONGEST_MITRE = 3, NARROWING = 0.75;

// A corner, with the edge that leaves it.
typedef struct Spoke {
    Double2 at, reach;
    int next;
    bool is_blocked;
} Spoke;

typedef struct Insetting {
    Arena *arena;
    LIST(Spoke) spokes;
    Box *boxes; // around each edge and all that its bevel might cover
    BoxTree tree;
    IntList near;
} Insetting;

static Double2 tip_of(const Spoke *spoke)
{
    return double2_add_scaled(spoke->at, spoke->reach, 1);
}

static void shorten(Spoke *spoke, double share)
{
    spoke->reach = (Double2){spoke->reach.x * share, spoke->reach.y * share};
}

static void add_spokes(Insetting *insetting, Ring ring, double distance)
{
    int first = insetting->spokes.count;
    for (int i = 0; i < ring.count; i++) {
        Spoke spoke = {ring.items[i], ring_mitre(ring, i), .next = first + (i + 1) % ring.count};
        shorten(&spoke, -distance * fmin(1, LONGEST_MITRE / sqrt(double2_dot(spoke.reach, spoke.reach))));
        LIST_PUSH(insetting->arena, insetting->spokes, spoke);
    }
}

static void build_tree(Insetting *insetting)
{
    const Spoke *spokes = insetting->spokes.items;
    insetting->boxes = ARENA_RAW(insetting->arena, Box, insetting->spokes.count);
    for (int s = 0; s < insetting->spokes.count; s++) {
        Box box = box_empty();
        for (int i = 0; i < 4; i++) {
            const Spoke *end = &spokes[i < 2 ? s : spokes[s].next];
            Double2 point = double2_add_scaled(end->at, end->reach, i % 2 / MOST_OF_A_WIDTH);
            box = box_include(box, vec3((float)point.x, (float)point.y, 0));
        }
        insetting->boxes[s] = box;
    }
    insetting->tree = box_tree_build(insetting->arena, insetting->boxes, insetting->spokes.count);
}

// Leaves room for the bevel that comes from the other side of a thin stroke.
static void fit_to_width(Insetting *insetting, int index)
{
    Spoke *spokes = insetting->spokes.items, *spoke = &spokes[index];
    double share = 1;
    box_tree_find(insetting->arena, &insetting->tree, insetting->boxes[index], &insetting->near);
    for (int i = 0; i < insetting->near.count; i++) {
        const Spoke *other = &spokes[insetting->near.items[i]];
        Double2 along = double2_sub(spokes[other->next].at, other->at), offset = double2_sub(other->at, spoke->at);
        double facing = double2_cross(spoke->reach, along);
        if (other == spoke || other->next == index || facing <= 0) continue;
        double ahead = double2_cross(offset, along) / facing, across = double2_cross(offset, spoke->reach) / facing;
        if (ahead > 0 && across >= -1e-9 && across <= 1 + 1e-9) share = fmin(share, MOST_OF_A_WIDTH * ahead);
    }
    shorten(spoke, share);
}

static bool segments_cross(Double2 a, Double2 b, Double2 c, Double2 d)
{
    return double2_turn(a, b, c) * double2_turn(a, b, d) < 0 && double2_turn(c, d, a) * double2_turn(c, d, b) < 0;
}

static void strip_corners(const Spoke *spokes, int index, Double2 corners[4])
{
    const Spoke *from = &spokes[index], *to = &spokes[from->next];
    corners[0] = from->at;
    corners[1] = to->at;
    corners[2] = tip_of(to);
    corners[3] = tip_of(from);
}

// Whether the strip between an edge and its inset is not convex, or runs into another.
static bool strip_is_blocked(Insetting *insetting, int index)
{
    Double2 own[4], other[4];
    strip_corners(insetting->spokes.items, index, own);
    if (double2_turn(own[1], own[2], own[3]) < 0 || double2_turn(own[2], own[3], own[0]) < 0) return true;
    box_tree_find(insetting->arena, &insetting->tree, insetting->boxes[index], &insetting->near);
    for (int n = 0; n < insetting->near.count; n++) {
        strip_corners(insetting->spokes.items, insetting->near.items[n], other);
        for (int i = 1; i < 4; i++)
            for (int k = 0; k < 4; k++)
                if (segments_cross(own[i], own[(i + 1) % 4], other[k], other[(k + 1) % 4])) return true;
    }
    return false;
}

// Of a blocked strip's two spokes, only those that are not already much the shorter give way.
static bool narrow_blocked_strips(Insetting *insetting)
{
    Spoke *spokes = insetting->spokes.items;
    bool any = false;
    for (int s = 0; s < insetting->spokes.count; s++) {
        Spoke *from = &spokes[s], *to = &spokes[from->next];
        double from_length2 = double2_dot(from->reach, from->reach), to_length2 = double2_dot(to->reach, to->reach);
        if (from_length2 + to_length2 == 0 || !strip_is_blocked(insetting, s)) continue;
        from->is_blocked |= 2 * from_length2 >= to_length2;
        to->is_blocked |= 2 * to_length2 >= from_length2;
        any = true;
    }
    for (Spoke *spoke = spokes; spoke < spokes + insetting->spokes.count; spoke++) {
        if (spoke->is_blocked) shorten(spoke, NARROWING);
        spoke->is_blocked = false;
    }
    return any;
}

Rings inset_to_fit(Arena *arena, Rings boundary, double distance)
{
    Arena scratch = {0};
    Insetting insetting = {.arena = &scratch};
    for (int r = 0; r < boundary.count; r++)
        add_spokes(&insetting, boundary.items[r], ring_area(boundary.items[r]) > 0 ? distance : 0);
    build_tree(&insetting);
    for (int s = 0; s < insetting.spokes.count; s++)
        fit_to_width(&insetting, s);
    for (int pass = 0; pass < MOST_PASSES && narrow_blocked_strips(&insetting);)
        pass++;

    Rings inset = {ARENA_ARRAY(arena, Ring, boundary.count), boundary.count, boundary.count};
    const Spoke *spoke = insetting.spokes.items;
    for (int r = 0; r < boundary.count; r++)
        for (int i = 0; i < boundary.items[r].count; i++)
            LIST_PUSH(arena, inset.items[r], tip_of(spoke++));
    arena_release(&scratch);
    return inset;
}

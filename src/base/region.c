#include "base/region.h"

#include <stdlib.h>
#include <string.h>

static const double SAME_PLACE = 1e-9, STRAIGHT = 2e-7; // of the region's extent
static const double LONGEST_MITRE = 4;

typedef struct Link {
    int to;
    int other; // the next link from the same place, or -1
    bool is_used;
} Link;

// The corners of all the pieces of a region, each place once, and the edges between them that no two pieces share.
typedef struct Network {
    Arena *arena;
    double extent;
    Ring places; // by y, then x
    int *first_links;
    LIST(Link) links;
} Network;

typedef struct NumberedPoint {
    Double2 at;
    int number;
} NumberedPoint;

Ring ring_from_floats(Arena *arena, const Vec2 *points, int count)
{
    Ring ring = {ARENA_RAW(arena, Double2, count), count, count};
    for (int i = 0; i < count; i++)
        ring.items[i] = (Double2){points[i].x, points[i].y};
    return ring;
}

double ring_area(Ring ring)
{
    double twice = 0;
    for (int i = 2; i < ring.count; i++)
        twice += double2_turn(ring.items[0], ring.items[i - 1], ring.items[i]);
    return twice / 2;
}

static int compare_points(const void *left, const void *right)
{
    const NumberedPoint *a = left, *b = right;
    if (a->at.y != b->at.y) return a->at.y < b->at.y ? -1 : 1;
    return a->at.x != b->at.x ? (a->at.x < b->at.x ? -1 : 1) : a->number - b->number;
}

// Gives the place of each corner of each piece in turn.
static int *find_places(Network *network, Rings pieces)
{
    LIST(NumberedPoint) points = {0};
    EACH_ITEM (piece, pieces) {
        for (int i = 0; i < piece->count; i++) {
            LIST_PUSH(network->arena, points, {piece->items[i], points.count});
            network->extent = fmax(network->extent, fabs(piece->items[i].x) + fabs(piece->items[i].y));
        }
    }
    qsort(points.items, (size_t)points.count, sizeof *points.items, compare_points);
    int *places = ARENA_RAW(network->arena, int, points.count);
    EACH_ITEM (point, points) {
        if (point == points.items || point->at.y != point[-1].at.y ||
            point->at.x - point[-1].at.x > SAME_PLACE * network->extent)
            LIST_PUSH(network->arena, network->places, point->at);
        places[point->number] = network->places.count - 1;
    }
    return places;
}

static void add_link(Network *network, int from, int to)
{
    LIST_PUSH(network->arena, network->links, {to, network->first_links[from], false});
    network->first_links[from] = network->links.count - 1;
}

// Pieces share only level edges, and those cancel where they run both ways.
static void link_places(Network *network, Rings pieces)
{
    const int *places = find_places(network, pieces);
    int count = network->places.count, *flow_changes = ARENA_ARRAY(network->arena, int, count);
    network->first_links = memset(ARENA_RAW(network->arena, int, count), -1, (size_t)count * sizeof(int));
    for (const Ring *piece = pieces.items; piece < pieces.items + pieces.count; places += piece++->count) {
        for (int i = 0; i < piece->count; i++) {
            int from = places[i], to = places[(i + 1) % piece->count];
            bool is_level = network->places.items[from].y == network->places.items[to].y;
            if (!is_level) add_link(network, from, to);
            flow_changes[from] += is_level;
            flow_changes[to] -= is_level;
        }
    }
    for (int place = 0, flow = 0; place < count; place++) {
        flow += flow_changes[place];
        for (int i = 0; i < abs(flow); i++)
            add_link(network, place + (flow < 0), place + (flow > 0));
    }
}

// Rises with the angle of a turn from -2 to 2, and costs no arc tangent.
static double leftness(Double2 a, Double2 b, Double2 c)
{
    double sine = double2_turn(a, b, c), cosine = double2_dot(double2_sub(b, a), double2_sub(c, b));
    return copysign(1 - cosine / (fabs(sine) + fabs(cosine)), sine);
}

// Where the region touches itself, the sharpest turn to the left keeps the rings from crossing.
static Link *next_link(const Network *network, int before, int place)
{
    const Double2 *at = network->places.items;
    Link *best = NULL;
    for (int l = network->first_links[place]; l >= 0; l = network->links.items[l].other) {
        Link *link = &network->links.items[l];
        if (link->is_used) continue;
        if (!best || (before >= 0 &&
                      leftness(at[before], at[place], at[link->to]) > leftness(at[before], at[place], at[best->to])))
            best = link;
    }
    return best;
}

static bool is_straight(Double2 a, Double2 b, Double2 c, double tolerance)
{
    return fabs(double2_turn(a, b, c)) <= tolerance * double2_distance(a, c);
}

static Ring without_straight_corners(Ring ring, double tolerance)
{
    int count = 0;
    for (int i = 0; i < ring.count; i++) {
        while (count >= 2 && is_straight(ring.items[count - 2], ring.items[count - 1], ring.items[i], tolerance))
            count--;
        ring.items[count++] = ring.items[i];
    }
    while (count >= 3) {
        bool drops_last = is_straight(ring.items[count - 2], ring.items[count - 1], ring.items[0], tolerance);
        if (!drops_last && !is_straight(ring.items[count - 1], ring.items[0], ring.items[1], tolerance)) break;
        ring.items += !drops_last;
        count--;
    }
    return (Ring){ring.items, count, count};
}

Rings region_boundary(Arena *arena, Rings rings, Fill fill)
{
    Arena scratch = {0};
    Network network = {.arena = &scratch};
    Rings pieces = region_convex_pieces(&scratch, rings, fill), boundary = {0};
    if (pieces.count) link_places(&network, pieces);
    for (int start = 0; start < network.places.count; start++) {
        for (Link *link; (link = next_link(&network, -1, start));) {
            Ring ring = {0};
            int place = start;
            while (link) {
                int reached = link->to;
                LIST_PUSH(arena, ring, network.places.items[place]);
                link->is_used = true;
                link = reached == start ? NULL : next_link(&network, place, reached);
                place = reached;
            }
            ring = without_straight_corners(ring, STRAIGHT * network.extent);
            if (ring.count >= 3) LIST_PUSH(arena, boundary, ring);
        }
    }
    arena_release(&scratch);
    return boundary;
}

Double2 ring_mitre(Ring ring, int corner)
{
    Double2 before = double2_outward(ring_at(ring, corner - 1), ring.items[corner]);
    Double2 after = double2_outward(ring.items[corner], ring_at(ring, corner + 1));
    double scale = 1 / fmax(1 + double2_dot(before, after), 1e-12);
    return (Double2){(before.x + after.x) * scale, (before.y + after.y) * scale};
}

// Loops that this makes where edges overtake each other wind negatively, and so are left out (Chen and McMains 2005).
static void offset_corner(Arena *arena, Ring ring, int corner, double distance, Ring *moved)
{
    Double2 from = ring_at(ring, corner - 1), at = ring.items[corner], to = ring_at(ring, corner + 1);
    Double2 mitre = ring_mitre(ring, corner), before = double2_outward(from, at), after = double2_outward(at, to);
    double length2 = double2_dot(mitre, mitre), slide = fabs(distance) * sqrt(fmax(length2 - 1, 0));
    bool opens = double2_turn(from, at, to) * distance > 0;
    if (opens ? length2 <= LONGEST_MITRE * LONGEST_MITRE
              : 2 * slide < fmin(double2_distance(from, at), double2_distance(at, to))) {
        LIST_PUSH(arena, *moved, double2_add_scaled(at, mitre, distance));
        return;
    }
    double reach = opens ? fabs(distance) : 0; // a spike is cut off square
    LIST_PUSH(arena, *moved,
              double2_add_scaled(double2_add_scaled(at, before, distance), (Double2){-before.y, before.x}, reach));
    if (!opens) LIST_PUSH(arena, *moved, at);
    LIST_PUSH(arena, *moved,
              double2_add_scaled(double2_add_scaled(at, after, distance), (Double2){after.y, -after.x}, reach));
}

Rings region_offset(Arena *arena, Rings boundary, double distance)
{
    Arena scratch = {0};
    Rings moved = {ARENA_ARRAY(&scratch, Ring, boundary.count), boundary.count, boundary.count};
    for (int r = 0; r < boundary.count; r++)
        for (int i = 0; i < boundary.items[r].count; i++)
            offset_corner(&scratch, boundary.items[r], i, distance, &moved.items[r]);
    Rings offset = region_boundary(arena, moved, FILL_POSITIVE);
    arena_release(&scratch);
    return offset;
}

#include "solid/easing.h"

#include "base/maths.h"

static const double LEAST_TURN = 20 * PI / 180; // a gentler corner is part of a curve already
static const double MOST_OF_AN_EDGE = 0.45;

static void ease_corner(Arena *arena, EasedOutline *eased, Ring *result, Ring ring, int corner, Bevel bevel)
{
    Double2 from = ring_at(ring, corner - 1), at = ring.items[corner], to = ring_at(ring, corner + 1);
    Double2 before = double2_outward(from, at), after = double2_outward(at, to);
    double turn = maths_atan2(double2_cross(before, after), double2_dot(before, after));
    if (fabs(turn) < LEAST_TURN) {
        LIST_PUSH(arena, *result, at);
        return;
    }
    double room = MOST_OF_AN_EDGE * fmin(double2_distance(from, at), double2_distance(at, to));
    double radius = copysign(fmin(bevel.size, room * maths_cos(turn / 2) / fabs(maths_sin(turn / 2))), turn);
    Double2 centre = double2_add_scaled(at, ring_mitre(ring, corner), -radius);
    for (int i = 0; i <= bevel.segments; i++) {
        double sine = maths_sin(turn * i / bevel.segments), cosine = maths_cos(turn * i / bevel.segments);
        Double2 spoke = {before.x * cosine - before.y * sine, before.x * sine + before.y * cosine};
        LIST_PUSH(arena, *result, double2_add_scaled(centre, spoke, radius));
        for (int end = 2; i > 0 && bevel.shades_round && end > 0; end--)
            LIST_PUSH(arena, eased->band_ends, result->items[result->count - end]);
    }
}

EasedOutline ease_corners(Arena *arena, Rings boundary, Bevel bevel, bool (*chooses)(Ring ring, int corner, int edges))
{
    if (bevel.size <= 0) return (EasedOutline){.rings = boundary};
    EasedOutline eased = {0};
    EACH_ITEM (ring, boundary) {
        Ring result = {0};
        for (int i = 0; i < ring->count; i++) {
            if (chooses(*ring, i, bevel.edges))
                ease_corner(arena, &eased, &result, *ring, i, bevel);
            else
                LIST_PUSH(arena, result, ring->items[i]);
        }
        LIST_PUSH(arena, eased.rings, result);
    }
    return eased;
}

bool lies_on_stretches(Ring ends, Double2 from, Double2 to)
{
    Double2 middle = {(from.x + to.x) / 2, (from.y + to.y) / 2};
    for (int i = 0; i < ends.count; i += 2) {
        Double2 a = double2_sub(ends.items[i], middle), b = double2_sub(ends.items[i + 1], middle);
        if (fabs(double2_cross(a, b)) < -1e-6 * double2_dot(a, b)) return true;
    }
    return false;
}

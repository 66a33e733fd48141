#include "solid/space.h"

// The tolerance covers numbers written to four decimals, and yet keeps a tenth of a millimetre. It shrinks with a
// model under a metre, and grows where it would be less than some forty roundings of a float, which engines weld.
static const double WRITTEN_TOLERANCE = 6e-5, FLOAT_TOLERANCE = 5e-6;
static const double SEAM_TOLERANCE = 1e-9; // of the cube: only the rounding of doubles
static const double FARTHEST_PLANE = 1.9;

// Planes are filed by two mixtures of their four numbers, which stay the same when a plane is turned over.
typedef struct Filing {
    double place[2], slack; // in buckets
} Filing;

static Filing filing_of(const Space *space, Double3 normal, double offset)
{
    double most_change = 2 * space->tolerance / space->unit, buckets = 1 / (16 * most_change);
    return (Filing){{buckets * fabs(double3_dot(normal, double3(0.731, 0.413, 0.197)) + 0.871 * offset),
                     buckets * fabs(double3_dot(normal, double3(0.263, -0.557, 0.839)) - 0.337 * offset)},
                    1 / 16.0};
}

static unsigned first_slot(const Space *space, int u, int v)
{
    return ((unsigned)u * 0x9E3779B1u + (unsigned)v * 0x85EBCA77u) >> 7 & space->slot_mask;
}

static void file_plane(Space *space, int index)
{
    const Plane *plane = space->planes.items[index];
    Filing filing = filing_of(space, plane->normal, plane->offset);
    unsigned slot = first_slot(space, (int)filing.place[0], (int)filing.place[1]);
    while (space->slots[slot])
        slot = (slot + 1) & space->slot_mask;
    space->slots[slot] = index + 1;
}

static const Plane *add_plane(Space *space, Double3 normal, double offset)
{
    Plane *pair = plane_create(space->arena, normal, offset);
    pair[0].number = 2 * space->planes.count;
    pair[1].number = pair[0].number + 1;
    LIST_PUSH(space->arena, space->planes, pair);
    int first = space->planes.count - 1;
    if (3 * (unsigned)space->planes.count > space->slot_mask) {
        space->slot_mask = 4 * space->slot_mask + 3;
        space->slots = ARENA_ARRAY(space->arena, int, space->slot_mask + 1);
        first = 0;
    }
    for (int i = first; i < space->planes.count; i++)
        file_plane(space, i);
    return pair;
}

static bool is_within(const Plane *plane, Double3 normal, double offset, double tolerance)
{
    Double3 change = double3_sub(plane->normal, normal);
    return fabs(plane->offset - offset) <= tolerance && 4 * double3_dot(change, change) <= tolerance * tolerance;
}

static double offset_in(const Space *space, HalfSpace half)
{
    double offset = (half.offset - double3_dot(half.normal, space->centre)) / space->unit;
    return offset > FARTHEST_PLANE ? FARTHEST_PLANE : offset < -FARTHEST_PLANE ? -FARTHEST_PLANE : offset;
}

// The oldest match wins, so that asking again always gives the same answer.
const Plane *space_merged_plane(Space *space, HalfSpace half)
{
    double offset = offset_in(space, half), tolerance = half.is_seam ? SEAM_TOLERANCE : space->tolerance / space->unit;
    Filing filing = filing_of(space, half.normal, offset);
    const Plane *oldest = NULL;
    for (int u = (int)(filing.place[0] - filing.slack); u <= (int)(filing.place[0] + filing.slack); u++) {
        for (int v = (int)(filing.place[1] - filing.slack); v <= (int)(filing.place[1] + filing.slack); v++) {
            for (unsigned slot = first_slot(space, u, v); space->slots[slot]; slot = (slot + 1) & space->slot_mask) {
                const Plane *plane = space->planes.items[space->slots[slot] - 1];
                if (double3_dot(plane->normal, half.normal) < 0) plane = plane->opposite;
                if (is_within(plane, half.normal, offset, tolerance) && (!oldest || plane->number < oldest->number))
                    oldest = plane;
            }
        }
    }
    return oldest ? oldest : add_plane(space, half.normal, offset);
}

bool space_planes_agree(const Space *space, const Plane *plane, HalfSpace half)
{
    return is_within(plane, half.normal, offset_in(space, half), SEAM_TOLERANCE);
}

const Plane *space_plane(Arena *arena, const Space *space, HalfSpace half)
{
    return plane_create(arena, half.normal, offset_in(space, half));
}

Space *space_create(Arena *arena, Box bounds)
{
    double farthest = max_float(vec3_most(vec3_abs(bounds.min)), vec3_most(vec3_abs(bounds.max)));
    double size = max_float(vec3_most(box_size(bounds)), 1e-3f * (float)farthest + 1e-12f);
    Space *space = ARENA_NEW(arena, Space);
    *space =
        (Space){arena, .tolerance = fmax(WRITTEN_TOLERANCE * fmin(size, 1), FLOAT_TOLERANCE * fmax(farthest, size)),
                .slot_mask = 255};
    space->slots = ARENA_ARRAY(arena, int, space->slot_mask + 1);

    // Powers of two, so that a coordinate that was written comes back bit for bit.
    int exponent;
    frexp(0.65 * size, &exponent);
    space->unit = ldexp(1, exponent);
    for (int axis = 0; axis < 3; axis++)
        space->centre.axis[axis] = rint(8 * box_centre(bounds).axis[axis] / space->unit) * space->unit / 8;
    for (int axis = 0; axis < 3; axis++)
        for (int high = 0; high < 2; high++)
            space->walls[axis][high] = add_plane(space, double3_axis(axis, high ? 1 : -1), 1);
    return space;
}

Polygon space_section(Arena *arena, const Space *space, const Plane *plane)
{
    int axis = double3_longest_axis(plane->normal), u = (axis + 1) % 3, v = (axis + 2) % 3;
    if (plane->normal.axis[axis] < 0) {
        u = v;
        v = (axis + 1) % 3;
    }
    const Plane *edges[4] = {space->walls[v][0], space->walls[u][1], space->walls[v][1], space->walls[u][0]};
    Corner *corners = ARENA_RAW(arena, Corner, 4);
    for (int i = 0; i < 4; i++) {
        Double3 at = {0};
        at.axis[u] = i == 1 || i == 2 ? 1 : -1;
        at.axis[v] = i >= 2 ? 1 : -1;
        at.axis[axis] = -plane_distance(plane, at) / plane->normal.axis[axis];
        corners[i] = (Corner){at, edges[i]};
    }
    return (Polygon){plane, corners, 4};
}

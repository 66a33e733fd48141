// Shapes that are a profile spun about y in flat steps.
#include "base/maths.h"
#include "solid/easing.h"

enum { MOST_SIDES = 64 };

typedef struct Spin {
    Arena *arena;
    int sides;
    double flat;               // from the axis to a side, at radius 1
    Double2 flats[MOST_SIDES]; // each side's direction, as (x, z)
    Ring band_ends;
} Spin;

static Spin spin_create(Arena *arena, int sides)
{
    Spin spin = {arena, sides, .flat = maths_cos_degrees(180.0 / sides)};
    for (int k = 0; k < sides; k++)
        spin.flats[k] = (Double2){maths_sin_degrees(360.0 * k / sides), maths_cos_degrees(360.0 * k / sides)};
    return spin;
}

static bool is_on_axis(Double2 from, Double2 to)
{
    return from.x <= 0 && to.x <= 0;
}

// Adds the faces that a convex ring's edges sweep on some sides.
static void add_swept_faces(const Spin *spin, Cell *cell, Ring ring, int first_side, int side_count)
{
    for (int i = 0; i < ring.count; i++) {
        Double2 from = ring.items[i], to = ring_at(ring, i + 1);
        if (is_on_axis(from, to)) continue;
        Double2 outward = double2_outward(from, to);
        bool is_band = lies_on_stretches(spin->band_ends, from, to);
        for (int k = first_side; k < first_side + (from.y == to.y ? 1 : side_count); k++) {
            Double3 normal =
                double3(outward.x * spin->flats[k].x, outward.y * spin->flat, outward.x * spin->flats[k].y);
            HalfSpace face = half_space(normal, spin->flat * double2_dot(outward, from));
            face.band = is_band ? k + 1 : NO_BAND;
            LIST_PUSH(spin->arena, *cell, face);
        }
    }
}

// For a convex ring with no edge that faces the axis.
static Cell spin_whole(const Spin *spin, Ring ring)
{
    Cell cell = {0};
    add_swept_faces(spin, &cell, ring, 0, spin->sides);
    return cell;
}

static void spin_piece(const Spin *spin, Cells *cells, Ring ring)
{
    bool faces_axis = false;
    for (int i = 0; i < ring.count; i++)
        faces_axis |= ring_at(ring, i + 1).y < ring.items[i].y && !is_on_axis(ring.items[i], ring_at(ring, i + 1));
    if (!faces_axis) LIST_PUSH(spin->arena, *cells, spin_whole(spin, ring));
    for (int k = 0; faces_axis && k < spin->sides; k++) {
        Cell sector = {0};
        add_swept_faces(spin, &sector, ring, k, 1);
        for (int step = 1; step < spin->sides; step += spin->sides - 2) {
            Double2 across = double2_sub(spin->flats[(k + step) % spin->sides], spin->flats[k]);
            LIST_PUSH(spin->arena, sector, {double3_unit(double3(across.x, 0, across.y)), .is_seam = true});
        }
        LIST_PUSH(spin->arena, *cells, sector);
    }
}

static Ring right_of_axis(Arena *arena, Ring ring)
{
    Ring kept = {0};
    for (int i = 0; i < ring.count; i++) {
        Double2 from = ring.items[i], to = ring_at(ring, i + 1);
        if (from.x >= 0) LIST_PUSH(arena, kept, from);
        if (from.x * to.x < 0) LIST_PUSH(arena, kept, {0, from.y + (to.y - from.y) * from.x / (from.x - to.x)});
    }
    return kept;
}

static bool eases_profile_corner(Ring ring, int corner, int edges)
{
    return ring.items[corner].x > 0 && edges & (ring_mitre(ring, corner).y >= 0 ? EDGES_TOP : EDGES_BOTTOM);
}

Cells solid_lathe(Arena *arena, Rings profile, int sides, Bevel bevel)
{
    Rings halves = {0};
    for (int i = 0; i < profile.count; i++)
        LIST_PUSH(arena, halves, right_of_axis(arena, profile.items[i]));
    EasedOutline eased = ease_corners(arena, halves, bevel, eases_profile_corner);
    Spin spin = spin_create(arena, sides);
    spin.band_ends = eased.band_ends;
    Rings pieces = region_convex_pieces(arena, eased.rings, FILL_POSITIVE);
    Cells cells = {0};
    for (int i = 0; i < pieces.count; i++)
        spin_piece(&spin, &cells, pieces.items[i]);
    return cells;
}

Cells solid_torus(Arena *arena, double radius, double thickness, int sides)
{
    Ring section = {0};
    for (int i = 0, count = max_int(4, sides / 2); i < count; i++)
        LIST_PUSH(arena, section,
                  {radius + thickness * maths_cos_degrees(360.0 * i / count),
                   thickness * maths_sin_degrees(360.0 * i / count)});
    return solid_lathe(arena, (Rings){&section, 1, 1}, sides, (Bevel){0});
}

// Adds the arc of a ball on the axis between two latitudes, in about as many steps as a whole ball would take there.
static void add_arc(const Spin *spin, Ring *ring, double y, double radius, double from, double to)
{
    int steps = radius > 0 ? max_int((int)rint(max_int(2, spin->sides / 2) * (to - from) / 180), 1) : 0;
    for (int i = 0; i <= steps; i++) {
        double latitude = i == steps ? to : from + (to - from) * i / steps;
        LIST_PUSH(spin->arena, *ring, {radius * maths_cos_degrees(latitude), y + radius * maths_sin_degrees(latitude)});
    }
}

Cells solid_ellipsoid(Arena *arena, Double3 radii, int sides)
{
    Spin spin = spin_create(arena, sides);
    Ring ring = {0};
    add_arc(&spin, &ring, 0, 1, -90, 90);
    Cell cell = spin_whole(&spin, ring);
    EACH_ITEM (face, cell)
        *face = half_space(double3(face->normal.x / radii.x, face->normal.y / radii.y, face->normal.z / radii.z),
                           face->offset);
    return (Cells){ARENA_COPY(arena, &cell, 1), 1, 1};
}

Cell solid_capsule(Arena *arena, Vec3 from, Vec3 to, double from_radius, double to_radius, int sides)
{
    Spin spin = spin_create(arena, sides);
    double length = double3_length(double3_sub(double3_from(to), double3_from(from)));
    Ring ring = {0};
    if (length <= fabs(from_radius - to_radius) * (1 + 1e-6)) {
        add_arc(&spin, &ring, from_radius >= to_radius ? 0 : length, fmax(from_radius, to_radius), -90, 90);
    } else {
        double tangent = 90 - maths_acos((from_radius - to_radius) / length) * 180 / PI;
        add_arc(&spin, &ring, 0, from_radius, -90, tangent);
        add_arc(&spin, &ring, length, to_radius, tangent, 90);
    }
    Cell cell = spin_whole(&spin, ring);
    Vec3 up = vec3(0, 1, 0);
    Affine frame = {mat3_from_quat(quat_between(up, vec3_unit_or(vec3_sub(to, from), up))), from};
    for (int i = 0; i < cell.count; i++)
        cell.items[i] = half_space_placed(cell.items[i], &frame);
    return cell;
}

// An extrusion is a set of upright columns: flat-topped ones inside the bevel, and sloping ones along each edge.
#include "base/maths.h"
#include "solid/easing.h"
#include "solid/inset.h"

typedef struct Extrusion {
    Arena *arena;
    double half_height;
    Bevel bevel;
    EasedOutline eased;
    bool has_rims;
    Ring hole_ends; // two points for each edge of a hole
    Cells cells;
} Extrusion;

// The plan of the bevel along one edge.
typedef struct Strip {
    Double2 outer[2], inner[2];
    int band;
} Strip;

// Columns with rims meet several to a corner, where moving one side would open a pinhole: their inner sides are seams.
static Cell column(const Extrusion *extrusion, const Double2 *plan, int count, bool is_strip)
{
    Cell cell = {0};
    for (int i = 0; i < count; i++) {
        Double2 from = plan[i], to = plan[(i + 1) % count];
        if (double2_distance(from, to) == 0) continue;
        Double2 outward = double2_outward(from, to);
        LIST_PUSH(extrusion->arena, cell,
                  {double3(outward.x, 0, outward.y), double2_dot(outward, from),
                   lies_on_stretches(extrusion->eased.band_ends, from, to) ? 1 : NO_BAND,
                   .is_seam = extrusion->has_rims && (is_strip || !lies_on_stretches(extrusion->hole_ends, from, to))});
    }
    for (int sign = -1; sign <= 1; sign += 2)
        LIST_PUSH(extrusion->arena, cell, {double3_axis(1, sign), .offset = extrusion->half_height});
    return cell;
}

// A point on the top bevel: on one of the strip's two ends, and on a ring counted from the cap outwards.
static Double3 rim_point(const Extrusion *extrusion, const Strip *strip, int end, int ring)
{
    double angle = 90.0 * ring / extrusion->bevel.segments;
    Double2 plan = double2_add_scaled(strip->inner[end], double2_sub(strip->outer[end], strip->inner[end]),
                                      maths_sin_degrees(angle));
    return double3(plan.x, extrusion->half_height - extrusion->bevel.size * (1 - maths_cos_degrees(angle)), plan.y);
}

// Roofs a column, at the ends that are bevelled, with the plane through three points that run anticlockwise in plan.
static void add_slope(const Extrusion *extrusion, Cell *cell, const Double3 points[3], int band)
{
    Double3 normal = double3_cross(double3_sub(points[2], points[0]), double3_sub(points[1], points[0]));
    HalfSpace slope = half_space_through(normal, points[0]);
    slope.band = band;
    if (extrusion->bevel.edges & EDGES_TOP) LIST_PUSH(extrusion->arena, *cell, slope);
    slope.normal.y = -slope.normal.y;
    if (extrusion->bevel.edges & EDGES_BOTTOM) LIST_PUSH(extrusion->arena, *cell, slope);
}

static void add_triangle_column(Extrusion *extrusion, const Double3 points[3], int band, HalfSpace wall)
{
    Double2 plan[3] = {{points[0].x, points[0].z}, {points[1].x, points[1].z}, {points[2].x, points[2].z}};
    if (double2_turn(plan[0], plan[1], plan[2]) <= 0) return;
    Cell cell = column(extrusion, plan, 3, true);
    LIST_PUSH(extrusion->arena, cell, wall);
    add_slope(extrusion, &cell, points, band);
    LIST_PUSH(extrusion->arena, extrusion->cells, cell);
}

// A strip of even width is one convex column. One that narrows is twisted, and takes two for each ring.
static void add_strip(Extrusion *extrusion, const Strip *strip)
{
    double start = double2_turn(strip->outer[0], strip->outer[1], strip->inner[0]);
    double end = double2_turn(strip->outer[0], strip->outer[1], strip->inner[1]);
    bool is_even = start > 0 && fabs(start - end) <= 1e-7 * start;
    Cell whole =
        column(extrusion, (Double2[]){strip->outer[0], strip->outer[1], strip->inner[1], strip->inner[0]}, 4, true);
    whole.items[0].is_seam = false;
    for (int ring = 0; ring < extrusion->bevel.segments; ring++) {
        Double3 quad[4] = {rim_point(extrusion, strip, 0, ring), rim_point(extrusion, strip, 0, ring + 1),
                           rim_point(extrusion, strip, 1, ring + 1), rim_point(extrusion, strip, 1, ring)};
        if (is_even) {
            add_slope(extrusion, &whole, quad, strip->band);
            continue;
        }
        int first = start < end ? 0 : 1; // the diagonal that makes a ridge, not a valley
        add_triangle_column(extrusion, (Double3[]){quad[first], quad[first + 1], quad[first + 2]}, strip->band,
                            whole.items[0]);
        add_triangle_column(extrusion, (Double3[]){quad[first + 2], quad[(first + 3) % 4], quad[first]}, strip->band,
                            whole.items[0]);
    }
    if (is_even) LIST_PUSH(extrusion->arena, extrusion->cells, whole);
}

// Adds the strips, and gives the outline of the flat that they leave.
static Rings add_rims(Extrusion *extrusion, Rings outline)
{
    Rings inset = inset_to_fit(extrusion->arena, outline, extrusion->bevel.size);
    extrusion->has_rims = true;
    for (int r = 0, edges = 0; r < outline.count; r++) {
        Ring outer = outline.items[r], inner = inset.items[r];
        bool is_hole = ring_area(outer) < 0;
        for (int i = 0; is_hole && i < 2 * outer.count; i++)
            LIST_PUSH(extrusion->arena, extrusion->hole_ends, ring_at(outer, (i + 1) / 2));
        for (int i = 0; !is_hole && i < outer.count; i++)
            add_strip(extrusion, &(Strip){{outer.items[i], ring_at(outer, i + 1)},
                                          {inner.items[i], ring_at(inner, i + 1)},
                                          extrusion->bevel.shades_round ? ++edges : NO_BAND});
    }
    return inset;
}

static bool eases_upright_edge(Ring ring, int corner, int edges)
{
    (void)ring;
    (void)corner;
    return edges == EDGES_UPRIGHT;
}

Cells solid_extrusion(Arena *arena, Rings outline, double height, Bevel bevel)
{
    Extrusion extrusion = {arena, height / 2, bevel, .eased = ease_corners(arena, outline, bevel, eases_upright_edge)};
    Rings flat = extrusion.eased.rings;
    if (bevel.size > 0 && bevel.edges != EDGES_UPRIGHT) flat = add_rims(&extrusion, flat);
    Rings pieces = region_convex_pieces(arena, flat, FILL_POSITIVE);
    for (int i = 0; i < pieces.count; i++)
        LIST_PUSH(arena, extrusion.cells, column(&extrusion, pieces.items[i].items, pieces.items[i].count, false));
    return extrusion.cells;
}

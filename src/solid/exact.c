#include "solid/exact.h"

#include <stdint.h>

// Normals take 41 bits and offsets 42, so a determinant of three planes fits 128 bits, and of four, 170.
#define STEPS_PER_UNIT 0x1p40

typedef __int128_t Wide;

typedef struct WholePlane {
    int64_t x, y, z, offset;
} WholePlane;

// The point (x, y, z) / w.
typedef struct Homogeneous {
    Wide x, y, z, w;
} Homogeneous;

static double on_grid(double x)
{
    return rint(x * STEPS_PER_UNIT) / STEPS_PER_UNIT + 0.0;
}

Plane *plane_create(Arena *arena, Double3 normal, double offset)
{
    Plane *pair = ARENA_RAW(arena, Plane, 2);
    pair[0] = (Plane){double3(on_grid(normal.x), on_grid(normal.y), on_grid(normal.z)), on_grid(offset), &pair[1], -2};
    pair[1] = (Plane){double3_sub(double3(0, 0, 0), pair->normal), 0 - pair->offset, &pair[0], -1};
    return pair;
}

static inline WholePlane whole_plane(const Plane *plane)
{
    return (WholePlane){(int64_t)(plane->normal.x * STEPS_PER_UNIT), (int64_t)(plane->normal.y * STEPS_PER_UNIT),
                        (int64_t)(plane->normal.z * STEPS_PER_UNIT), (int64_t)(plane->offset * STEPS_PER_UNIT)};
}

// Cramer's rule.
static inline Homogeneous meeting(const Plane *first, const Plane *second, const Plane *third)
{
    WholePlane a = whole_plane(first), b = whole_plane(second), c = whole_plane(third);
    Wide xy = (Wide)a.x * b.y - (Wide)a.y * b.x, xd = (Wide)a.x * b.offset - (Wide)a.offset * b.x;
    Wide yz = (Wide)a.y * b.z - (Wide)a.z * b.y, yd = (Wide)a.y * b.offset - (Wide)a.offset * b.y;
    Wide zx = (Wide)a.z * b.x - (Wide)a.x * b.z, zd = (Wide)a.z * b.offset - (Wide)a.offset * b.z;
    return (Homogeneous){yz * c.offset + zd * c.y - yd * c.z, zx * c.offset + xd * c.z - zd * c.x,
                         xy * c.offset + yd * c.x - xd * c.y, yz * c.x + zx * c.y + xy * c.z};
}

// Several times faster than a cast. The sign is set aside so that the halves cannot cancel.
static inline double wide_to_double(Wide value)
{
    Wide size = value < 0 ? -value : value;
    double rounded = (double)(int64_t)(size >> 62) * 0x1p62 + (double)((int64_t)size & (INT64_MAX >> 1));
    return value < 0 ? -rounded : rounded;
}

Double3 planes_meet(const Plane *a, const Plane *b, const Plane *c)
{
    Homogeneous p = meeting(a, b, c);
    return double3_scale(double3(wide_to_double(p.x), wide_to_double(p.y), wide_to_double(p.z)),
                         1 / wide_to_double(p.w));
}

static int exact_side(const ExactPoint *point, const Plane *plane)
{
    for (int i = 0; i < 3; i++)
        if (point->planes[i] == plane || point->planes[i] == plane->opposite) return 0;
    Homogeneous p = meeting(point->planes[0], point->planes[1], point->planes[2]);
    WholePlane whole = whole_plane(plane);
    Wide coordinates[4] = {p.x, p.y, p.z, p.w}, high = 0, low = 0;
    int64_t factors[4] = {whole.x, whole.y, whole.z, -whole.offset};
    for (int i = 0; i < 4; i++) {
        high += (Wide)(int64_t)(coordinates[i] >> 64) * factors[i];
        low += (Wide)(uint64_t)coordinates[i] * factors[i];
    }
    high += low >> 64;
    int sign = high < 0 ? -1 : high > 0 || (uint64_t)low != 0;
    return p.w < 0 ? -sign : sign;
}

int point_side(const ExactPoint *point, const Plane *plane)
{
    double distance = plane_distance(plane, point->at);
    return fabs(distance) > SURE_DISTANCE ? (distance > 0) - (distance < 0) : exact_side(point, plane);
}

bool points_equal(const ExactPoint *a, const ExactPoint *b)
{
    return point_side(a, b->planes[0]) == 0 && point_side(a, b->planes[1]) == 0 && point_side(a, b->planes[2]) == 0;
}

static inline int corner_side(Polygon polygon, int i, const Plane *plane)
{
    double distance = plane_distance(plane, polygon.corners[i].at);
    if (fabs(distance) > SURE_DISTANCE) return (distance > 0) - (distance < 0);
    ExactPoint point = polygon_point(polygon, i);
    return exact_side(&point, plane);
}

int polygon_reach(Polygon polygon, const Plane *plane)
{
    int reach = 0;
    for (int i = 0; i < polygon.count; i++) {
        int side = corner_side(polygon, i, plane);
        reach |= (side < 0) * REACHES_BEHIND | (side > 0) * REACHES_FRONT;
    }
    return reach;
}

// Fills one or both halves of a polygon that the plane is known to cross; the second may be NULL.
static void divide(Polygon polygon, const Plane *plane, Corner *halves[2], int counts[2])
{
    const Plane *cuts[2] = {plane, plane->opposite};
    int first = corner_side(polygon, 0, plane), side = first;
    for (int i = 0; i < polygon.count; i++) {
        Corner corner = polygon.corners[i], crossing = corner;
        int next = i + 1 < polygon.count ? corner_side(polygon, i + 1, plane) : first;
        if (side * next < 0) crossing.at = planes_meet(polygon.support, corner.edge, plane);
        for (int half = 0; half < 2 && halves[half]; half++) {
            int here = half ? -side : side, there = half ? -next : next;
            if (here <= 0)
                halves[half][counts[half]++] = here == 0 && there > 0 ? (Corner){corner.at, cuts[half]} : corner;
            if (here * there < 0)
                halves[half][counts[half]++] = here < 0 ? (Corner){crossing.at, cuts[half]} : crossing;
        }
        side = next;
    }
}

Polygon polygon_split(Arena *arena, Polygon polygon, const Plane *plane, Polygon *front)
{
    int reach = polygon_reach(polygon, plane), counts[2] = {0};
    Polygon nothing = {polygon.support, NULL, 0};
    if (reach != REACHES_BOTH) {
        if (front) *front = reach == REACHES_FRONT ? polygon : nothing;
        return reach == REACHES_FRONT ? nothing : polygon;
    }
    Corner *halves[2] = {ARENA_RAW(arena, Corner, polygon.count + 1),
                         front ? ARENA_RAW(arena, Corner, polygon.count + 1) : NULL};
    divide(polygon, plane, halves, counts);
    if (front) *front = (Polygon){polygon.support, halves[1], counts[1]};
    return (Polygon){polygon.support, halves[0], counts[0]};
}

Polygon polygon_clip(Arena *arena, Polygon polygon, const Plane *plane)
{
    return polygon_split(arena, polygon, plane, NULL);
}

Polygon polygon_flipped(Arena *arena, Polygon polygon)
{
    Corner *corners = ARENA_RAW(arena, Corner, polygon.count);
    for (int i = 0, before = polygon.count - 1; i < polygon.count; before = i++)
        corners[polygon.count - 1 - i] = (Corner){polygon.corners[i].at, polygon.corners[before].edge};
    return (Polygon){polygon.support->opposite, corners, polygon.count};
}

Box polygon_box(Polygon polygon)
{
    Box box = box_empty();
    for (int i = 0; i < polygon.count; i++)
        box = box_include(box, double3_rounded(polygon.corners[i].at));
    return box_grow(box, 4 * FLT_EPSILON);
}

Double3 polygon_middle(Polygon polygon)
{
    Double3 middle = {0};
    for (int i = 0; i < polygon.count; i++)
        middle = double3_add_scaled(middle, polygon.corners[i].at, 1.0 / polygon.count);
    return middle;
}

double polygon_area(Polygon polygon)
{
    double twice = 0;
    const Corner *corners = polygon.corners;
    for (int i = 2; i < polygon.count; i++) {
        Double3 a = double3_sub(corners[i - 1].at, corners[0].at), b = double3_sub(corners[i].at, corners[0].at);
        twice += double3_dot(double3_cross(a, b), polygon.support->normal);
    }
    return twice / 2;
}

// Convex polygons made of planes alone, after Bernstein and Fussell 2009. A corner is the meeting of three planes and
// is never rounded, so which side of a fourth it lies on has one true answer, however often polygons are split.
// Everything here is in a Space's units, within a few of the origin.
#pragma once

#include "base/arena.h"
#include "base/doubles.h"

// Behind it, normal . p < offset. All four numbers are whole multiples of 2^-40.
typedef struct Plane {
    Double3 normal;
    double offset;
    const struct Plane *opposite;
    int number; // among the planes that a Space has merged; a plane and its opposite differ in the last bit
} Plane;

typedef struct Corner {
    Double3 at;        // good to a few units in the last place
    const Plane *edge; // bounds the polygon from here to the next corner, facing outwards
} Corner;

// Anticlockwise from in front of its support. It is empty, or has an area.
typedef struct Polygon {
    const Plane *support;
    const Corner *corners;
    int count;
} Polygon;

typedef struct ExactPoint {
    Double3 at;
    const Plane *planes[3];
} ExactPoint;

// A distance to a plane, worked out from Corner.at, has the right sign when it is larger than this.
#define SURE_DISTANCE 1e-13

// The nearest plane that can be held. `normal` is a unit vector, and `offset` at most 2 either way.
Plane *plane_create(Arena *arena, Double3 normal, double offset);

static inline double plane_distance(const Plane *plane, Double3 at)
{
    return double3_dot(plane->normal, at) - plane->offset;
}

Double3 planes_meet(const Plane *a, const Plane *b, const Plane *c);

// 1 in front of the plane, -1 behind it, and 0 exactly on it.
int point_side(const ExactPoint *point, const Plane *plane);
bool points_equal(const ExactPoint *a, const ExactPoint *b);

static inline ExactPoint polygon_point(Polygon polygon, int i)
{
    const Corner *before = &polygon.corners[i ? i - 1 : polygon.count - 1];
    return (ExactPoint){polygon.corners[i].at, {polygon.support, before->edge, polygon.corners[i].edge}};
}

enum { REACHES_BEHIND = 1, REACHES_FRONT = 2, REACHES_BOTH = 3 };

// The sides of the plane that the polygon has a corner on; 0 when it lies in the plane.
int polygon_reach(Polygon polygon, const Plane *plane);

// The part of a polygon that is not in front of the plane.
Polygon polygon_clip(Arena *arena, Polygon polygon, const Plane *plane);

// The same, and the rest in `front`.
Polygon polygon_split(Arena *arena, Polygon polygon, const Plane *plane, Polygon *front);

Polygon polygon_flipped(Arena *arena, Polygon polygon);
Box polygon_box(Polygon polygon); // never too small
Double3 polygon_middle(Polygon polygon);
double polygon_area(Polygon polygon);

// Points and directions in double precision, so that planes made from them meet where they should.
#pragma once

#include "base/vec.h"

typedef struct Double2 {
    double x, y;
} Double2;

typedef union Double3 {
    struct {
        double x, y, z;
    };
    double axis[3];
} Double3;

static inline Double2 double2_sub(Double2 a, Double2 b)
{
    return (Double2){a.x - b.x, a.y - b.y};
}
static inline Double2 double2_add_scaled(Double2 a, Double2 b, double s)
{
    return (Double2){a.x + b.x * s, a.y + b.y * s};
}
static inline double double2_dot(Double2 a, Double2 b)
{
    return a.x * b.x + a.y * b.y;
}
static inline double double2_cross(Double2 a, Double2 b)
{
    return a.x * b.y - a.y * b.x;
}
static inline double double2_distance(Double2 a, Double2 b)
{
    return sqrt(double2_dot(double2_sub(a, b), double2_sub(a, b)));
}

// Twice the triangle's area; positive when it runs anticlockwise.
static inline double double2_turn(Double2 a, Double2 b, Double2 c)
{
    return double2_cross(double2_sub(b, a), double2_sub(c, a));
}

// The unit normal on the right of an edge, which is outwards on an anticlockwise loop.
static inline Double2 double2_outward(Double2 from, Double2 to)
{
    double length = double2_distance(from, to);
    return (Double2){(to.y - from.y) / length, (from.x - to.x) / length};
}

static inline Double3 double3(double x, double y, double z)
{
    return (Double3){{x, y, z}};
}
static inline Double3 double3_from(Vec3 a)
{
    return double3(a.x, a.y, a.z);
}
static inline Vec3 double3_rounded(Double3 a)
{
    return vec3((float)a.x, (float)a.y, (float)a.z);
}
static inline Double3 double3_axis(int axis, double length)
{
    return double3(axis == 0 ? length : 0, axis == 1 ? length : 0, axis == 2 ? length : 0);
}
static inline Double3 double3_sub(Double3 a, Double3 b)
{
    return double3(a.x - b.x, a.y - b.y, a.z - b.z);
}
static inline Double3 double3_scale(Double3 a, double s)
{
    return double3(a.x * s, a.y * s, a.z * s);
}
static inline Double3 double3_add_scaled(Double3 a, Double3 b, double s)
{
    return double3(a.x + b.x * s, a.y + b.y * s, a.z + b.z * s);
}
static inline double double3_dot(Double3 a, Double3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline Double3 double3_cross(Double3 a, Double3 b)
{
    return double3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}
static inline double double3_length(Double3 a)
{
    return sqrt(double3_dot(a, a));
}
static inline Double3 double3_unit(Double3 a)
{
    return double3_scale(a, 1 / double3_length(a));
}
static inline Double3 double3_turned(Mat3 m, Double3 a)
{
    return double3(double3_dot(double3_from(m.row[0]), a), double3_dot(double3_from(m.row[1]), a),
                   double3_dot(double3_from(m.row[2]), a));
}
static inline int double3_longest_axis(Double3 a)
{
    int axis = fabs(a.y) > fabs(a.x);
    return fabs(a.z) > fabs(a.axis[axis]) ? 2 : axis;
}

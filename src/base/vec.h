// Small geometric values, passed by value.
#pragma once

#include <float.h>
#include <math.h>
#include <stdbool.h>

typedef struct Vec2 {
    float x, y;
} Vec2;

typedef union Vec3 {
    struct {
        float x, y, z;
    };
    float axis[3];
} Vec3;

typedef struct Quat {
    float x, y, z, w;
} Quat;

typedef struct Mat3 {
    Vec3 row[3];
} Mat3;

// p' = linear * p + move
typedef struct Affine {
    Mat3 linear;
    Vec3 move;
} Affine;

typedef struct Box {
    Vec3 min, max;
} Box;

// Unlike fminf and fmaxf, each of these is one instruction.
static inline float min_float(float a, float b)
{
    return a < b ? a : b;
}
static inline float max_float(float a, float b)
{
    return a > b ? a : b;
}
static inline float clamp_float(float x, float low, float high)
{
    return min_float(max_float(x, low), high);
}
static inline int min_int(int a, int b)
{
    return a < b ? a : b;
}
static inline int max_int(int a, int b)
{
    return a > b ? a : b;
}
// Replaces each count with the sum of those before it, and gives the sum of all.
static inline int running_totals(int *counts, int count)
{
    int total = 0;
    for (int i = 0; i < count; i++) {
        int own = counts[i];
        counts[i] = total;
        total += own;
    }
    return total;
}
static inline int clamp_int(int x, int low, int high)
{
    return min_int(max_int(x, low), high);
}

// The last of the rising `times` that is at or before `seconds`, or the first.
int key_before(const float *times, int count, float seconds);

static inline float smoothstep(float t)
{
    t = clamp_float(t, 0, 1);
    return t * t * (3 - 2 * t);
}

static inline Vec3 vec3(float x, float y, float z)
{
    return (Vec3){{x, y, z}};
}
static inline Vec3 vec3_all(float value)
{
    return vec3(value, value, value);
}
static inline Vec3 vec3_axis(int axis)
{
    return vec3(axis == 0, axis == 1, axis == 2);
}
static inline Vec3 vec3_add(Vec3 a, Vec3 b)
{
    return vec3(a.x + b.x, a.y + b.y, a.z + b.z);
}
static inline Vec3 vec3_sub(Vec3 a, Vec3 b)
{
    return vec3(a.x - b.x, a.y - b.y, a.z - b.z);
}
static inline Vec3 vec3_mul(Vec3 a, Vec3 b)
{
    return vec3(a.x * b.x, a.y * b.y, a.z * b.z);
}
static inline Vec3 vec3_divide(Vec3 a, Vec3 b)
{
    return vec3(a.x / b.x, a.y / b.y, a.z / b.z);
}
static inline Vec3 vec3_scale(Vec3 a, float s)
{
    return vec3(a.x * s, a.y * s, a.z * s);
}
static inline Vec3 vec3_add_scaled(Vec3 a, Vec3 b, float s)
{
    return vec3_add(a, vec3_scale(b, s));
}
static inline Vec3 vec3_lerp(Vec3 a, Vec3 b, float t)
{
    return vec3_add_scaled(a, vec3_sub(b, a), t);
}
static inline float vec3_dot(Vec3 a, Vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline float vec3_length2(Vec3 a)
{
    return vec3_dot(a, a);
}
static inline float vec3_length(Vec3 a)
{
    return sqrtf(vec3_length2(a));
}
static inline float vec3_distance2(Vec3 a, Vec3 b)
{
    return vec3_length2(vec3_sub(a, b));
}
static inline float vec3_distance(Vec3 a, Vec3 b)
{
    return sqrtf(vec3_distance2(a, b));
}
static inline bool vec3_equal(Vec3 a, Vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}
static inline bool vec3_is_zero(Vec3 a)
{
    return vec3_equal(a, vec3_all(0));
}
static inline float vec3_least(Vec3 a)
{
    return min_float(a.x, min_float(a.y, a.z));
}
static inline float vec3_most(Vec3 a)
{
    return max_float(a.x, max_float(a.y, a.z));
}
static inline Vec3 vec3_abs(Vec3 a)
{
    return vec3(fabsf(a.x), fabsf(a.y), fabsf(a.z));
}

static inline Vec3 vec3_min(Vec3 a, Vec3 b)
{
    return vec3(min_float(a.x, b.x), min_float(a.y, b.y), min_float(a.z, b.z));
}

static inline Vec3 vec3_max(Vec3 a, Vec3 b)
{
    return vec3(max_float(a.x, b.x), max_float(a.y, b.y), max_float(a.z, b.z));
}

static inline Vec3 vec3_cross(Vec3 a, Vec3 b)
{
    return vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

// The unit vector along `a`, or `fallback` when `a` has no direction.
static inline Vec3 vec3_unit_or(Vec3 a, Vec3 fallback)
{
    float length2 = vec3_length2(a);
    return length2 > 1e-36f ? vec3_scale(a, 1 / sqrtf(length2)) : fallback;
}

static inline Vec3 vec3_unit(Vec3 a)
{
    return vec3_unit_or(a, vec3_all(0));
}

static inline Vec3 vec3_reflect(Vec3 a, int axis)
{
    a.axis[axis] = 0 - a.axis[axis]; // not -x, which would turn 0 into -0
    return a;
}

// Twice the triangle's area, along its normal.
static inline Vec3 triangle_cross(Vec3 a, Vec3 b, Vec3 c)
{
    return vec3_cross(vec3_sub(b, a), vec3_sub(c, a));
}

static inline Mat3 mat3_identity(void)
{
    return (Mat3){{vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1)}};
}

static inline Vec3 mat3_apply(Mat3 m, Vec3 v)
{
    return vec3(vec3_dot(m.row[0], v), vec3_dot(m.row[1], v), vec3_dot(m.row[2], v));
}

static inline Vec3 affine_apply(Affine a, Vec3 p)
{
    return vec3_add(mat3_apply(a.linear, p), a.move);
}

static inline Box box_empty(void)
{
    return (Box){vec3_all(FLT_MAX), vec3_all(-FLT_MAX)};
}
static inline bool box_is_empty(Box b)
{
    return b.min.x > b.max.x || b.min.y > b.max.y || b.min.z > b.max.z;
}
static inline Box box_around(Vec3 centre, Vec3 half)
{
    return (Box){vec3_sub(centre, half), vec3_add(centre, half)};
}
static inline Box box_include(Box b, Vec3 p)
{
    return (Box){vec3_min(b.min, p), vec3_max(b.max, p)};
}
static inline Box box_union(Box a, Box b)
{
    return (Box){vec3_min(a.min, b.min), vec3_max(a.max, b.max)};
}
static inline Box box_intersection(Box a, Box b)
{
    return (Box){vec3_max(a.min, b.min), vec3_min(a.max, b.max)};
}
static inline bool box_overlaps(Box a, Box b)
{
    return !box_is_empty(box_intersection(a, b));
}
static inline Box box_grow(Box b, float by)
{
    return (Box){vec3_sub(b.min, vec3_all(by)), vec3_add(b.max, vec3_all(by))};
}
static inline Vec3 box_size(Box b)
{
    return vec3_sub(b.max, b.min);
}
static inline Vec3 box_centre(Box b)
{
    return vec3_scale(vec3_add(b.min, b.max), 0.5f);
}

// The distance between two boxes; 0 where they overlap.
static inline float box_gap(Box a, Box b)
{
    return vec3_length(vec3_max(vec3_max(vec3_sub(a.min, b.max), vec3_sub(b.min, a.max)), vec3_all(0)));
}

static inline float box_distance(Box b, Vec3 p)
{
    return box_gap(b, (Box){p, p});
}

// Angles are in degrees, and multiples of 90 give exact matrices.
Mat3 mat3_about(Vec3 unit_axis, double degrees);
Mat3 mat3_euler(Vec3 degrees); // x, then y, then z
Mat3 mat3_multiply(Mat3 a, Mat3 b);
Mat3 mat3_transpose(Mat3 m);
Mat3 mat3_from_quat(Quat q);

static inline Quat quat_identity(void)
{
    return (Quat){0, 0, 0, 1};
}
static inline float quat_dot(Quat a, Quat b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}
static inline Quat quat_scale(Quat q, float s)
{
    return (Quat){q.x * s, q.y * s, q.z * s, q.w * s};
}
static inline Quat quat_inverse(Quat unit)
{
    return (Quat){-unit.x, -unit.y, -unit.z, unit.w};
}
static inline Vec3 quat_apply(Quat q, Vec3 v)
{
    return mat3_apply(mat3_from_quat(q), v);
}
Quat quat_about(Vec3 unit_axis, double degrees);
Quat quat_euler(Vec3 degrees);
Quat quat_multiply(Quat a, Quat b);
Quat quat_between(Vec3 unit_from, Vec3 unit_to); // the shortest turn; opposites turn about x where they can

// The short way round.
static inline __attribute__((always_inline)) Quat quat_slerp(Quat a, Quat b, float t)
{
    // sin(t angle) / sin(angle) is a series in 1 - cos(angle), whose terms at least halve. Neighbouring keys need few.
    float cosine = quat_dot(a, b), gap = 1 - min_float(fabsf(cosine), 1);
    float rest = 1 - t, from_a = rest, from_b = t, term_a = rest, term_b = t;
    int terms = gap < 0.01f ? 2 : gap < 0.15f ? 5 : 20;
    for (int i = 1; i <= terms; i++) {
        float n = (float)i, factor = gap / (n * (2 * n + 1));
        from_a += term_a *= (n * n - rest * rest) * factor;
        from_b += term_b *= (n * n - t * t) * factor;
    }
    a = quat_scale(a, from_a);
    b = quat_scale(b, cosine < 0 ? -from_b : from_b);
    Quat sum = {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
    return quat_scale(sum, 1 / sqrtf(quat_dot(sum, sum)));
}

Affine affine_compose(Vec3 move, Quat turn, Vec3 scale); // scales, then turns, then moves
Affine affine_multiply(Affine a, Affine b);              // b, then a
Affine affine_invert(Affine a);                          // not finite when it flattens space
Affine affine_invert_rigid(Affine a);                    // for turns, reflections and moves only
Box box_of_points(const Vec3 *points, int count);
Box box_transform(Box b, Affine a);

// Sums of squared distances to planes (Garland and Heckbert 1997). Floats are precise enough because each quadric is
// kept relative to a point near its planes.
#pragma once

#include "base/vec.h"

// error(p) = p . A p + 2 linear . p + constant
typedef struct Quadric {
    float xx, xy, xz, yy, yz, zz;
    Vec3 linear;
    float constant;
    float weight;
} Quadric;

// The plane is normal . p + offset = 0.
static inline void quadric_add_plane(Quadric *q, Vec3 normal, float offset, float weight)
{
    Vec3 weighted = vec3_scale(normal, weight);
    q->xx += weighted.x * normal.x;
    q->xy += weighted.x * normal.y;
    q->xz += weighted.x * normal.z;
    q->yy += weighted.y * normal.y;
    q->yz += weighted.y * normal.z;
    q->zz += weighted.z * normal.z;
    q->linear = vec3_add_scaled(q->linear, weighted, offset);
    q->constant += weight * offset * offset;
    q->weight += weight;
}

static inline Quadric quadric_sum(const Quadric *a, const Quadric *b)
{
    return (Quadric){a->xx + b->xx,
                     a->xy + b->xy,
                     a->xz + b->xz,
                     a->yy + b->yy,
                     a->yz + b->yz,
                     a->zz + b->zz,
                     vec3_add(a->linear, b->linear),
                     a->constant + b->constant,
                     a->weight + b->weight};
}

// A p
static inline Vec3 quadric_apply(const Quadric *q, Vec3 p)
{
    return vec3(q->xx * p.x + q->xy * p.y + q->xz * p.z, q->xy * p.x + q->yy * p.y + q->yz * p.z,
                q->xz * p.x + q->yz * p.y + q->zz * p.z);
}

// The same planes, relative to `origin`. Its constant is the error there.
static inline Quadric quadric_moved(const Quadric *q, Vec3 origin)
{
    Quadric moved = *q;
    moved.linear = vec3_add(q->linear, quadric_apply(q, origin));
    moved.constant += vec3_dot(origin, vec3_add(q->linear, moved.linear));
    return moved;
}

// The point of least error, staying near `start` in the directions that the planes hardly constrain: those whose
// stiffness is under `damping` of the whole. Three damped steps leave almost no bias in the others.
static inline Vec3 quadric_minimum(const Quadric *q, Vec3 start, float damping)
{
    float scale = 1 / (q->xx + q->yy + q->zz + 1e-30f);
    float xx = q->xx * scale + damping, yy = q->yy * scale + damping, zz = q->zz * scale + damping;
    float xy = q->xy * scale, xz = q->xz * scale, yz = q->yz * scale;
    Quadric adjugate = {.xx = yy * zz - yz * yz,
                        .xy = xz * yz - xy * zz,
                        .xz = xy * yz - xz * yy,
                        .yy = xx * zz - xz * xz,
                        .yz = xy * xz - xx * yz,
                        .zz = xx * yy - xy * xy};
    float inverse = 1 / (xx * adjugate.xx + xy * adjugate.xy + xz * adjugate.xz);
    Vec3 slope = vec3_add(quadric_apply(q, start), q->linear);
    Vec3 first = vec3_scale(quadric_apply(&adjugate, slope), -inverse * scale);
    Vec3 second = vec3_scale(quadric_apply(&adjugate, first), inverse * damping);
    Vec3 third = vec3_scale(quadric_apply(&adjugate, second), inverse * damping);
    return vec3_add(vec3_add(start, first), vec3_add(second, third));
}

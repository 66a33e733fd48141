// Each primitive's distance and gradient, written once. Where a caller ignores the gradient, inlining removes it.
#pragma once

#include "base/simd.h"
#include "field/field.h"

#define FAR_AWAY 1e30f

typedef struct Sample {
    Floats d;
    Floats3 gradient;
} Sample;

// A distance in a plane, and its gradient there.
typedef struct PlaneSample {
    Floats d, du, dv;
} PlaneSample;

// Never 0, so that it is safe to divide by on axes and at centres.
SIMD_INLINE Floats safe_root(Floats square)
{
    return vsqrt(vmax(square, splat(1e-30f)));
}

SIMD_INLINE Sample sample_min(Sample a, Sample b)
{
    return (Sample){vmin(a.d, b.d), choose3(a.d < b.d, a.gradient, b.gradient)};
}

SIMD_INLINE Sample sample_max(Sample a, Sample b)
{
    return (Sample){vmax(a.d, b.d), choose3(a.d > b.d, a.gradient, b.gradient)};
}

SIMD_INLINE Floats3 flip3_by_sign(Floats3 v, Floats3 sign)
{
    return (Floats3){flip_by_sign(v.x, sign.x), flip_by_sign(v.y, sign.y), flip_by_sign(v.z, sign.z)};
}

SIMD_INLINE Floats3 abs3(Floats3 v)
{
    return (Floats3){vabs(v.x), vabs(v.y), vabs(v.z)};
}

SIMD_INLINE Floats3 positive3(Floats3 v)
{
    return (Floats3){vmax(v.x, splat(0)), vmax(v.y, splat(0)), vmax(v.z, splat(0))};
}

SIMD_INLINE Floats3 reciprocal3(Floats3 v)
{
    return (Floats3){1 / v.x, 1 / v.y, 1 / v.z};
}

SIMD_INLINE Floats least3(Floats3 v)
{
    return vmin(v.x, vmin(v.y, v.z));
}

SIMD_INLINE Floats most3(Floats3 v)
{
    return vmax(v.x, vmax(v.y, v.z));
}

SIMD_INLINE Sample sphere_sample(Floats3 q, Floats radius)
{
    Floats length = safe_root(dot3(q, q));
    return (Sample){length - radius, scale3(q, 1 / length)};
}

SIMD_INLINE Sample ellipsoid_sample(Floats3 radii, Floats3 inverse, Floats3 q)
{
    Floats3 once = mul3(q, inverse), twice = mul3(once, inverse);
    Floats a = safe_root(dot3(once, once)), b = safe_root(dot3(twice, twice));
    Floats over_b = 1 / b;
    Floats d = (a - 1) * vmin(vmax(a * over_b, least3(radii)), most3(radii));
    Floats3 direction = scale3(twice, over_b);
    Floats3 bend = scale3(mul3(direction, mul3(inverse, inverse)), d * over_b);
    return (Sample){d, sub3(scale3(direction, 2 - 1 / a), bend)};
}

SIMD_INLINE Sample box_sample(Vec3 half, float round, Floats3 q)
{
    Floats3 past = sub3(abs3(q), splat3(vec3_sub(half, vec3_all(round)).axis)), outside = positive3(past);
    Floats most = vmax(past.x, vmax(past.y, past.z)), length = safe_root(dot3(outside, outside));
    Ints is_x = past.x == most, is_y = (past.y == most) & ~is_x, inside = most <= 1e-12f;
    Floats3 face = {choose(is_x, splat(1), splat(0)), choose(is_y, splat(1), splat(0)),
                    choose(is_x | is_y, splat(0), splat(1))};
    Floats3 direction = choose3(inside, face, scale3(outside, 1 / length));
    return (Sample){choose(inside, most, length) - round, flip3_by_sign(direction, q)};
}

SIMD_INLINE Sample wedge_sample(const Primitive *primitive, Floats3 q)
{
    Vec3 normal = vec3_unit(vec3(0, primitive->size.z, 2 * primitive->size.y));
    Sample slope = {normal.y * (q.y - primitive->size.y) + normal.z * vabs(q.z),
                    {splat(0), splat(normal.y), flip_by_sign(splat(normal.z), q.z)}};
    return sample_max(box_sample(primitive->size, 0, q), slope);
}

// The distance from the y axis, or its polygonal likeness, and its gradient in (x, z).
SIMD_INLINE PlaneSample radial_sample(const Primitive *primitive, Floats3 q)
{
    if (!primitive->flat_count) {
        Floats length = safe_root(q.x * q.x + q.z * q.z), inverse = 1 / length;
        return (PlaneSample){length, q.x * inverse, q.z * inverse};
    }
    PlaneSample best = {splat(-1), splat(0), splat(0)};
    for (int k = 0; k < primitive->flat_count; k++) {
        Vec2 flat = primitive->flats[k];
        Floats d = vabs(q.x) * flat.x + q.z * flat.y;
        Ints wins = d > best.d;
        best =
            (PlaneSample){vmax(d, best.d), choose(wins, splat(flat.x), best.du), choose(wins, splat(flat.y), best.dv)};
    }
    best.du = flip_by_sign(best.du, q.x);
    return best;
}

// A shape of the (x, z) plane, cut to a height, with its two rims rounded.
SIMD_INLINE Sample prism_sample(PlaneSample section, Floats y, float half_height, float round)
{
    Floats side = section.d + round, cap = vabs(y) - (half_height - round);
    Floats out_side = vmax(side, splat(0)), out_cap = vmax(cap, splat(0)), most = vmax(side, cap);
    Floats length = safe_root(out_side * out_side + out_cap * out_cap), inverse = 1 / length;
    Ints inside = most <= 1e-12f;
    Floats on_side = choose(side > cap, splat(1), splat(0));
    Floats sideways = choose(inside, on_side, out_side * inverse), up = choose(inside, 1 - on_side, out_cap * inverse);
    return (Sample){choose(inside, most, length) - round,
                    {section.du * sideways, flip_by_sign(up, y), section.dv * sideways}};
}

SIMD_INLINE Sample revolve(PlaneSample radial, PlaneSample profile)
{
    return (Sample){profile.d, {radial.du * profile.du, profile.dv, radial.dv * profile.du}};
}

SIMD_INLINE Sample cylinder_sample(const Primitive *primitive, Floats3 q)
{
    PlaneSample section = radial_sample(primitive, q);
    section.d -= primitive->size.x;
    return prism_sample(section, q.y, primitive->size.y, primitive->round);
}

SIMD_INLINE Sample torus_sample(const Primitive *primitive, Floats3 q)
{
    PlaneSample radial = radial_sample(primitive, q);
    Floats out = radial.d - primitive->size.x, length = safe_root(out * out + q.y * q.y), inverse = 1 / length;
    return revolve(radial, (PlaneSample){length - primitive->size.y, out * inverse, q.y * inverse});
}

SIMD_INLINE Sample segment_sample(const Segment *segment, Floats3 q)
{
    Floats3 offset = sub3(q, splat3(segment->from.axis)), along = splat3(segment->along.axis);
    Floats unclamped = dot3(offset, along) * segment->inverse_length2;
    if (segment->lean != 0) {
        Floats3 across = sub3(offset, scale3(along, unclamped));
        unclamped += segment->lean * vsqrt(dot3(across, across));
    }
    Floats t = vclamp(unclamped, 0, 1);
    Sample sample = sphere_sample(sub3(offset, scale3(along, t)), segment->radius + t * segment->taper);
    if (segment->lean != 0) return sample;
    Floats slope = choose(t == unclamped, splat(segment->taper * segment->inverse_length2), splat(0));
    sample.gradient = sub3(sample.gradient, scale3(along, slope));
    return sample;
}

SIMD_INLINE Sample segments_sample(const Primitive *primitive, Floats3 q)
{
    Sample nearest = segment_sample(&primitive->segments[0], q);
    for (int i = 1; i < primitive->segment_count; i++)
        nearest = sample_min(segment_sample(&primitive->segments[i], q), nearest);
    return nearest;
}

// A point as seen from the nearest place on a blade's segment: across, through, and past its ends.
typedef struct BladePoint {
    Floats3 offset;
    Floats unclamped; // the share of the segment that lies before it
} BladePoint;

SIMD_INLINE BladePoint blade_point(const Segment *segment, const Blade *blade, Floats3 q)
{
    Floats3 offset = sub3(q, splat3(segment->from.axis)), along = splat3(segment->along.axis);
    Floats unclamped = dot3(offset, along) * segment->inverse_length2;
    offset = sub3(offset, scale3(along, vclamp(unclamped, 0, 1)));
    return (BladePoint){{dot3(offset, splat3(blade->across.axis)), dot3(offset, splat3(blade->facing.axis)),
                         dot3(offset, splat3(blade->forwards.axis))},
                        unclamped};
}

// The ends are rounded by the smaller half-size.
SIMD_INLINE Floats3 blade_radii(const Blade *blade, Floats unclamped)
{
    Floats t = vclamp(unclamped, 0, 1);
    Floats width = blade->half.x + t * blade->half_change.x, thickness = blade->half.y + t * blade->half_change.y;
    return (Floats3){width, thickness, vmin(width, thickness)};
}

// A floor under the distance: how far the point is outside the slabs that hold the section.
SIMD_INLINE Floats blade_floor(BladePoint point, Floats3 radii)
{
    return most3(sub3(abs3(point.offset), radii));
}

// An ellipsoid swept along the segment, held up by that floor where the ellipsoid's formula falls short.
SIMD_INLINE Sample blade_sample(const Segment *segment, const Blade *blade, Floats3 q)
{
    BladePoint point = blade_point(segment, blade, q);
    Floats3 radii = blade_radii(blade, point.unclamped);
    Floats over_both = 1 / (radii.x * radii.y);
    Floats3 inverse = {radii.y * over_both, radii.x * over_both, vmax(radii.x, radii.y) * over_both};
    Sample local = ellipsoid_sample(radii, inverse, point.offset);
    Floats3 g = local.gradient;
    Floats narrowing = g.x * point.offset.x * inverse.x * blade->half_change.x +
                       g.y * point.offset.y * inverse.y * blade->half_change.y;
    Floats slope = choose(vabs(point.unclamped - 0.5f) < 0.5f, narrowing * sqrtf(segment->inverse_length2), splat(0));
    g = add3(add3(scale3(splat3(blade->across.axis), g.x), scale3(splat3(blade->facing.axis), g.y)),
             scale3(splat3(blade->forwards.axis), g.z - slope));
    return (Sample){vmax(local.d, blade_floor(point, radii) - 1e-6f), g};
}

SIMD_INLINE Sample blades_sample(const Primitive *primitive, Floats3 q)
{
    Sample nearest = {.d = splat(FAR_AWAY)};
    for (int i = 0; i < primitive->segment_count; i++)
        nearest = sample_min(blade_sample(&primitive->segments[i], &primitive->blades[i], q), nearest);
    return nearest;
}

SIMD_INLINE PlaneSample outline_sample(const Outline *outline, Floats u, Floats v)
{
    Floats best = splat(FAR_AWAY), away_u = {0}, away_v = {0}, normal_u = {0}, normal_v = {0};
    Ints inside = {0}, at_corner = {0};
    for (const OutlineEdge *edge = outline->edges; edge < outline->edges + outline->count; edge++) {
        float along_u = edge->to.x - edge->from.x, along_v = edge->to.y - edge->from.y;
        Floats from_u = u - edge->from.x, from_v = v - edge->from.y;
        Floats unclamped = (from_u * along_u + from_v * along_v) * edge->inverse_length2, t = vclamp(unclamped, 0, 1);
        Floats off_u = from_u - t * along_u, off_v = from_v - t * along_v, square = off_u * off_u + off_v * off_v;
        Ints nearer = square < best;
        best = vmin(square, best);
        away_u = choose(nearer, off_u, away_u);
        away_v = choose(nearer, off_v, away_v);
        normal_u = choose(nearer, edge->outward.x + t * edge->outward_change.x, normal_u);
        normal_v = choose(nearer, edge->outward.y + t * edge->outward_change.y, normal_v);
        at_corner = choose_ints(nearer, t != unclamped, at_corner);

        Ints above_from = v >= edge->from.y, above_to = v >= edge->to.y;
        inside ^= (above_from ^ above_to) & ((along_u * from_v > along_v * from_u) ^ above_to);
    }
    Floats length = safe_root(best), d = choose(inside, -length, length), inverse = 1 / d;
    Ints clear = length > outline->tiny;
    Floats facing = choose(clear, (away_u * normal_u + away_v * normal_v) * d, splat(1));
    return (PlaneSample){d, choose(clear & at_corner, away_u * inverse, flip_by_sign(normal_u, facing)),
                         choose(clear & at_corner, away_v * inverse, flip_by_sign(normal_v, facing))};
}

SIMD_INLINE Sample lathe_sample(const Primitive *primitive, Floats3 q)
{
    PlaneSample radial = radial_sample(primitive, q);
    return revolve(radial, outline_sample(&primitive->outline, radial.d, q.y));
}

SIMD_INLINE Sample extrude_sample(const Primitive *primitive, Floats3 q)
{
    PlaneSample section = outline_sample(&primitive->outline, q.x, q.z);
    section.d -= primitive->offset;
    return prism_sample(section, q.y, primitive->size.y, primitive->round);
}

SIMD_INLINE Sample grid_sample(const DistanceGrid *grid, Floats3 q)
{
    Sample sample = {0};
    for (int lane = 0; lane < LANES; lane++) {
        Vec3 gradient;
        sample.d[lane] = grid_distance(grid, vec3(q.x[lane], q.y[lane], q.z[lane]), &gradient);
        sample.gradient.x[lane] = gradient.x;
        sample.gradient.y[lane] = gradient.y;
        sample.gradient.z[lane] = gradient.z;
    }
    return sample;
}

// `kind` is the primitive's; passing a constant lets the choice be made outside a loop.
SIMD_INLINE Sample shape_sample(const Primitive *primitive, PrimitiveKind kind, Floats3 q)
{
    switch (kind) {
    case PRIMITIVE_SPHERE: return sphere_sample(q, splat(primitive->size.x));
    case PRIMITIVE_ELLIPSOID:
        return ellipsoid_sample(splat3(primitive->size.axis), reciprocal3(splat3(primitive->size.axis)), q);
    case PRIMITIVE_BOX: return box_sample(primitive->size, primitive->round, q);
    case PRIMITIVE_WEDGE: return wedge_sample(primitive, q);
    case PRIMITIVE_CYLINDER: return cylinder_sample(primitive, q);
    case PRIMITIVE_TORUS: return torus_sample(primitive, q);
    case PRIMITIVE_SEGMENTS: return segments_sample(primitive, q);
    case PRIMITIVE_BLADE: return blades_sample(primitive, q);
    case PRIMITIVE_LATHE: return lathe_sample(primitive, q);
    case PRIMITIVE_EXTRUDE: return extrude_sample(primitive, q);
    case PRIMITIVE_GRID: return grid_sample(primitive->grid, q);
    }
    __builtin_unreachable();
}

SIMD_INLINE Sample wall_sample(Wall wall, Sample solid)
{
    Floats side = solid.d + wall.depth;
    return (Sample){vabs(side) - wall.half, flip3_by_sign(solid.gradient, (Floats3){side, side, side})};
}

SIMD_INLINE Sample opening_sample(const Primitive *primitive, Floats3 q)
{
    Floats3 normal = splat3(primitive->open_normal.axis);
    return (Sample){dot3(q, normal) - primitive->open_offset, normal};
}

// A point in a primitive's untwisted frame, and the turn that untwisted it.
typedef struct LocalPoint {
    Floats3 q;
    Floats sine, cosine;
} LocalPoint;

SIMD_INLINE LocalPoint local_point(const Primitive *primitive, Floats3 p)
{
    const Vec3 *rows = primitive->to_local.linear.row;
    if (primitive->turned)
        p = (Floats3){dot3(p, splat3(rows[0].axis)), dot3(p, splat3(rows[1].axis)), dot3(p, splat3(rows[2].axis))};
    LocalPoint local = {add3(p, splat3(primitive->to_local.move.axis)), splat(0), splat(1)};
    if (primitive->twist != 0) {
        Floats3 q = local.q;
        vsincos(q.y * primitive->twist, &local.sine, &local.cosine);
        local.q = (Floats3){q.x * local.cosine - q.z * local.sine, q.y, q.x * local.sine + q.z * local.cosine};
    }
    return local;
}

SIMD_INLINE Sample primitive_sample(const Primitive *primitive, PrimitiveKind kind, Floats3 p)
{
    LocalPoint local = local_point(primitive, p);
    Sample sample = shape_sample(primitive, kind, local.q);
    if (primitive->is_open) {
        if (primitive->open_wall.half > 0) sample = wall_sample(primitive->open_wall, sample);
        sample = sample_max(sample, opening_sample(primitive, local.q));
    }

    Floats3 g = sample.gradient;
    if (primitive->twist != 0) {
        g = (Floats3){g.x * local.cosine + g.z * local.sine,
                      g.y + primitive->twist * (g.z * local.q.x - g.x * local.q.z),
                      g.z * local.cosine - g.x * local.sine};
    }
    if (primitive->turned) {
        const Vec3 *rows = primitive->to_local.linear.row;
        g = add3(add3(scale3(splat3(rows[0].axis), g.x), scale3(splat3(rows[1].axis), g.y)),
                 scale3(splat3(rows[2].axis), g.z));
    }
    if (primitive->least_scale > 0)
        return (Sample){sample.d * primitive->least_scale, scale3(g, splat(primitive->least_scale))};
    return (Sample){sample.d, g};
}
SIMD_INLINE bool term_folds(const Term *term)
{
    return term->fold[0] | term->fold[1] | term->fold[2];
}

SIMD_INLINE Floats3 fold_point(const Term *term, Floats3 p)
{
    if (term->fold[0]) p.x = vabs(p.x) * (float)term->fold[0];
    if (term->fold[1]) p.y = vabs(p.y) * (float)term->fold[1];
    if (term->fold[2]) p.z = vabs(p.z) * (float)term->fold[2];
    return p;
}

SIMD_INLINE Sample noise_sample(const FieldNoise *noise, Floats3 p)
{
    Sample sum = {0};
    for (int o = 0; o < NOISE_OCTAVES; o++) {
        Floats3 a = splat3(noise->octaves[o].a.axis), b = splat3(noise->octaves[o].b.axis);
        Floats sine_a, cosine_a, sine_b, cosine_b;
        vsincos(dot3(a, p) + noise->octaves[o].alpha, &sine_a, &cosine_a);
        vsincos(dot3(b, p) + noise->octaves[o].beta, &sine_b, &cosine_b);
        float weight = noise->octaves[o].weight;
        sum.d += weight * sine_a * sine_b;
        sum.gradient =
            add3(sum.gradient, add3(scale3(a, weight * cosine_a * sine_b), scale3(b, weight * sine_a * cosine_b)));
    }
    return sum;
}

// The polynomial smooth minimum; a plain one when `blend` is 0.
SIMD_INLINE Sample smooth_min(Sample a, Sample b, float blend)
{
    Sample least = sample_min(a, b);
    if (blend == 0) return least;
    Floats overlap = vmax(blend - vabs(a.d - b.d), splat(0)), share = overlap * (0.5f / blend);
    Floats3 other = choose3(a.d < b.d, b.gradient, a.gradient);
    Floats3 mixed = add3(least.gradient, scale3(sub3(other, least.gradient), share));
    return (Sample){least.d - 0.5f * overlap * share, choose3(overlap > 0, mixed, least.gradient)};
}

// When one of two blended values is `clearance` above some level, their smooth minimum stays above that level if the
// other is this far above it.
SIMD_INLINE Floats blend_left(float blend, Floats clearance)
{
    return vclamp(1.001f * blend - clearance, 0, blend);
}

SIMD_INLINE Sample negated(Sample sample)
{
    return (Sample){-sample.d, {-sample.gradient.x, -sample.gradient.y, -sample.gradient.z}};
}

SIMD_INLINE Sample layer_sample(Layer layer, Sample operands)
{
    Sample below = negated(operands);
    return sample_max((Sample){operands.d - layer.outer, operands.gradient},
                      (Sample){below.d + layer.inner, below.gradient});
}

SIMD_INLINE Sample join_samples(Join join, float blend, Sample field, Sample term)
{
    if (join == JOIN_ADD) return smooth_min(field, term, blend);
    return negated(smooth_min(negated(field), join == JOIN_CUT ? term : negated(term), blend));
}

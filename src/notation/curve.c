#include "notation/curve.h"

// The pyramid of Barry and Goldman 1988.
static Vec3 point_on_span(const Vec3 p[4], float share)
{
    float knots[4] = {0};
    for (int i = 1; i < 4; i++)
        knots[i] = knots[i - 1] + sqrtf(vec3_distance(p[i - 1], p[i])) + 1e-6f;
    float t = knots[1] + share * (knots[2] - knots[1]);
    Vec3 lines[3], arcs[2];
    for (int i = 0; i < 3; i++)
        lines[i] = vec3_lerp(p[i], p[i + 1], (t - knots[i]) / (knots[i + 1] - knots[i]));
    for (int i = 0; i < 2; i++)
        arcs[i] = vec3_lerp(lines[i], lines[i + 1], (t - knots[i]) / (knots[i + 2] - knots[i]));
    return vec3_lerp(arcs[0], arcs[1], share);
}

// Each piece of a path costs as much to mesh as a whole part.
static Points3 join_straight_steps(Points3 curve)
{
    static const float STRAIGHT_COSINE = 0.9988f; // 2.8 degrees
    int kept = 1;
    Vec3 heading = vec3_unit(vec3_sub(curve.items[1], curve.items[0]));
    for (int i = 1; i + 1 < curve.count; i++) {
        Vec3 next = vec3_unit(vec3_sub(curve.items[i + 1], curve.items[i]));
        if (vec3_dot(next, heading) > STRAIGHT_COSINE) continue;
        curve.items[kept++] = curve.items[i];
        heading = next;
    }
    curve.items[kept++] = curve.items[curve.count - 1];
    curve.count = kept;
    return curve;
}

Points3 curve_through(Arena *arena, Points3 points, int pieces)
{
    if (points.count < 3) return points;
    const Vec3 *p = points.items;
    int last = points.count - 1;
    bool is_loop = points.count > 3 && vec3_equal(p[0], p[last]);
    Vec3 before = is_loop ? p[last - 1] : vec3_lerp(p[1], p[0], 2),
         after = is_loop ? p[1] : vec3_lerp(p[last - 1], p[last], 2);
    Points3 curve = {0};
    for (int i = 0; i < last; i++) {
        Vec3 span[4] = {i ? p[i - 1] : before, p[i], p[i + 1], i + 1 < last ? p[i + 2] : after};
        LIST_PUSH(arena, curve, p[i]);
        for (int k = 1; k < pieces; k++)
            LIST_PUSH(arena, curve, point_on_span(span, (float)k / (float)pieces));
    }
    LIST_PUSH(arena, curve, p[last]);
    return join_straight_steps(curve);
}

#include "field/field.h"

#include <assert.h>

#include "base/maths.h"
#include "base/random.h"

void field_add_term(Arena *arena, Field *field, Term term)
{
    LIST_PUSH(arena, field->terms, term);
}

static float steepness_of(const Primitive *primitive)
{
    if (primitive->grid) return GRID_STEEPNESS;
    float steepness = 1;
    for (int i = 0; i < primitive->segment_count; i++) {
        const Segment *segment = &primitive->segments[i];
        float slope2 = segment->taper * segment->taper * segment->inverse_length2;
        steepness =
            max_float(steepness, segment->lean != 0 && slope2 > 0.8f ? 1 + 3 * sqrtf(slope2) : sqrtf(1 + slope2));
    }
    return primitive->flat_count ? primitive->flats[0].y : steepness;
}

void field_add_primitive(Arena *arena, Field *field, Primitive primitive)
{
    assert(field->terms.count > 0);
    primitive.term = field->terms.count - 1;
    primitive.steepness = steepness_of(&primitive);
    primitive.turned = false;
    for (int axis = 0; axis < 3; axis++)
        primitive.turned |= !vec3_equal(primitive.to_local.linear.row[axis], vec3_axis(axis));
    LIST_PUSH(arena, field->primitives, primitive);
}

PrimitiveList field_all_primitives(Arena *arena, const Field *field)
{
    int *items = ARENA_RAW(arena, int, field->primitives.count);
    for (int i = 0; i < field->primitives.count; i++)
        items[i] = i;
    return (PrimitiveList){items, field->primitives.count};
}

Segment segment_between(Vec3 from, Vec3 to, float radius_from, float radius_to)
{
    Vec3 along = vec3_sub(to, from);
    float length2 = vec3_length2(along);
    return (Segment){from, along, length2 > 1e-18f ? 1 / length2 : 0, radius_from, .taper = radius_to - radius_from};
}

Segment segment_made_tangent(Segment segment)
{
    float slope = clamp_float(segment.taper * sqrtf(segment.inverse_length2), -0.9f, 0.9f);
    segment.lean = slope / sqrtf(1 - slope * slope) * sqrtf(segment.inverse_length2);
    return segment;
}

void primitive_set_sides(Arena *arena, Primitive *primitive, int sides)
{
    primitive->flat_count = sides / 2 + 1;
    Vec2 *flats = ARENA_RAW(arena, Vec2, primitive->flat_count);
    double reach = 1 / maths_cos_degrees(180.0 / sides);
    for (int k = 0; k < primitive->flat_count; k++) {
        double angle = 360.0 * k / sides;
        flats[k] = (Vec2){(float)(reach * maths_sin_degrees(angle)), (float)(reach * maths_cos_degrees(angle))};
    }
    primitive->flats = flats;
}

// Whether an odd number of the other edges lie to the left of this one's middle, looking along it.
static bool filled_on_left(const OutlineEdge *edges, int count, int index)
{
    OutlineEdge edge = edges[index];
    double along_x = edge.to.x - edge.from.x, along_y = edge.to.y - edge.from.y;
    double middle_x = edge.from.x + 0.4871 * along_x, middle_y = edge.from.y + 0.4871 * along_y;
    bool odd = false;
    for (int i = 0; i < count; i++) {
        double ax = edges[i].from.x - middle_x, ay = edges[i].from.y - middle_y;
        double bx = edges[i].to.x - middle_x, by = edges[i].to.y - middle_y;
        bool a_ahead = ax * along_x + ay * along_y > 0, b_ahead = bx * along_x + by * along_y > 0;
        if (i != index && a_ahead != b_ahead) odd ^= (ax * by - ay * bx > 0) == a_ahead;
    }
    return odd;
}

Outline outline_from_loops(Arena *arena, const Loop *loops, int loop_count, bool around_axis)
{
    LIST(OutlineEdge) all = {0};
    float extent = 0;
    for (const Loop *loop = loops; loop < loops + loop_count; loop++) {
        for (int i = 0; i < loop->count; i++) {
            Vec2 from = loop->points[i], to = loop->points[(i + 1) % loop->count];
            Vec3 right = vec3(to.y - from.y, from.x - to.x, 0), unit = vec3_unit(right);
            extent = max_float(extent, max_float(fabsf(from.x), fabsf(from.y)));
            if (vec3_length2(right) > 1e-18f)
                LIST_PUSH(arena, all, {from, to, {unit.x, unit.y}, {0, 0}, 1 / vec3_length2(right)});
        }
    }
    OutlineEdge *edges = ARENA_RAW(arena, OutlineEdge, all.count);
    int count = 0;
    for (int i = 0; i < all.count; i++) {
        OutlineEdge edge = all.items[i];
        if (around_axis && edge.from.x == 0 && edge.to.x == 0) continue;
        if (!filled_on_left(all.items, all.count, i)) edge.outward = (Vec2){-edge.outward.x, -edge.outward.y};
        edges[count++] = edge;
    }
    return (Outline){edges, count, .tiny = 2e-5f * extent};
}

// The normal where `edge` meets `beside`. The longer edge bends less, as the curve through them would.
static Vec2 corner_normal(const OutlineEdge *edge, const OutlineEdge *beside, bool they_meet)
{
    static const float GENTLE_COSINE = 0.7f;
    Vec3 own = vec3(edge->outward.x, edge->outward.y, 0), other = vec3(beside->outward.x, beside->outward.y, 0);
    if (!they_meet || vec3_dot(own, other) < GENTLE_COSINE) return edge->outward;
    Vec3 sum = vec3_add_scaled(vec3_scale(own, sqrtf(beside->inverse_length2)), other, sqrtf(edge->inverse_length2));
    return (Vec2){vec3_unit(sum).x, vec3_unit(sum).y};
}

static bool leads_to(const OutlineEdge *first, const OutlineEdge *second)
{
    return first->to.x == second->from.x && first->to.y == second->from.y;
}

static const OutlineEdge *rounded_edges(Arena *arena, Outline outline)
{
    OutlineEdge *rounded = ARENA_COPY(arena, outline.edges, outline.count);
    for (int first = 0, count; first < outline.count; first += count) {
        const OutlineEdge *run = &outline.edges[first];
        for (count = 1; first + count < outline.count && leads_to(&run[count - 1], &run[count]);)
            count++;
        for (int i = 0; i < count; i++) {
            const OutlineEdge *previous = &run[(i + count - 1) % count], *next = &run[(i + 1) % count];
            Vec2 start = corner_normal(&run[i], previous, leads_to(previous, &run[i]));
            Vec2 end = corner_normal(&run[i], next, leads_to(&run[i], next));
            rounded[first + i].outward = start;
            rounded[first + i].outward_change = (Vec2){end.x - start.x, end.y - start.y};
        }
    }
    return rounded;
}

const Field *field_for_shading(Arena *arena, const Field *field)
{
    Field *shading = NULL;
    for (int i = 0; i < field->primitives.count; i++) {
        const Primitive *primitive = &field->primitives.items[i];
        if (!primitive->outline.is_curve) continue;
        if (!shading) {
            shading = ARENA_COPY(arena, field, 1);
            shading->primitives.items = ARENA_COPY(arena, field->primitives.items, field->primitives.count);
        }
        Primitive *copy = &shading->primitives.items[i];
        bool repeats = i > 0 && primitive[-1].outline.edges == primitive->outline.edges;
        copy->outline.edges = repeats ? copy[-1].outline.edges : rounded_edges(arena, primitive->outline);
    }
    return shading ? shading : field;
}

static Vec3 random_direction(NumpyRandom *random, double frequency)
{
    Vec3 direction;
    for (int axis = 0; axis < 3; axis++)
        direction.axis[axis] = (float)(frequency * numpy_random_normal(random));
    return direction;
}

FieldNoise field_noise(float amount, float scale, uint32_t seed)
{
    static const double WEIGHTS[NOISE_OCTAVES] = {1, 1 / 1.8, 1 / (1.8 * 1.8)};
    NumpyRandom random = numpy_random_seeded(seed);
    FieldNoise noise = {.amount = fabsf(amount)};
    for (int o = 0; o < NOISE_OCTAVES; o++) {
        double frequency = (1 << o) / (double)scale;
        noise.octaves[o].a = random_direction(&random, frequency);
        noise.octaves[o].b = random_direction(&random, frequency);
        noise.octaves[o].alpha = (float)(2 * PI * numpy_random_uniform(&random));
        noise.octaves[o].beta = (float)(2 * PI * numpy_random_uniform(&random));
        noise.octaves[o].weight = (float)(amount * WEIGHTS[o] / (WEIGHTS[0] + WEIGHTS[1] + WEIGHTS[2]));

        // |cos x sin y| + |sin x cos y| never exceeds 1.
        float fastest = max_float(vec3_length(noise.octaves[o].a), vec3_length(noise.octaves[o].b));
        noise.steepness += fabsf(noise.octaves[o].weight) * fastest;
    }
    return noise;
}

// Runs a field's program over a batch of points, one primitive at a time.
#include "field/clusters.simd.h"
#include "field/folds.simd.h"
#include "field/kernels.h"

enum { MOST_NEAR_EDGES = 512 };

// For each point, a distance past which a term changes nothing.
typedef struct Ceilings {
    const float *values; // NULL for none
    float margin;
    Clusters *clusters;
} Ceilings;

typedef struct Samples {
    BatchVectors gradients;
    alignas(64) float distances[BATCH_CAPACITY];
} Samples;

SIMD_INLINE Floats3 load3(const BatchVectors *vectors, int i)
{
    return (Floats3){load(vectors->axis[0] + i), load(vectors->axis[1] + i), load(vectors->axis[2] + i)};
}

SIMD_INLINE void store3(BatchVectors *vectors, int i, Floats3 v)
{
    store(vectors->axis[0] + i, v.x);
    store(vectors->axis[1] + i, v.y);
    store(vectors->axis[2] + i, v.z);
}

SIMD_INLINE Sample load_sample(const float *distances, const BatchVectors *gradients, int i, bool with_gradient)
{
    return (Sample){load(distances + i), with_gradient ? load3(gradients, i) : (Floats3){splat(0), splat(0), splat(0)}};
}

SIMD_INLINE void store_sample(float *distances, BatchVectors *gradients, int i, Sample sample, bool with_gradient)
{
    store(distances + i, sample.d);
    if (with_gradient) store3(gradients, i, sample.gradient);
}

// The lanes past the last point repeat it, so that they hold nothing strange.
static void pad_points(Batch *batch)
{
    for (int axis = 0; axis < 3; axis++) {
        float *values = batch->points.axis[axis];
        for (int i = batch->count; i % LANES; i++)
            values[i] = values[batch->count - 1];
    }
}

static Box outline_plane_box(const Primitive *primitive, const BatchVectors *points, int count)
{
    Floats least_u = splat(FAR_AWAY), least_v = least_u, most_u = -least_u, most_v = most_u;
    for (int i = 0; i < count; i += LANES) {
        Floats3 q = local_point(primitive, load3(points, i)).q;
        bool spun = primitive->kind == PRIMITIVE_LATHE;
        Floats u = spun ? radial_sample(primitive, q).d : q.x, v = spun ? q.y : q.z;
        least_u = vmin(least_u, u);
        least_v = vmin(least_v, v);
        most_u = vmax(most_u, u);
        most_v = vmax(most_v, v);
    }
    Box box = box_empty();
    for (int lane = 0; lane < LANES; lane++)
        box = box_union(box, (Box){vec3(least_u[lane], least_v[lane], 0), vec3(most_u[lane], most_v[lane], 0)});
    return box;
}

static float edge_distance(const OutlineEdge *edge, Vec3 p)
{
    Vec3 along = vec3(edge->to.x - edge->from.x, edge->to.y - edge->from.y, 0);
    Vec3 offset = vec3(p.x - edge->from.x, p.y - edge->from.y, 0);
    float t = clamp_float(vec3_dot(offset, along) * edge->inverse_length2, 0, 1);
    return vec3_length(vec3_add_scaled(offset, along, -t));
}

// Keeps the edges that can be nearest to one of the points, or cross its ray towards +u.
static void keep_near_edges(Primitive *primitive, const BatchVectors *points, int count, OutlineEdge *near)
{
    Outline *outline = &primitive->outline;
    Box box = box_grow(outline_plane_box(primitive, points, count), outline->tiny);
    Vec3 centre = box_centre(box);
    float nearest = FAR_AWAY;
    for (int i = 0; i < outline->count; i++)
        nearest = min_float(nearest, edge_distance(&outline->edges[i], centre));

    float reach = 1.001f * (nearest + vec3_length(box_size(box)));
    int kept = 0;
    for (const OutlineEdge *edge = outline->edges; edge < outline->edges + outline->count; edge++) {
        bool on_ray = max_float(edge->from.y, edge->to.y) >= box.min.y &&
                      min_float(edge->from.y, edge->to.y) <= box.max.y &&
                      max_float(edge->from.x, edge->to.x) >= box.min.x;
        if (!on_ray && edge_distance(edge, centre) > reach) continue;
        if (kept == MOST_NEAR_EDGES) return;
        near[kept++] = *edge;
    }
    outline->edges = near;
    outline->count = kept;
}

SIMD_INLINE void unite_kind(const Primitive *restrict primitive, PrimitiveKind kind, const BatchVectors *points,
                            int count, bool first, Samples *restrict out, bool with_gradient)
{
    for (int i = 0; i < count; i += LANES) {
        Sample sample = primitive_sample(primitive, kind, load3(points, i));
        if (!first) sample = sample_min(sample, load_sample(out->distances, &out->gradients, i, with_gradient));
        store_sample(out->distances, &out->gradients, i, sample, with_gradient);
    }
}

SIMD_INLINE void unite_any_kind(const Primitive *primitive, const BatchVectors *points, int count, bool first,
                                Samples *out, bool with_gradient)
{
    Primitive culled;
    OutlineEdge near[MOST_NEAR_EDGES];
    if (primitive->outline.count > 8 && count > 4 * MOST_LANES) {
        culled = *primitive;
        keep_near_edges(&culled, points, count, near);
        primitive = &culled;
    }
#define UNITE(kind) \
    case kind: unite_kind(primitive, kind, points, count, first, out, with_gradient); break
    switch (primitive->kind) {
        UNITE(PRIMITIVE_SPHERE);
        UNITE(PRIMITIVE_ELLIPSOID);
        UNITE(PRIMITIVE_BOX);
        UNITE(PRIMITIVE_WEDGE);
        UNITE(PRIMITIVE_CYLINDER);
        UNITE(PRIMITIVE_TORUS);
        UNITE(PRIMITIVE_SEGMENTS);
        UNITE(PRIMITIVE_BLADE);
        UNITE(PRIMITIVE_LATHE);
        UNITE(PRIMITIVE_EXTRUDE);
        UNITE(PRIMITIVE_GRID);
    }
#undef UNITE
}

static void unite_unfolded(const Primitive *primitive, const BatchVectors *points, int count, bool first, Samples *out,
                           bool with_gradient)
{
    if (with_gradient)
        unite_any_kind(primitive, points, count, first, out, true);
    else
        unite_any_kind(primitive, points, count, first, out, false);
}

static void unite_folded(const Primitive *primitive, const BatchVectors *points, int count, bool first, Samples *out,
                         bool with_gradient)
{
    Samples own;
    unite_unfolded(primitive, points, count, true, &own, with_gradient);
    for (int i = 0; i < count; i += LANES) {
        Sample sample = load_sample(own.distances, &own.gradients, i, with_gradient);
        Sample folds = folds_sample(primitive, load3(points, i), with_gradient);
        sample = (Sample){sample.d + folds.d, add3(sample.gradient, folds.gradient)};
        if (!first) sample = sample_min(sample, load_sample(out->distances, &out->gradients, i, with_gradient));
        store_sample(out->distances, &out->gradients, i, sample, with_gradient);
    }
}

SIMD_INLINE void unite_near_blade(const Term *term, const Primitive *restrict primitive, const BatchVectors *points,
                                  const Clusters *clusters, Samples *restrict out, bool with_gradient)
{
    for (int first = 0; first < clusters->count; first += LANES) {
        for (unsigned near = clusters_near_blade(clusters, first, term, primitive); near; near &= near - 1) {
            int i = (first + __builtin_ctz(near)) * LANES;
            BladePoint point =
                blade_point(primitive->segments, primitive->blades, local_point(primitive, load3(points, i)).q);
            Floats floor = blade_floor(point, blade_radii(primitive->blades, point.unclamped));
            if (!lane_bits(floor - 2e-6f <= load(out->distances + i))) continue;
            Sample sample = sample_min(primitive_sample(primitive, PRIMITIVE_BLADE, load3(points, i)),
                                       load_sample(out->distances, &out->gradients, i, with_gradient));
            store_sample(out->distances, &out->gradients, i, sample, with_gradient);
        }
    }
}

// The union of a lock's blades, starting from the ceilings.
SIMD_INLINE void unite_capped_blades(const Field *field, PrimitiveList list, int first, int end, const Batch *batch,
                                     const BatchVectors *points, Ceilings ceilings, Samples *out, bool with_gradient)
{
    Clusters *clusters = ceilings.clusters;
    if (!clusters->count) clusters_find(clusters, batch);
    for (int c = 0; c < clusters->count; c++) {
        Floats cap = load(ceilings.values + c * LANES) + (ceilings.margin + 1e-4f);
        store_sample(out->distances, &out->gradients, c * LANES, (Sample){.d = cap}, with_gradient);
        clusters->ceilings[c] = lanes_most(cap);
    }
    const Term *term = term_of_entry(field, list, first);
    for (int entry = first; entry < end; entry++)
        unite_near_blade(term, &field->primitives.items[list.items[entry]], points, clusters, out, with_gradient);
}

// One term without its operands, from the entries [first, end) of the list. Where it would be above its ceiling, it can
// come out as any such value.
SIMD_INLINE void sample_solid(const Field *field, PrimitiveList list, int first, int end, const Batch *batch,
                              Ceilings ceilings, Samples *out, bool with_noise, bool with_gradient)
{
    const Term *term = term_of_entry(field, list, first);
    const BatchVectors *points = &batch->points;
    BatchVectors folded;
    if (term_folds(term)) {
        for (int i = 0; i < batch->count; i += LANES)
            store3(&folded, i, fold_point(term, load3(points, i)));
        points = &folded;
    }
    bool is_capped = ceilings.values && is_plain_blade(&field->primitives.items[list.items[first]]) &&
                     term->join == JOIN_ADD && term->wall.half == 0 && !term->noise;
    if (is_capped) unite_capped_blades(field, list, first, end, batch, points, ceilings, out, with_gradient);
    for (int entry = first; !is_capped && entry < end; entry++) {
        const Primitive *primitive = &field->primitives.items[list.items[entry]];
        (primitive->folds && with_noise ? unite_folded : unite_unfolded)(primitive, points, batch->count,
                                                                         entry == first, out, with_gradient);
    }

    const FieldNoise *noise = with_noise ? term->noise : NULL;
    if (term->wall.half == 0 && term->grow == 0 && !noise && !(with_gradient && term_folds(term))) return;
    for (int i = 0; i < batch->count; i += LANES) {
        Sample sample = load_sample(out->distances, &out->gradients, i, with_gradient);
        if (term->wall.half > 0) sample = wall_sample(term->wall, sample);
        sample.d -= term->grow;
        if (noise) {
            Sample swell = noise_sample(noise, load3(points, i));
            sample = (Sample){sample.d + swell.d, add3(sample.gradient, swell.gradient)};
        }
        sample.gradient = flip3_by_sign(sample.gradient, mul3(load3(points, i), load3(&batch->points, i)));
        store_sample(out->distances, &out->gradients, i, sample, with_gradient);
    }
}

static void keep_layer(const Field *field, PrimitiveList list, int first, int end, const Batch *batch, Layer layer,
                       Samples *samples, bool with_gradient);

// One term, from the entries [first, end) of the list, which include its operands'.
SIMD_INLINE void sample_term(const Field *field, PrimitiveList list, int first, int end, const Batch *batch,
                             Ceilings ceilings, Samples *out, bool with_noise, bool with_gradient)
{
    int own_end = term_run_end(field, list, first);
    sample_solid(field, list, first, own_end, batch, ceilings, out, with_noise, with_gradient);
    Layer layer = term_of_entry(field, list, first)->layer;
    if (layer.outer > 0) keep_layer(field, list, own_end, end, batch, layer, out, with_gradient);
}

// The plain minimum of the operands in [first, end).
static void sample_operands(const Field *field, PrimitiveList list, int first, int end, const Batch *batch,
                            Samples *out, bool with_gradient)
{
    for (int i = 0; i < batch->count; i += LANES)
        store_sample(out->distances, &out->gradients, i, (Sample){.d = splat(FAR_AWAY)}, with_gradient);
    Samples operand;
    for (int past; first < end; first = past) {
        past = term_group_end(field, list, first);
        sample_term(field, list, first, past, batch, (Ceilings){0}, &operand, true, with_gradient);
        for (int i = 0; i < batch->count; i += LANES) {
            Sample least = sample_min(load_sample(operand.distances, &operand.gradients, i, with_gradient),
                                      load_sample(out->distances, &out->gradients, i, with_gradient));
            store_sample(out->distances, &out->gradients, i, least, with_gradient);
        }
    }
}

static void keep_layer(const Field *field, PrimitiveList list, int first, int end, const Batch *batch, Layer layer,
                       Samples *samples, bool with_gradient)
{
    Samples operands;
    sample_operands(field, list, first, end, batch, &operands, with_gradient);
    for (int i = 0; i < batch->count; i += LANES) {
        Sample wall = layer_sample(layer, load_sample(operands.distances, &operands.gradients, i, with_gradient));
        Sample own = load_sample(samples->distances, &samples->gradients, i, with_gradient);
        store_sample(samples->distances, &samples->gradients, i, sample_max(own, wall), with_gradient);
    }
}

SIMD_INLINE void join_term(Join join, float blend, const Samples *samples, Batch *batch, bool with_gradient)
{
    for (int i = 0, count = batch->count; i < count; i += LANES) {
        Sample before = load_sample(batch->distances, &batch->gradients, i, with_gradient);
        Sample joining = load_sample(samples->distances, &samples->gradients, i, with_gradient);
        store_sample(batch->distances, &batch->gradients, i, join_samples(join, blend, before, joining), with_gradient);
    }
}

// The blend is with the operands in [first, end), where cuts have left them, and never takes anything away.
static void join_to_operands(const Field *field, PrimitiveList list, int first, int end, float blend,
                             const Samples *samples, Batch *batch, bool with_gradient)
{
    Samples operands;
    if (first < end) sample_operands(field, list, first, end, batch, &operands, with_gradient);
    for (int i = 0; i < batch->count; i += LANES) {
        Sample before = load_sample(batch->distances, &batch->gradients, i, with_gradient);
        Sample blended = load_sample(samples->distances, &samples->gradients, i, with_gradient);
        if (first < end) {
            Sample target = sample_max(load_sample(operands.distances, &operands.gradients, i, with_gradient), before);
            blended = smooth_min(target, blended, blend);
        }
        store_sample(batch->distances, &batch->gradients, i, sample_min(blended, before), with_gradient);
    }
}

SIMD_INLINE void sample_field(const Field *field, PrimitiveList list, Batch *batch, bool with_gradient)
{
    pad_points(batch);
    int count = batch->count;
    for (int i = 0; i < count; i += LANES)
        store_sample(batch->distances, &batch->gradients, i, (Sample){.d = splat(FAR_AWAY)}, with_gradient);

    Samples samples;
    Clusters clusters;
    clusters.count = 0;
    for (int first = 0, end; first < list.count; first = end) {
        end = term_group_end(field, list, first);
        const Term *term = term_of_entry(field, list, first);
        int own_end = term->blends_to_operands ? term_run_end(field, list, first) : first;
        Ceilings ceilings = {batch->distances, own_end == end ? 0 : term->blend, &clusters};
        sample_term(field, list, first, end, batch, ceilings, &samples, true, with_gradient);
        if (term->blends_to_operands)
            join_to_operands(field, list, own_end, end, term->blend, &samples, batch, with_gradient);
        else if (term->join == JOIN_ADD && term->blend != 0)
            join_term(JOIN_ADD, term->blend, &samples, batch, with_gradient); // the usual case, without its branches
        else
            join_term(term->join, term->blend, &samples, batch, with_gradient);
    }
}

static void sample_distances(const Field *field, PrimitiveList list, Batch *batch)
{
    sample_field(field, list, batch, false);
}

static void sample_gradients(const Field *field, PrimitiveList list, Batch *batch)
{
    sample_field(field, list, batch, true);
}

// Goes backwards, so that each adding term meets the cuts that follow it.
static void sample_owners(const Field *field, PrimitiveList list, Batch *batch)
{
    pad_points(batch);
    alignas(64) float clips[BATCH_CAPACITY], least[BATCH_CAPACITY];
    alignas(64) int32_t looks[BATCH_CAPACITY];
    for (int i = 0; i < batch->count; i += LANES) {
        store(clips + i, splat(-FAR_AWAY));
        store(least + i, splat(FAR_AWAY));
        store_ints(looks + i, splat_int(-1));
        store_ints(batch->owners + i, splat_int(0));
    }
    Samples samples;
    Clusters clusters;
    clusters.count = 0;
    for (int end = list.count, first; end > 0; end = first) {
        for (first = end - 1; !starts_term(field, list, first);)
            first--;
        const Term *term = term_of_entry(field, list, first);
        sample_term(field, list, first, end, batch, (Ceilings){least, 0, &clusters}, &samples,
                    term->join != JOIN_ADD || term->owns_by_noise, false);
        Ints look = splat_int(term->look), index = splat_int((int)(term - field->terms.items));
        for (int i = 0; i < batch->count; i += LANES) {
            Floats d = load(samples.distances + i);
            Floats clipped = vmax(term->join == JOIN_CUT ? -d : d, load(clips + i));
            if (term->join != JOIN_ADD) {
                store(clips + i, clipped);
                continue;
            }
            Floats best = load(least + i);
            Ints wins = (clipped < best) | ((clipped == best) & (look > load_ints(looks + i)));
            store(least + i, vmin(clipped, best));
            store_ints(looks + i, choose_ints(wins, look, load_ints(looks + i)));
            store_ints(batch->owners + i, choose_ints(wins, index, load_ints(batch->owners + i)));
        }
    }
}

const SampleKernels SIMD_NAME(SAMPLE_KERNELS) = {sample_distances, sample_gradients, sample_owners};

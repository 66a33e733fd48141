// Interval bounds on a field over eight balls at once, and from them the primitives that each ball can do without.
// Nothing is dropped on a guess: inside the ball, the shorter program gives the same bits as the whole.
#include "field/kernels.h"
#include "field/shapes.simd.h"

typedef struct Range {
    Floats low, high;
} Range;

typedef struct EntryBounds {
    Floats own_low; // this primitive's
    Ints needed;    // by its term
    // The rest describe the whole term, and are kept at its first entry.
    Range value, for_owner;
    Floats operands_low;
    Ints changes_field, may_clip;
} EntryBounds;

_Static_assert(sizeof(EntryBounds) <= PRUNE_SCRATCH, "the caller's scratch holds one per entry");

// d = (a - 1) * a / b, where a / b lies between the least and the greatest radius. The radii may vary within the ball.
SIMD_INLINE Range ellipsoid_range(Floats3 smallest, Floats3 largest, Floats3 q, Floats radius)
{
    Floats least = least3(smallest), most = most3(largest), slack = radius / least;
    Floats3 under = reciprocal3(largest), over = reciprocal3(smallest), ball = {radius, radius, radius};
    Floats3 near = mul3(positive3(sub3(abs3(q), ball)), under), far = mul3(add3(abs3(q), ball), over);
    Floats3 centre_low = mul3(q, under), centre_high = mul3(q, over);
    Range scaled = {vmax(vsqrt(dot3(near, near)), vsqrt(dot3(centre_low, centre_low)) - slack),
                    vmin(vsqrt(dot3(far, far)), vsqrt(dot3(centre_high, centre_high)) + slack)};
    near = mul3(near, under);
    far = mul3(far, over);
    Range ratio = {vmin(vmax(scaled.low / safe_root(dot3(far, far)), least), most),
                   vmin(vmax(scaled.high / safe_root(dot3(near, near)), least), most)};
    return (Range){
        (scaled.low - 1) * choose(scaled.low > 1, ratio.low, ratio.high),
        vmin((scaled.high - 1) * choose(scaled.high > 1, ratio.high, ratio.low), vsqrt(dot3(q, q)) + radius - least)};
}

SIMD_INLINE Range wall_range(Wall wall, Range solid)
{
    Floats low = solid.low + wall.depth, high = solid.high + wall.depth;
    return (Range){vmax(vmax(low, -high), splat(0)) - wall.half, vmax(-low, high) - wall.half};
}

SIMD_INLINE Range range_around(Floats centre, Floats slack)
{
    return (Range){centre - slack, centre + slack};
}

SIMD_INLINE Range range_max(Range a, Range b)
{
    return (Range){vmax(a.low, b.low), vmax(a.high, b.high)};
}

static Range blades_range(const Primitive *primitive, Floats3 q, Floats radius)
{
    Range least = {splat(FAR_AWAY), splat(FAR_AWAY)};
    for (int i = 0; i < primitive->segment_count; i++) {
        const Segment *segment = &primitive->segments[i];
        BladePoint point = blade_point(segment, &primitive->blades[i], q);
        Floats travel = radius * sqrtf(segment->inverse_length2);
        Floats3 a = blade_radii(&primitive->blades[i], point.unclamped - travel),
                b = blade_radii(&primitive->blades[i], point.unclamped + travel);
        Floats3 smallest = {vmin(a.x, b.x), vmin(a.y, b.y), vmin(a.z, b.z)},
                largest = {vmax(a.x, b.x), vmax(a.y, b.y), a.z};
        largest.z = vmin(largest.x, largest.y);
        Range floor = {blade_floor(point, largest) - radius - 2e-6f, blade_floor(point, smallest) + radius};
        Range own = range_max(ellipsoid_range(smallest, largest, point.offset, radius), floor);
        least = (Range){vmin(least.low, own.low), vmin(least.high, own.high)};
    }
    return least;
}

static Range shape_range(const Primitive *primitive, Floats3 q, Floats radius)
{
    Floats3 radii = splat3(primitive->size.axis);
    if (primitive->kind == PRIMITIVE_ELLIPSOID) return ellipsoid_range(radii, radii, q, radius);
    if (primitive->kind == PRIMITIVE_BLADE) return blades_range(primitive, q, radius);
    return range_around(shape_sample(primitive, primitive->kind, q).d, radius * primitive->steepness);
}

// Far from its axis a twist smears a ball out, but only along its own ring, and a few larger balls cover that.
static Range twisted_range(const Primitive *primitive, Floats3 q, Floats ball, Floats smeared)
{
    enum { RING_BALLS = 8 };
    const float half_gap = 0.4f, turn = 0.70710678f; // over pi / 8, and the sine and cosine of an eighth of a turn
    Range range = shape_range(primitive, q, smeared), ring = {splat(FAR_AWAY), splat(-FAR_AWAY)};
    Floats covering = ball + half_gap * vsqrt(q.x * q.x + q.z * q.z);
    Ints is_smaller = covering < smeared;
    if (!lane_bits(is_smaller)) return range;
    for (int i = 0; i < RING_BALLS; i++) {
        Range own = shape_range(primitive, q, covering);
        ring = (Range){vmin(ring.low, own.low), vmax(ring.high, own.high)};
        q = (Floats3){turn * (q.x - q.z), q.y, turn * (q.x + q.z)};
    }
    return (Range){choose(is_smaller, vmax(range.low, ring.low), range.low),
                   choose(is_smaller, vmin(range.high, ring.high), range.high)};
}

static Range primitive_range(const Primitive *primitive, Floats3 p, float ball)
{
    float scale = primitive->least_scale > 0 ? primitive->least_scale : 1;
    Floats3 q = local_point(primitive, p).q;
    Floats radius = splat(ball / scale);
    if (primitive->twist != 0) radius *= 1 + fabsf(primitive->twist) * vsqrt(q.x * q.x + q.z * q.z);
    Range range = primitive->twist != 0 ? twisted_range(primitive, q, splat(ball / scale), radius)
                                        : shape_range(primitive, q, radius);
    if (primitive->open_wall.half > 0) range = wall_range(primitive->open_wall, range);
    if (primitive->is_open) range = range_max(range, range_around(opening_sample(primitive, q).d, radius));
    return (Range){range.low * scale, range.high * scale + (primitive->folds ? primitive->folds->depth : 0)};
}

static void bound_term(const Field *field, PrimitiveList list, int first, int end, Floats3 p, float radius,
                       EntryBounds *bounds);

// The range of the plain minimum of the operands in [first, end). Those that are never least are not needed.
static Range bound_operands(const Field *field, PrimitiveList list, int first, int end, Floats3 p, float radius,
                            EntryBounds *bounds)
{
    Range least = {splat(FAR_AWAY), splat(FAR_AWAY)};
    for (int operand = first, past; operand < end; operand = past) {
        past = term_group_end(field, list, operand);
        bound_term(field, list, operand, past, p, radius, bounds);
        least = (Range){vmin(least.low, bounds[operand].value.low), vmin(least.high, bounds[operand].value.high)};
    }
    for (int operand = first, past; operand < end; operand = past) {
        past = term_group_end(field, list, operand);
        for (int entry = operand; entry < past; entry++)
            bounds[entry].needed &= bounds[operand].value.low <= least.high;
    }
    return least;
}

SIMD_INLINE Range layer_range(Layer layer, Range operands)
{
    return range_max((Range){operands.low - layer.outer, operands.high - layer.outer},
                     (Range){layer.inner - operands.high, layer.inner - operands.low});
}

static void bound_term(const Field *field, PrimitiveList list, int first, int end, Floats3 p, float radius,
                       EntryBounds *bounds)
{
    const Term *term = term_of_entry(field, list, first);
    int own_end = term_run_end(field, list, first);
    Range operands = bound_operands(field, list, own_end, end, p, radius, bounds);
    p = fold_point(term, p);
    Range range = {splat(FAR_AWAY), splat(FAR_AWAY)};
    for (int entry = first; entry < own_end; entry++) {
        Range own = primitive_range(&field->primitives.items[list.items[entry]], p, radius);
        bounds[entry].own_low = own.low;
        range = (Range){vmin(range.low, own.low), vmin(range.high, own.high)};
    }
    for (int entry = first; entry < own_end; entry++)
        bounds[entry].needed = bounds[entry].own_low <= range.high;

    if (term->wall.half > 0) range = wall_range(term->wall, range);
    range = (Range){range.low - term->grow, range.high - term->grow};
    Range quiet = range;
    if (term->noise) {
        Range swell = range_around(noise_sample(term->noise, p).d, splat(term->noise->steepness * radius));
        range.low += vmax(swell.low, splat(-term->noise->amount));
        range.high += vmin(swell.high, splat(term->noise->amount));
    }
    if (term->layer.outer > 0) {
        range = range_max(range, layer_range(term->layer, operands));
        quiet = range_max(quiet, layer_range(term->layer, operands));
    }
    // From here on a cut is an intersection with its outside.
    if (term->join == JOIN_CUT) range = (Range){-range.high, -range.low};
    bounds[first].value = range;
    bounds[first].operands_low = operands.low;
    bounds[first].for_owner = term->join == JOIN_ADD && !term->owns_by_noise ? quiet : range;
}

SIMD_INLINE Floats join_bound(const Term *term, Floats field, Floats value)
{
    Join join = term->join == JOIN_ADD ? JOIN_ADD : JOIN_INTERSECT;
    return join_samples(join, term->blend, (Sample){.d = field}, (Sample){.d = value}).d;
}

// How far above `level` an adding term can be and still pull a running value down to it.
SIMD_INLINE Floats blend_reach(const Term *term, const EntryBounds *own, Floats level)
{
    return term->blends_to_operands ? blend_left(term->blend, own->operands_low - level) : splat(term->blend);
}

// Finds which terms can change what came before them, and gives the field's range.
static Range bound_forwards(const Field *field, PrimitiveList list, Floats3 centres, float radius, EntryBounds *bounds)
{
    Range running = {splat(FAR_AWAY), splat(FAR_AWAY)};
    Floats deepest = splat(FAR_AWAY);
    for (int first = 0, end; first < list.count; first = end) {
        end = term_group_end(field, list, first);
        bound_term(field, list, first, end, centres, radius, bounds);
        const Term *term = term_of_entry(field, list, first);
        EntryBounds *own = &bounds[first];
        if (term->join == JOIN_ADD) {
            own->changes_field = own->value.low <= running.high + blend_reach(term, own, running.high);
            deepest = vmin(deepest, own->for_owner.low);
            if (term->blends_to_operands && term->layer.outer == 0) {
                Ints is_crisp = blend_reach(term, own, vmin(running.high, own->value.high)) == 0;
                for (int entry = term_run_end(field, list, first); entry < end; entry++)
                    bounds[entry].needed &= ~is_crisp;
            }
        } else {
            own->changes_field = own->value.high + term->blend >= running.low;
            own->may_clip = own->for_owner.high >= deepest;
        }
        Floats high = term->blends_to_operands ? vmin(running.high, own->value.high)
                                               : join_bound(term, running.high, own->value.high);
        running = (Range){join_bound(term, running.low, own->value.low), high};
    }
    return running;
}

// No owner's clipped distance is above this.
static Floats owner_ceiling(const Field *field, PrimitiveList list, const EntryBounds *bounds)
{
    Floats ceiling = splat(FAR_AWAY), clip = splat(-FAR_AWAY);
    for (int entry = list.count - 1; entry >= 0; entry--) {
        if (!starts_term(field, list, entry)) continue;
        Floats clipped = vmax(clip, bounds[entry].for_owner.high);
        if (term_of_entry(field, list, entry)->join == JOIN_ADD)
            ceiling = vmin(ceiling, clipped);
        else
            clip = clipped;
    }
    return ceiling;
}

// Finds which terms are hidden by those after them. At each step, every running value above `ceiling` leads to the
// same result. Leaves the verdict in changes_field.
static void bound_backwards(const Field *field, PrimitiveList list, Floats ceiling, EntryBounds *bounds)
{
    Floats best_owner = owner_ceiling(field, list, bounds);
    for (int entry = list.count - 1; entry >= 0; entry--) {
        if (!starts_term(field, list, entry)) continue;
        const Term *term = term_of_entry(field, list, entry);
        EntryBounds *own = &bounds[entry];
        if (term->join != JOIN_ADD) {
            own->changes_field |= own->may_clip;
            continue;
        }
        own->changes_field &= own->value.low <= ceiling + term->blend;
        Floats level = vmin(ceiling, own->value.high), reach = blend_left(term->blend, own->value.low - level);
        if (term->blends_to_operands) {
            Ints is_crisp = blend_reach(term, own, level) == 0;
            own->changes_field &= ~is_crisp | (own->value.low <= ceiling);
            reach = choose(is_crisp, splat(0), reach);
        }
        ceiling = choose(own->changes_field, level + reach, ceiling);
        own->changes_field |= own->for_owner.low <= best_owner;
    }
}

static Floats record_needs(const Field *field, PrimitiveList list, const EntryBounds *bounds, int shift,
                           uint8_t *needed)
{
    Floats cells = splat(field->cell);
    for (int first = 0, end; first < list.count; first = end) {
        end = term_group_end(field, list, first);
        const Term *term = term_of_entry(field, list, first);
        float reach = term->blend / 4, swell = term->wall.half + (term->noise ? term->noise->amount : 0);
        Ints on_surface = (bounds[first].value.low <= reach) & (bounds[first].value.high >= -reach);
        for (int entry = first; entry < end; entry++) {
            Ints kept = bounds[first].changes_field & bounds[entry].needed;
            needed[entry] |= (uint8_t)(lane_bits(kept) << shift);
            float cell = field->primitives.items[list.items[entry]].cell;
            if (cell == 0) continue;
            cells =
                choose(kept & on_surface & (bounds[entry].own_low <= reach + swell), vmin(cells, splat(cell)), cells);
        }
    }
    return cells;
}

void SIMD_NAME(prune_children)(const Field *field, PrimitiveList list, const Vec3 centres[8], float radius,
                               void *scratch, Pruning *pruning)
{
    memset(pruning->needed, 0, (size_t)list.count);
    pruning->may_be_inside = pruning->may_be_outside = 0;
    for (int shift = 0; shift < 8; shift += LANES) {
        Floats3 p;
        for (int lane = 0; lane < LANES; lane++) {
            Vec3 centre = centres[(shift + lane) % 8];
            p.x[lane] = centre.x;
            p.y[lane] = centre.y;
            p.z[lane] = centre.z;
        }
        Range range = bound_forwards(field, list, p, radius, scratch);
        bound_backwards(field, list, range.high + 0.01f * radius, scratch);
        Floats cells = record_needs(field, list, scratch, shift, pruning->needed);
        pruning->may_be_inside |= (lane_bits(range.low <= 0) << shift) & 0xFF;
        pruning->may_be_outside |= (lane_bits(range.high >= 0) << shift) & 0xFF;
        for (int lane = 0; lane < min_int(LANES, 8); lane++)
            pruning->cells[shift + lane] = cells[lane];
    }
}

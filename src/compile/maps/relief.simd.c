// The shape of a patch, and of the coat that they make together.
#include "compile/maps/relief.h"

static const float SHADOW_REACH = 0.22f; // of a patch's length

// Points in a patch's own terms.
typedef struct OnPatch {
    Floats progress; // 0 at the root and 1 at the tip
    Floats side;     // 0 on the middle line and 1 at either edge
    Floats inside;   // metres within its outline
} OnPatch;

typedef struct Hits {
    Ints patch; // or -1
    Floats height, progress, light;
    Floats3 slope;
} Hits;

// How far towards the tip the patch reaches at one distance from its middle line.
SIMD_INLINE Floats free_edge(const ReliefLayer *layer, Floats side)
{
    switch (layer->kind) {
    case RELIEF_SCALES: return 0.5f + 0.5f * vsqrt(vmax(1 - side * side, splat(0)));
    case RELIEF_FEATHERS: return 1 - side * (0.15f + 0.4f * side * side);
    case RELIEF_SHINGLES: return splat(1);
    case RELIEF_FUR: break;
    }
    Floats tooth = (side + 1) * (float)layer->tips / 2;
    return 1 - 0.25f * side * side - 0.7f * vabs(tooth - whole_part(tooth) - 0.5f);
}

SIMD_INLINE OnPatch locate(const ReliefLayer *layer, const Patch *patch, Floats3 points)
{
    Floats3 offset = sub3(points, splat3(patch->centre.axis));
    OnPatch on = {0.5f + dot3(offset, splat3(patch->along.axis)) * (1 / patch->length),
                  .side = vabs(dot3(offset, splat3(patch->across.axis))) * (2 / patch->width)};
    Floats before_tip = (free_edge(layer, vmin(on.side, splat(1))) - on.progress) * patch->length;
    // The root narrows, so that a patch with nothing over it does not begin with a straight line.
    Floats reach = layer->kind == RELIEF_SHINGLES ? splat(1) : vmin(splat(1), 0.35f + 2.2f * on.progress);
    on.inside = vmin(vmin(before_tip, (reach - on.side) * patch->width / 2), on.progress * patch->length);
    return on;
}

SIMD_INLINE Floats height_on(const ReliefLayer *layer, const Patch *patch, OnPatch on, float bevel)
{
    Floats arch = layer->kind == RELIEF_SHINGLES ? splat(1) : 1 - 0.3f * on.side * on.side;
    if (layer->kind == RELIEF_FEATHERS) arch += 0.1f * vmax(1 - 7 * on.side, splat(0));
    return patch->lift * on.progress * arch * (0.7f + 0.3f * vsmoothstep(on.inside * (1 / bevel)));
}

SIMD_INLINE Hits find_topmost(const Relief *relief, IntList patches, Floats3 points, float bevel)
{
    Hits hits = {.patch = splat_int(-1)};
    Floats shadow = splat(0), shadow_height = splat(0);
    for (int i = 0; i < patches.count; i++) {
        const Patch *patch = &relief->patches.items[patches.items[i]];
        Floats3 offset = sub3(points, splat3(patch->centre.axis));
        Ints is_near = dot3(offset, offset) <= patch_reach(patch) * patch_reach(patch);
        if (!lane_bits(is_near)) continue;
        const ReliefLayer *layer = &relief->model->relief.items[patch->layer];
        OnPatch on = locate(layer, patch, points);
        Floats height = height_on(layer, patch, on, bevel);
        Ints is_higher = is_near & (on.inside > 0) & (height > hits.height);
        hits.patch = choose_ints(is_higher, splat_int(patches.items[i]), hits.patch);
        hits.height = choose(is_higher, height, hits.height);
        hits.progress = choose(is_higher, on.progress, hits.progress);

        Floats nearness = vmax(1 + on.inside * (1 / (SHADOW_REACH * patch->length)), splat(0));
        Floats own = layer->under * nearness * nearness * vsmoothstep(1.4f * on.progress - 0.2f);
        Ints is_darker = is_near & (on.inside <= 0) & (own > shadow);
        shadow_height = choose(is_darker, patch->lift * vmin(on.progress, splat(1)), shadow_height);
        shadow = choose(is_darker, own, shadow);
    }
    hits.light = choose(shadow > 0, 1 - shadow * vsmoothstep(3 * (1 - hits.height / shadow_height)), splat(1));
    return hits;
}

SIMD_INLINE void find_slopes(const Relief *relief, Floats3 points, float bevel, Hits *hits)
{
    float step = bevel / 4;
    for (unsigned left = lane_bits(hits->patch >= 0); left;) {
        int number = hits->patch[__builtin_ctz(left)];
        const Patch *patch = &relief->patches.items[number];
        const ReliefLayer *layer = &relief->model->relief.items[patch->layer];
        Floats3 slope = {0}, directions[2] = {splat3(patch->along.axis), splat3(patch->across.axis)};
        for (int i = 0; i < 2; i++) {
            OnPatch there = locate(layer, patch, add3(points, scale3(directions[i], splat(step))));
            Floats rise = (height_on(layer, patch, there, bevel) - hits->height) * (1 / step);
            slope = add3(slope, scale3(directions[i], vclamp(rise, -1.2f, 1.2f)));
        }
        hits->slope = choose3(hits->patch == number, slope, hits->slope);
        left &= ~lane_bits(hits->patch == number);
    }
}

void SIMD_NAME(relief_hits)(const Relief *relief, IntList patches, const Vec3 *points, int count, float bevel,
                            ReliefHit *found)
{
    for (int first = 0; first < count; first += LANES) {
        float axes[3][LANES];
        for (int lane = 0; lane < LANES; lane++)
            for (int axis = 0; axis < 3; axis++)
                axes[axis][lane] = points[min_int(first + lane, count - 1)].axis[axis];
        Floats3 at = {load(axes[0]), load(axes[1]), load(axes[2])};
        Hits hits = find_topmost(relief, patches, at, bevel);
        find_slopes(relief, at, bevel, &hits);
        for (int lane = 0; lane < min_int(LANES, count - first); lane++)
            found[first + lane] = (ReliefHit){hits.patch[lane] < 0 ? NULL : &relief->patches.items[hits.patch[lane]],
                                              hits.height[lane], hits.progress[lane], hits.light[lane],
                                              vec3(hits.slope.x[lane], hits.slope.y[lane], hits.slope.z[lane])};
    }
}

// Each pattern numbers the regions of space so that the odd ones take the second colour.
#include "compile/paint/pattern.h"

#include "base/maths.h"
#include "compile/smooth/terms.h"

enum { MOST_DOTTED_TRIANGLES = 200000 };

typedef struct PatternPass {
    const Part *part;
    const Pattern *pattern;
    int axis;
} PatternPass;

static int whole_below(float x)
{
    return (int)clamp_float(floorf(x), -1e8f, 1e8f);
}

static int dot_region(const Pattern *pattern, Vec3 p)
{
    Vec3 cells = vec3_scale(p, 1 / pattern->size);
    unsigned identity = 0;
    for (int axis = 0; axis < 3; axis++) {
        int nearest = whole_below(cells.axis[axis] + 0.5f);
        cells.axis[axis] -= (float)nearest;
        identity = identity << 10 | ((unsigned)nearest & 0x3FF);
    }
    return vec3_length(cells) <= pattern->width / 2 ? (int)(2 * identity + 1) : 0;
}

static int region_at(const PatternPass *pass, Vec3 p)
{
    const Pattern *pattern = pass->pattern;
    float t = p.axis[pass->axis], repeats = t / pattern->size;
    switch (pattern->kind) {
    case PATTERN_STRIPES: {
        int stripe = whole_below(repeats + pattern->width / 2);
        return 2 * stripe + (repeats - (float)stripe <= pattern->width / 2 ? 1 : 2);
    }
    case PATTERN_BAND: return (t >= pattern->at - pattern->size / 2) + (t > pattern->at + pattern->size / 2);
    case PATTERN_CHECKER:
        return whole_below(repeats + (float)(0.001 / PI)) + (pass->axis == 0); // the cube at the origin is painted
    case PATTERN_DOTS: return dot_region(pattern, p);
    }
    return 0;
}

bool pattern_covers(const Pattern *pattern, Vec3 point)
{
    int sum = 0;
    for (int axis = 0; axis < 3; axis++)
        if (axis == pattern->axis || pattern->kind == PATTERN_CHECKER)
            sum ^= region_at(&(PatternPass){.pattern = pattern, .axis = axis}, point);
    return sum & 1;
}

// Replaces each point's x with how far along the part's path it lies.
static void measure_along_path(Arena *arena, const Part *part, Vec3 *local, int count)
{
    float *fractions = ARENA_RAW(arena, float, part->shape.path.count);
    shape_path_fractions(&part->shape, fractions);
    for (int i = 0; i < count; i++)
        local[i].x = shape_path_place(&part->shape, fractions, vec3_divide(local[i], part->scale)).fraction;
}

static void classify(void *context, const Vec3 *points, int count, int *regions)
{
    const PatternPass *pass = context;
    Arena scratch = {0};
    if (pass->pattern->frame == FRAME_PART) {
        Vec3 *local = ARENA_RAW(&scratch, Vec3, count);
        part_local_points(pass->part, points, count, local);
        if (pass->pattern->along_path) measure_along_path(&scratch, pass->part, local, count);
        points = local;
    }
    for (int i = 0; i < count; i++)
        regions[i] = region_at(pass, points[i]);
    arena_release(&scratch);
}

static void toggle_odd(void *context, Face *face, int region)
{
    (void)context;
    face->mark ^= region & 1;
}

void pattern_cut(Mesh *mesh, Selection selection, const Part *part, const Pattern *pattern)
{
    // An edge that passes through a dot must have an end in it.
    if (pattern->kind == PATTERN_DOTS)
        mesh_subdivide(mesh, selection, pattern->size * pattern->width / 4, MOST_DOTTED_TRIANGLES);

    // Checks are three sets of slabs, so that their corners come out exact.
    for (int axis = 0; axis < 3; axis++) {
        if (axis != pattern->axis && pattern->kind != PATTERN_CHECKER) continue;
        mesh_cut_regions(mesh, selection,
                         (Regions){classify, toggle_odd, .context = &(PatternPass){part, pattern, axis}});
    }
}

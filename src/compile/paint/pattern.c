// Each pattern numbers the regions of space so that the odd ones take the second colour.
#include "compile/paint/pattern.h"

#include "base/maths.h"
#include "base/random.h"
#include "compile/paint/tiles.h"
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

Dot pattern_dot(const Pattern *pattern, const int cell[3])
{
    float chances[4] = {0.5f, 0.5f, 0.5f, 0.5f};
    for (uint32_t i = 0; pattern_dots_differ(pattern) && i < 4; i++)
        chances[i] = random_at(4 * (uint32_t)pattern->seed + i, cell[0], cell[1], cell[2]);
    Dot dot = {.radius = pattern->size * pattern->width / 2 * (1 + pattern->vary * (2 * chances[3] - 1))};
    for (int axis = 0; axis < 3; axis++)
        dot.centre.axis[axis] =
            pattern->offset.axis[axis] + pattern->size * ((float)cell[axis] + pattern->jitter * (chances[axis] - 0.5f));
    return dot;
}

// Dots that differ may reach into the cells beside their own.
static int dot_region(const Pattern *pattern, Vec3 p)
{
    float reach = pattern->jitter / 2 + pattern->width / 2 * (1 + pattern->vary);
    int first[3], last[3], cell[3];
    for (int axis = 0; axis < 3; axis++) {
        float cells = (p.axis[axis] - pattern->offset.axis[axis]) / pattern->size;
        first[axis] = whole_below(cells - reach) + 1;
        last[axis] = whole_below(cells + reach);
    }
    for (cell[0] = first[0]; cell[0] <= last[0]; cell[0]++) {
        for (cell[1] = first[1]; cell[1] <= last[1]; cell[1]++) {
            for (cell[2] = first[2]; cell[2] <= last[2]; cell[2]++) {
                Dot dot = pattern_dot(pattern, cell);
                if (vec3_distance2(p, dot.centre) <= dot.radius * dot.radius)
                    return 2 * ((cell[0] & 0x3FF) << 20 | (cell[1] & 0x3FF) << 10 | (cell[2] & 0x3FF)) + 1;
            }
        }
    }
    return 0;
}

// From 0 at the top; it is off the picture below 0 and from the number of rows.
static int pixel_row(const Pattern *pattern, Vec3 p)
{
    return whole_below((pattern->at - p.axis[pattern->axis]) / pattern->size + (float)pattern->pixels.rows.count / 2);
}

// Counted through all the repeats. One of them has its middle at the front.
static int pixel_column(const Pattern *pattern, Vec3 p)
{
    const PatternPixels *pixels = &pattern->pixels;
    int around = pixels->columns * pixels->repeat;
    float turns = turns_around(pattern->axis, vec3_sub(p, pixels->centre)) + 1;
    return whole_below(turns * (float)around + (float)pixels->columns / 2) % around;
}

static bool pixel_covers(const Pattern *pattern, Vec3 p)
{
    const PatternPixels *pixels = &pattern->pixels;
    int row = pixel_row(pattern, p);
    return row >= 0 && row < pixels->rows.count &&
           !pixel_is_bare(pixels->rows.items[row][pixel_column(pattern, p) % pixels->columns]);
}

// Rows in the pass along the pattern's axis; otherwise columns, which stop a little beyond the picture.
static int pixel_region(const PatternPass *pass, Vec3 p)
{
    int row = pixel_row(pass->pattern, p), rows = pass->pattern->pixels.rows.count;
    if (pass->axis == pass->pattern->axis) return clamp_int(row, -1, rows);
    return row < -1 || row > rows ? -1 : pixel_column(pass->pattern, p);
}

static int region_at(const PatternPass *pass, Vec3 p)
{
    const Pattern *pattern = pass->pattern;
    float t = p.axis[pass->axis] - pattern->offset.axis[pass->axis], repeats = t / pattern->size;
    switch (pattern->kind) {
    case PATTERN_STRIPES: {
        int stripe = whole_below(repeats + pattern->width / 2);
        return 2 * stripe + (repeats - (float)stripe <= pattern->width / 2 ? 1 : 2);
    }
    case PATTERN_BAND: return (t >= pattern->at - pattern->size / 2) + (t > pattern->at + pattern->size / 2);
    case PATTERN_CHECKER:
        return whole_below(repeats + (float)(0.001 / PI)) + (pass->axis == 0); // the cube at the origin is painted
    case PATTERN_DOTS: return dot_region(pattern, p);
    case PATTERN_PIXEL: return pixel_region(pass, p);
    }
    return 0;
}

bool pattern_covers(const Pattern *pattern, Vec3 point)
{
    if (pattern->kind == PATTERN_PIXEL) return pixel_covers(pattern, point);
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

static const Vec3 *in_pattern_frame(Arena *arena, const Part *part, const Pattern *pattern, const Vec3 *points,
                                    int count)
{
    if (pattern->frame != FRAME_PART) return points;
    Vec3 *local = ARENA_RAW(arena, Vec3, count);
    part_local_points(part, points, count, local);
    if (pattern->along_path) measure_along_path(arena, part, local, count);
    return local;
}

void pattern_covers_points(const Part *part, const Pattern *pattern, const Vec3 *points, int count, bool *covered)
{
    Arena scratch = {0};
    points = in_pattern_frame(&scratch, part, pattern, points, count);
    for (int i = 0; i < count; i++)
        covered[i] = pattern_covers(pattern, points[i]);
    arena_release(&scratch);
}

static void classify(void *context, const Vec3 *points, int count, int *regions)
{
    const PatternPass *pass = context;
    Arena scratch = {0};
    points = in_pattern_frame(&scratch, pass->part, pass->pattern, points, count);
    for (int i = 0; i < count; i++)
        regions[i] = region_at(pass, points[i]);
    arena_release(&scratch);
}

static void toggle_odd(void *context, Face *face, int region)
{
    (void)context;
    face->mark ^= region & 1;
}

static void mark_covered(Mesh *mesh, Selection selection, const Part *part, const Pattern *pattern)
{
    Arena scratch = {0};
    IntList triangles = selection.triangles_by_part[selection.part];
    Vec3 *centroids = ARENA_ARRAY(&scratch, Vec3, triangles.count);
    bool *covered = ARENA_RAW(&scratch, bool, triangles.count);
    for (int i = 0; i < triangles.count; i++)
        if (!triangle_is_removed(mesh, triangles.items[i])) centroids[i] = mesh_centroid(mesh, triangles.items[i]);
    pattern_covers_points(part, pattern, centroids, triangles.count, covered);
    for (int i = 0; i < triangles.count; i++)
        mesh->faces[triangles.items[i]].mark = covered[i];
    arena_release(&scratch);
}

static void cut_pixels(Mesh *mesh, Selection selection, const Part *part, const Pattern *pattern)
{
    mesh_subdivide(mesh, selection, 4 * pattern->size, MOST_DOTTED_TRIANGLES);
    for (int pass = 0; pass < 2; pass++)
        mesh_cut_regions(
            mesh, selection,
            (Regions){classify, toggle_odd, .context = &(PatternPass){part, pattern, pattern->axis + pass}});
    mark_covered(mesh, selection, part, pattern);
}

void pattern_cut(Mesh *mesh, Selection selection, const Part *part, const Pattern *pattern)
{
    if (pattern->kind == PATTERN_PIXEL) {
        cut_pixels(mesh, selection, part, pattern);
        return;
    }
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

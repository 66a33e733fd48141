#include "compile/hard/decorate.h"

#include "base/maths.h"
#include "compile/hard/curved_border.h"
#include "compile/paint/decal.h"
#include "compile/paint/pattern.h"
#include "compile/paint/under.h"

// How far under the surface a pattern is read, so that a border which lies in a face leaves it one colour.
static const double READING_DEPTH = 2; // tolerances
static const double LEAST_DOT = 0.2;   // of a full dot's radius

typedef struct Patch {
    Polygon polygon;
    Paint paint;
} Patch;

typedef LIST(Patch) Patches;

typedef struct Decoration {
    Arena *arena;
    const Space *space;
    int dot_sides;
    Patches patches, cut; // of the facet at hand, before and during a pass
    Affine frame;         // from the pattern's space to the model's
    int *labels;          // per part: the label of its own colour plus one, or 0
} Decoration;

static Double3 to_pattern_space(const Decoration *decoration, Double3 at)
{
    Double3 offset = double3_sub(space_to_metres(decoration->space, at), double3_from(decoration->frame.move));
    return double3_turned(mat3_transpose(decoration->frame.linear), offset);
}

static Vec3 reading_point(const Decoration *decoration, Polygon polygon)
{
    double depth = READING_DEPTH * decoration->space->tolerance / decoration->space->unit;
    Double3 at = double3_add_scaled(polygon_middle(polygon), polygon.support->normal, -depth);
    return double3_rounded(to_pattern_space(decoration, at));
}

static void extent_along(const Decoration *decoration, Polygon polygon, int axis, double *low, double *high)
{
    *low = INFINITY;
    *high = -INFINITY;
    for (int i = 0; i < polygon.count; i++) {
        double t = to_pattern_space(decoration, polygon.corners[i].at).axis[axis];
        *low = fmin(*low, t);
        *high = fmax(*high, t);
    }
}

static const Plane *pattern_plane(const Decoration *decoration, HalfSpace half)
{
    return space_plane(decoration->arena, decoration->space, half_space_placed(half, &decoration->frame));
}

static void end_pass(Decoration *decoration)
{
    Patches spare = decoration->patches;
    decoration->patches = decoration->cut;
    decoration->cut = spare;
    decoration->cut.count = 0;
}

// Cuts across an axis at `place`, and at every multiple of `period` from there unless that is 0.
static void cut_across(Decoration *decoration, int axis, double place, double period)
{
    double margin = decoration->space->tolerance;
    for (int p = 0; p < decoration->patches.count; p++) {
        Patch rest = decoration->patches.items[p];
        double low, high;
        extent_along(decoration, rest.polygon, axis, &low, &high);
        double step = period > 0 ? ceil((low + margin - place) / period) : 0;
        for (double t = place + step * period; t >= low + margin && t <= high - margin;) {
            const Plane *plane = pattern_plane(decoration, half_space(double3_axis(axis, 1), t));
            Patch below = {polygon_split(decoration->arena, rest.polygon, plane, &rest.polygon), rest.paint};
            if (below.polygon.count) LIST_PUSH(decoration->arena, decoration->cut, below);
            t = period > 0 ? place + ++step * period : INFINITY;
        }
        if (rest.polygon.count) LIST_PUSH(decoration->arena, decoration->cut, rest);
    }
    end_pass(decoration);
}

static Box patch_box(const Decoration *decoration, Polygon polygon)
{
    Box box = box_empty();
    for (int i = 0; i < polygon.count; i++)
        box = box_include(box, double3_rounded(to_pattern_space(decoration, polygon.corners[i].at)));
    return box;
}

// The patch must lie within one cube of the lattice. The ball of the cube `step` from it meets its plane in a disc.
static void cut_dot(Decoration *decoration, Patch patch, const Pattern *pattern, int number, const int step[3])
{
    Double3 middle = to_pattern_space(decoration, polygon_middle(patch.polygon));
    Double3 normal = double3_turned(mat3_transpose(decoration->frame.linear), patch.polygon.support->normal);
    int cell[3];
    for (int axis = 0; axis < 3; axis++) {
        double cells = (middle.axis[axis] - pattern->offset.axis[axis]) / pattern->size;
        cell[axis] = (int)fmax(fmin(floor(cells + 0.5), 1e8), -1e8) + step[axis];
    }
    Dot own = pattern_dot(pattern, cell);
    if (box_distance(patch_box(decoration, patch.polygon), own.centre) >= own.radius) {
        LIST_PUSH(decoration->arena, decoration->cut, patch);
        return;
    }
    Double3 centre = double3_from(own.centre);
    double depth = double3_dot(normal, double3_sub(middle, centre)), ball = own.radius;
    double radius = sqrt(fmax(ball * ball - depth * depth, 0)), half_step = 180.0 / decoration->dot_sides;
    Double3 u = double3_unit(double3_cross(normal, double3_axis(fabs(normal.y) > 0.9 ? 2 : 1, 1)));
    Double3 v = double3_cross(normal, u);

    // The polygon has the disc's area.
    double reach = radius * sqrt(half_step * PI / 180 * maths_cos_degrees(half_step) / maths_sin_degrees(half_step));
    Patch dot = patch;
    for (int k = 0; radius >= LEAST_DOT * ball && k < decoration->dot_sides && dot.polygon.count; k++) {
        Double3 outward = double3_add_scaled(double3_scale(u, maths_cos_degrees(2 * k * half_step)), v,
                                             maths_sin_degrees(2 * k * half_step));
        const Plane *plane = pattern_plane(decoration, half_space(outward, double3_dot(outward, centre) + reach));
        dot.polygon = polygon_split(decoration->arena, dot.polygon, plane, &patch.polygon);
        if (patch.polygon.count) LIST_PUSH(decoration->arena, decoration->cut, patch);
    }
    if (radius >= LEAST_DOT * ball) dot.paint.pattern = number;
    if (dot.polygon.count) LIST_PUSH(decoration->arena, decoration->cut, dot);
}

static void cut_dots(Decoration *decoration, const Pattern *pattern, int number)
{
    for (int axis = 0; axis < 3; axis++)
        cut_across(decoration, axis, (double)pattern->offset.axis[axis] + pattern->size / 2, pattern->size);
    for (int i = 0; i < (pattern_dots_differ(pattern) ? 27 : 1); i++) {
        int step[3] = {(i + 1) % 3 - 1, (i / 3 + 1) % 3 - 1, (i / 9 + 1) % 3 - 1};
        for (int p = 0; p < decoration->patches.count; p++)
            cut_dot(decoration, decoration->patches.items[p], pattern, number, step);
        end_pass(decoration);
    }
}

static void cut_pattern(Decoration *decoration, const Pattern *pattern, int number)
{
    if (pattern->kind == PATTERN_DOTS) {
        cut_dots(decoration, pattern, number);
        return;
    }
    for (int axis = 0; pattern->kind == PATTERN_CHECKER && axis < 3; axis++)
        cut_across(decoration, axis, pattern->offset.axis[axis], pattern->size);
    for (int end = -1; pattern->kind != PATTERN_CHECKER && end <= 1; end += 2) {
        if (pattern->kind == PATTERN_BAND)
            cut_across(decoration, pattern->axis, pattern->at + end * (double)pattern->size / 2, 0);
        else
            cut_across(decoration, pattern->axis,
                       pattern->offset.axis[pattern->axis] + end * (double)pattern->size * pattern->width / 2,
                       pattern->size);
    }
    EACH_ITEM (patch, decoration->patches)
        if (pattern_covers(pattern, reading_point(decoration, patch->polygon))) patch->paint.pattern = number;
}

// Only what the decal covers is cut, so that the rest of the part stays whole.
static void cut_decal(Decoration *decoration, const Decal *decal, Vec3 normal)
{
    if (!decal_faces(decal, normal)) return;
    Box box = decal_box(decal);
    for (int axis = 0; axis < 3; axis++) {
        cut_across(decoration, axis, box.min.axis[axis], 0);
        cut_across(decoration, axis, box.max.axis[axis], 0);
    }
    EACH_ITEM (patch, decoration->patches)
        patch->paint.has_decal = box_distance(box, reading_point(decoration, patch->polygon)) == 0;
}

static void cut_facet(Decoration *decoration, const Part *part, const Body *body, Patch whole)
{
    Affine model_frame = {.linear = mat3_identity()};
    LIST_PUSH(decoration->arena, decoration->patches, whole);
    for (int i = 0; i < part->patterns.count; i++) {
        decoration->frame = part->patterns.items[i].frame == FRAME_PART ? body->frame : model_frame;
        cut_pattern(decoration, &part->patterns.items[i], i);
    }
    if (!part->decal.image) return;
    decoration->frame = model_frame;
    decoration->frame = decal_place(&part->decal, reading_point(decoration, whole.polygon));
    Double3 normal = double3_turned(mat3_transpose(decoration->frame.linear), whole.polygon.support->normal);
    cut_decal(decoration, &part->decal, double3_rounded(normal));
}

static float distance_to_cover(const void *cover, Vec3 point)
{
    return cover_distance(cover, point, NULL);
}

static void cut_cover(Decoration *decoration, const Cover *cover)
{
    CurvedBorder border = {distance_to_cover, cover,
                           4 * vec3_most(box_size(cover->field.bounds)) / (float)decoration->dot_sides};
    for (int p = 0; p < decoration->patches.count; p++) {
        Patch patch = decoration->patches.items[p];
        BorderSides sides = {0};
        curved_border_cut(decoration->arena, decoration->space, &border, patch.polygon, &sides);
        Paint under = {patch.paint.part, NO_PATTERN, .under = cover->bone};
        for (int i = 0; i < sides.count; i++)
            LIST_PUSH(decoration->arena, decoration->cut,
                      {sides.items[i].polygon, sides.items[i].is_inside ? under : patch.paint});
    }
    end_pass(decoration);
}

static int label_of(Decoration *decoration, const Labeller *labeller, Paint paint, int owner)
{
    bool is_plain = paint.part == owner && paint.pattern == NO_PATTERN && !paint.has_decal && !paint.under;
    if (is_plain && decoration->labels[owner]) return decoration->labels[owner] - 1;
    int label =
        painting_label(labeller->arena, labeller->model, labeller->painting, paint, labeller->plan->parts[owner].node);
    if (is_plain) decoration->labels[owner] = label + 1;
    return label;
}

Facets decorate_facets(Arena *arena, const Labeller *labeller, const Space *space, const Bodies *bodies, Facets facets,
                       int dot_sides)
{
    const Model *model = labeller->model;
    Decoration decoration = {arena, space, dot_sides, .labels = ARENA_ARRAY(arena, int, model->parts.count)};
    Covers covers = covers_of(arena, model);
    Facets decorated = {ARENA_RAW(arena, Facet, facets.count), 0, facets.count};
    for (int f = 0; f < facets.count; f++) {
        Facet facet = facets.items[f];
        facet.part = bodies->parts.items[facet.body];
        // A cut that has a colour paints the walls that it makes.
        const Part *maker = &model->parts.items[bodies->parts.items[facet.maker]];
        int painter = !part_adds(maker) && maker->color.name ? bodies->parts.items[facet.maker] : facet.part;
        decoration.patches.count = 0;
        cut_facet(&decoration, &model->parts.items[painter], &bodies->list.items[facet.body],
                  (Patch){facet.polygon, {.part = painter, .pattern = NO_PATTERN}});
        for (int i = 0; i < covers.count; i++)
            if (cover_may_reach(&covers.items[i], &model->parts.items[facet.part]))
                cut_cover(&decoration, &covers.items[i]);
        for (int p = 0; p < decoration.patches.count; p++) {
            facet.polygon = decoration.patches.items[p].polygon;
            facet.label = label_of(&decoration, labeller, decoration.patches.items[p].paint, facet.part);
            LIST_PUSH(arena, decorated, facet);
        }
    }
    return decorated;
}

#include "compile/smooth/terms.h"

#include "base/maths.h"
#include "compile/smooth/loft_grid.h"
#include "field/probe.h"

static Segment *path_segments(Arena *arena, const Shape *shape)
{
    float *fractions = ARENA_RAW(arena, float, shape->path.count), taper = shape->radius_to - shape->radius;
    shape_path_fractions(shape, fractions);
    Segment *segments = ARENA_RAW(arena, Segment, shape->path.count - 1);
    for (int i = 0; i + 1 < shape->path.count; i++) {
        segments[i] = segment_between(shape->path.items[i], shape->path.items[i + 1],
                                      shape->radius + taper * fractions[i], shape->radius + taper * fractions[i + 1]);
        if (shape->smooth) segments[i] = segment_made_tangent(segments[i]);
    }
    return segments;
}

static Vec2 lock_half_size(const Shape *shape, float fraction)
{
    float width = shape->width + fraction * (shape->width_to - shape->width);
    float thickness = shape->thickness + fraction * (shape->thickness_to - shape->thickness);
    float tip = 0.04f * min_float(shape->width, shape->thickness); // a radius of 0 would divide by it
    return (Vec2){max_float(width, tip) / 2, max_float(thickness, tip) / 2};
}

static Primitive lock_primitive(Arena *arena, const Shape *shape)
{
    int count = shape->path.count - 1;
    float *fractions = ARENA_RAW(arena, float, count + 1);
    shape_path_fractions(shape, fractions);
    Segment *segments = ARENA_RAW(arena, Segment, count);
    Blade *blades = ARENA_RAW(arena, Blade, count);
    for (int i = 0; i < count; i++) {
        Vec2 start = lock_half_size(shape, fractions[i]), end = lock_half_size(shape, fractions[i + 1]);
        segments[i] = segment_between(shape->path.items[i], shape->path.items[i + 1], max_float(start.x, start.y),
                                      max_float(end.x, end.y));
        Vec3 forwards = vec3_unit_or(segments[i].along, vec3(0, 1, 0)),
             across = vec3_cross(forwards, vec3_unit(shape->facing));
        if (vec3_length(across) < 1e-3f) across = vec3_cross(forwards, vec3_axis(fabsf(forwards.y) < 0.9f ? 1 : 2));
        across = vec3_unit(across);
        blades[i] = (Blade){across, vec3_cross(across, forwards), forwards, start, {end.x - start.x, end.y - start.y}};
    }
    return (Primitive){PRIMITIVE_BLADE, .segments = segments, .blades = blades, .segment_count = count};
}

// A capsule's or tube's folds go round the line between its ends.
static const FieldFolds *part_folds(Arena *arena, const Part *part)
{
    const Folds *folds = &part->folds;
    Points3 path = part->shape.path;
    Vec3 centre = path.count ? path.items[0] : vec3_all(0), up = vec3(0, 1, 0);
    Vec3 line = path.count ? vec3_unit_or(vec3_sub(path.items[path.count - 1], centre), up) : up;
    Mat3 turn = mat3_from_quat(quat_between(up, line));
    FieldFolds field_folds = {folds->count,
                              folds->bunch,
                              centre,
                              mat3_apply(turn, vec3(0, 0, 1)),
                              mat3_apply(turn, vec3(1, 0, 0)),
                              folds->depth,
                              1 / (1 + 2 * folds->sharp),
                              folds->from_y,
                              folds->to_y};
    return ARENA_COPY(arena, &field_folds, 1);
}

static Affine to_shape_frame(const Part *part, int copy)
{
    Affine to_local = affine_invert_rigid(part->copies.items[copy]);
    for (int axis = 0; axis < 3; axis++) {
        to_local.linear.row[axis] = vec3_scale(to_local.linear.row[axis], 1 / part->scale.axis[axis]);
        to_local.move.axis[axis] /= part->scale.axis[axis];
    }
    return to_local;
}

static Outline extrude_outline(Arena *arena, const Shape *shape)
{
    Loop *loops = ARENA_RAW(arena, Loop, shape->holes.count + 1);
    loops[0] = (Loop){shape->outline.items, shape->outline.count};
    for (int i = 0; i < shape->holes.count; i++)
        loops[i + 1] = (Loop){shape->holes.items[i].points.items, shape->holes.items[i].points.count};
    return outline_from_loops(arena, loops, shape->holes.count + 1, false);
}

static Primitive shape_primitive(Arena *arena, const Shape *shape)
{
    float half = shape->height / 2;
    Vec2 cone[4] = {{0, -half}, {shape->radius, -half}, {shape->radius_to, half}, {0, half}};
    switch (shape->kind) {
    case SHAPE_ELLIPSOID: return (Primitive){PRIMITIVE_ELLIPSOID, .size = shape->radii};
    case SHAPE_BOX: return (Primitive){PRIMITIVE_BOX, .size = vec3_scale(shape->size, 0.5f), .round = shape->round};
    case SHAPE_WEDGE: return (Primitive){PRIMITIVE_WEDGE, .size = vec3_scale(shape->size, 0.5f)};
    case SHAPE_CYLINDER:
        return (Primitive){PRIMITIVE_CYLINDER, .size = vec3(shape->radius, half, 0), .round = shape->round};
    case SHAPE_TORUS: return (Primitive){PRIMITIVE_TORUS, .size = vec3(shape->radius, shape->thickness, 0)};
    case SHAPE_CONE:
        return (Primitive){PRIMITIVE_LATHE, .outline = outline_from_loops(arena, &(Loop){cone, 4}, 1, true)};
    case SHAPE_LATHE:
        return (Primitive){PRIMITIVE_LATHE, .outline = outline_from_loops(
                                                arena, &(Loop){shape->profile.items, shape->profile.count}, 1, true)};
    case SHAPE_CAPSULE:
    case SHAPE_TUBE:
        return (Primitive){PRIMITIVE_SEGMENTS, .segments = path_segments(arena, shape),
                           .segment_count = shape->path.count - 1};
    case SHAPE_LOFT: return (Primitive){PRIMITIVE_GRID, .grid = loft_grid(arena, shape)};
    case SHAPE_LOCK: return lock_primitive(arena, shape);
    case SHAPE_EXTRUDE:
        return (Primitive){PRIMITIVE_EXTRUDE, .size = vec3(0, half, 0), .round = shape->round, .offset = shape->offset,
                           .outline = extrude_outline(arena, shape)};
    default: return (Primitive){PRIMITIVE_SPHERE, .size = vec3_all(shape->radius)};
    }
}

static Wall shell_wall(const Shell *shell)
{
    return shell->side == SHELL_BOTH ? (Wall){shell->thickness, 0} : (Wall){shell->thickness / 2, shell->thickness / 2};
}

static void open_shell(Primitive *primitive, const Part *part, bool filled)
{
    Direction open = part->shell.open;
    primitive->is_open = true;
    if (!filled) primitive->open_wall = shell_wall(&part->shell);
    primitive->open_normal = vec3_scale(vec3_axis(open.axis), (float)open.sign);
    primitive->open_offset = shell_opening(&part->shell, &part->shape);
}

static Primitive part_primitive(Arena *arena, const Part *part, bool filled)
{
    Primitive primitive = shape_primitive(arena, &part->shape);
    bool takes_sides =
        primitive.kind == PRIMITIVE_CYLINDER || primitive.kind == PRIMITIVE_TORUS || primitive.kind == PRIMITIVE_LATHE;
    if (part->shape.sides && takes_sides) primitive_set_sides(arena, &primitive, part->shape.sides);
    primitive.twist = (float)(part->twist * part->scale.y * PI / 180);
    if (!vec3_equal(part->scale, vec3_all(1))) primitive.least_scale = vec3_least(part->scale);
    if (part->folds.count) primitive.folds = part_folds(arena, part);
    primitive.outline.is_curve |= part->shape.kind == SHAPE_LATHE && part->shape.smooth;
    if (part->shell.open.sign) open_shell(&primitive, part, filled);
    return primitive;
}

static void add_solid(Arena *arena, Field *field, const Part *part, Term term, float finest_cell, bool filled)
{
    term.join = part->cut.cuts ? JOIN_CUT : part->intersect ? JOIN_INTERSECT : JOIN_ADD;
    term.blend = part->blend < 1e-7f ? 0 : part->blend;
    memcpy(term.fold, part->fold, sizeof term.fold);
    if (!part->shell.open.sign && !filled) term.wall = shell_wall(&part->shell);
    if (part->noise.amount > 0) {
        FieldNoise noise = field_noise(part->noise.amount, part->noise.scale, (uint32_t)part->noise.seed);
        term.noise = ARENA_COPY(arena, &noise, 1);
    }
    field_add_term(arena, field, term);

    Primitive whole = part_primitive(arena, part, filled);
    whole.cell = finest_cell;
    // A tube's segments are pruned one by one, unless an open shell needs their union.
    int pieces = whole.segments && !part->shell.open.sign ? whole.segment_count : 1;
    for (int copy = 0; copy < part->copies.count; copy++) {
        whole.to_local = to_shape_frame(part, copy);
        for (int i = 0; i < pieces; i++) {
            Primitive primitive = whole;
            if (pieces > 1) {
                primitive.segments += i;
                if (primitive.blades) primitive.blades += i;
                primitive.segment_count = 1;
            }
            field_add_primitive(arena, field, primitive);
        }
    }
}

// A fitted part is its filled shape, cut down to a layer around its targets. A target that is itself fitted counts as
// filled, or the layer would also line its inside.
static void add_part(Arena *arena, Field *field, const Part *part, Term term, float finest_cell, bool filled)
{
    const Fit *fit = &part->fit;
    if (part_is_fitted(part)) term.layer = (Layer){filled ? -1e30f : fit->gap, fit->gap + part->shell.thickness};
    add_solid(arena, field, part, term, finest_cell, filled || part_is_fitted(part));
    Term operand = {.part = term.part, .look = term.look, .depth = term.depth + 1};
    for (int i = 0; i < fit->targets.count; i++)
        add_part(arena, field, fit->targets.items[i], operand, 0, part_is_fitted(fit->targets.items[i]));
    if (!fit->character) return;
    field_add_term(arena, field, operand);
    field_add_primitive(arena, field,
                        (Primitive){PRIMITIVE_GRID, .to_local.linear = mat3_identity(), .grid = fit->character->grid});
}

void field_add_part(Arena *arena, Field *field, const Part *part, Term term, float finest_cell)
{
    term.blends_to_operands = part->blend_to.count > 0;
    add_part(arena, field, part, term, finest_cell, false);
    for (int i = 0; i < part->blend_targets.count; i++)
        add_part(arena, field, part->blend_targets.items[i], (Term){.part = term.part, .look = term.look, .depth = 1},
                 0, false);
}

void field_add_filled_part(Arena *arena, Field *field, const Part *part)
{
    add_part(arena, field, part, (Term){0}, 0, part_adds(part));
}

Field field_of_part(Arena *arena, const Part *part)
{
    Field field = {.bounds = part->box};
    add_part(arena, &field, part, (Term){0}, 0, false);
    field.terms.items[0].join = JOIN_ADD;
    return field;
}

// Makes each copy a term of its own, and asks which of them owns each point.
static void find_nearest_copies(Arena *arena, const Part *part, const Vec3 *points, int count, int *copies)
{
    Field field = {0};
    Primitive primitive = part_primitive(arena, part, false);
    for (int copy = 0; copy < part->copies.count; copy++) {
        field_add_term(arena, &field, (Term){.part = copy});
        primitive.to_local = to_shape_frame(part, copy);
        field_add_primitive(arena, &field, primitive);
    }
    field_probe_list(&field, field_all_primitives(arena, &field), points, count, (Probe){.parts = copies});
}

void part_local_points(const Part *part, const Vec3 *points, int count, Vec3 *local)
{
    Arena scratch = {0};
    for (int i = 0; i < count; i++) {
        local[i] = points[i];
        for (int axis = 0; axis < 3; axis++)
            if (part->fold[axis]) local[i].axis[axis] = (float)part->fold[axis] * fabsf(local[i].axis[axis]);
    }
    int *nearest = ARENA_ARRAY(&scratch, int, count);
    if (part->copies.count > 1) find_nearest_copies(&scratch, part, local, count, nearest);
    for (int i = 0; i < count; i++) {
        Affine frame = part->copies.items[nearest[i]];
        local[i] = mat3_apply(mat3_transpose(frame.linear), vec3_sub(local[i], frame.move));
        if (part->twist != 0) local[i] = mat3_apply(mat3_about(vec3(0, 1, 0), -part->twist * local[i].y), local[i]);
    }
    arena_release(&scratch);
}

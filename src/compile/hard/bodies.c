#include "compile/hard/bodies.h"

#include "notation/curve.h"
#include "solid/shapes.h"

enum { CURVE_PIECES = 3, LONGEST_MITRE = 4 };

float part_bevel_size(const Part *part)
{
    return part->bevel > 0 ? part->bevel : part->chamfer > 0 ? part->chamfer : part->shape.round;
}

float part_diagonal(const Part *part)
{
    return vec3_length(box_size(shape_box(&part->shape)));
}

bool part_takes_default_sides(const Part *part)
{
    ShapeKind kind = part->shape.kind;
    return !part->shape.sides && kind != SHAPE_BOX && kind != SHAPE_WEDGE && kind != SHAPE_EXTRUDE;
}

// A hard lathe keeps its corners unless it asks in so many words, and a hard curve has fewer pieces.
static Shape faceted_shape(Arena *arena, const Part *part)
{
    Shape shape = part->shape;
    if (shape.kind == SHAPE_LATHE && !source_has(shape.source, "smooth")) shape.profile = shape.outline;
    if (shape.kind == SHAPE_TUBE && shape.smooth) shape.path = curve_through(arena, shape.waypoints, CURVE_PIECES);
    return shape;
}

static Bevel part_bevel(const Part *part, Detail detail)
{
    static const int EDGES[] = {[BEVEL_ALL] = EDGES_ALL,
                                [BEVEL_VERTICAL] = EDGES_UPRIGHT,
                                [BEVEL_HORIZONTAL] = EDGES_TOP | EDGES_BOTTOM,
                                [BEVEL_TOP] = EDGES_TOP,
                                [BEVEL_BOTTOM] = EDGES_BOTTOM};
    if (part_bevel_size(part) == 0 || part_diagonal(part) < detail.least_bevelled) return (Bevel){0};
    return (Bevel){part_bevel_size(part), part->bevel > 0 && !detail.flattens_bevels ? part->segments : 1,
                   EDGES[part->bevel_edges], .shades_round = part->bevel > 0};
}

// The axis is no edge, so a profile grows or shrinks together with its reflection.
static Rings lathe_profile(Arena *arena, const Shape *shape, double grow)
{
    Ring halves[2] = {ring_from_floats(arena, shape->profile.items, shape->profile.count),
                      ring_from_floats(arena, shape->profile.items, shape->profile.count)};
    for (int i = 0; i < halves[1].count; i++)
        halves[1].items[i].x = 0 - halves[1].items[i].x;
    Rings profile = region_boundary(arena, (Rings){halves, grow == 0 ? 1 : 2, 2}, FILL_EVEN_ODD);
    return grow == 0 ? profile : region_offset(arena, profile, grow);
}

static Rings extrude_outline(Arena *arena, const Shape *shape)
{
    Rings rings = shape_rings(arena, shape);
    rings = region_boundary(arena, rings, FILL_EVEN_ODD);
    return shape->offset == 0 ? rings : region_offset(arena, rings, shape->offset);
}

static Cells tube_cells(Arena *arena, const Shape *shape, int sides)
{
    float *fractions = ARENA_RAW(arena, float, shape->path.count), taper = shape->radius_to - shape->radius;
    shape_path_fractions(shape, fractions);
    Cells cells = {0};
    for (int i = 0; i + 1 < shape->path.count; i++) {
        float from = shape->radius + taper * fractions[i], to = shape->radius + taper * fractions[i + 1];
        if (from > 0 || to > 0)
            LIST_PUSH(arena, cells,
                      solid_capsule(arena, shape->path.items[i], shape->path.items[i + 1], from, to, sides));
    }
    return cells;
}

// It loses its curve along the axis together with its sides.
static Cells loft_cells(Arena *arena, const Shape *shape, int sides)
{
    LoftRings rings = loft_rings(arena, shape, sides, clamp_int(sides / 8, 1, CURVE_PIECES));
    bool shades_round = !shape->sides && !shape->outline.count;
    return solid_loft(arena, rings.points, rings.count, rings.sides, shape->loft.axis, shades_round);
}

// With every radius longer by `grow` and every full length by twice that, which is how a shell gets its two walls.
static Cells shape_cells(Arena *arena, const Shape *shape, int sides, Bevel bevel, double grow)
{
    Double3 size = double3_add_scaled(double3_from(box_size(shape_box(shape))), double3(2, 2, 2), grow);
    if (grow < 0 && vec3_least(double3_rounded(size)) <= 0) return (Cells){0};
    if (bevel.size > 0) bevel.size += grow;
    double bottom = fmax(shape->radius + grow, 0), top = shape->kind == SHAPE_CONE ? shape->radius_to + grow : bottom;
    switch (shape->kind) {
    case SHAPE_SPHERE:
    case SHAPE_ELLIPSOID: return solid_ellipsoid(arena, double3_scale(size, 0.5), sides);
    case SHAPE_BOX: return solid_box(arena, size, bevel);
    case SHAPE_WEDGE: return solid_wedge(arena, size, bevel);
    case SHAPE_CYLINDER:
    case SHAPE_CONE: return solid_frustum(arena, bottom, fmax(top, 0), size.y, sides, bevel);
    case SHAPE_TORUS: return solid_torus(arena, shape->radius, shape->thickness, sides);
    case SHAPE_CAPSULE:
    case SHAPE_TUBE: return tube_cells(arena, shape, sides);
    case SHAPE_LATHE: return solid_lathe(arena, lathe_profile(arena, shape, grow), sides, bevel);
    case SHAPE_EXTRUDE: return solid_extrusion(arena, extrude_outline(arena, shape), shape->height, bevel);
    case SHAPE_LOFT: return loft_cells(arena, shape, sides);
    default: return (Cells){0};
    }
}

static Box own_box(const Part *part, const Shape *shape)
{
    float mitred = shape->kind == SHAPE_LATHE || shape->kind == SHAPE_EXTRUDE ? LONGEST_MITRE : 1;
    return box_grow(shape_box(shape), mitred * (part_swell(part) + max_float(shape->offset, 0)));
}

static bool has_mirror_side(const Part *part, int side)
{
    for (int axis = 0; axis < 3; axis++)
        if (side >> axis & 1 && !part->fold[axis]) return false;
    return true;
}

// A mirror shows only what lies on the written side, and an open shell loses an end.
static Cell trim_of(Arena *arena, const Part *part, const Shape *shape, const Body *body, int side)
{
    Cell trim = {0};
    for (int axis = 0; axis < 3; axis++) {
        int kept = side >> axis & 1 ? -part->fold[axis] : part->fold[axis];
        if (kept && (kept > 0 ? body->box.min.axis[axis] < 0 : body->box.max.axis[axis] > 0))
            LIST_PUSH(arena, trim, half_space(double3_axis(axis, -kept), 0));
    }
    Direction open = part->shell.open;
    if (open.sign)
        LIST_PUSH(arena, trim,
                  half_space_placed(half_space(double3_axis(open.axis, open.sign), shell_opening(&part->shell, shape)),
                                    &body->frame));
    return trim;
}

static Body body_of(const Model *model, int index)
{
    const Part *part = &model->parts.items[index];
    return (Body){part->cut.cuts    ? OPERATION_CUT
                  : part->intersect ? OPERATION_INTERSECT
                                    : OPERATION_ADD,
                  .step = index};
}

void add_part_bodies(Arena *arena, Bodies *bodies, const Model *model, int index, Detail detail)
{
    const Part *part = &model->parts.items[index];
    Shape shape = faceted_shape(arena, part);
    int sides = shape.sides ? shape.sides : shape.kind == SHAPE_LOFT ? detail.loft_sides : detail.default_sides;
    Bevel bevel = part_bevel(part, detail);
    Body body = body_of(model, index);
    body.cells = shape_cells(arena, &shape, sides, bevel, part_swell(part));
    if (part->shell.thickness > 0) body.hollow = shape_cells(arena, &shape, sides, bevel, -part->shell.thickness);
    Box own = own_box(part, &shape);
    for (int side = 0; side < 8; side++) {
        for (int copy = 0; has_mirror_side(part, side) && copy < part->copies.count; copy++) {
            body.frame = part_frame(part, copy, side);
            body.box = box_transform(own, body.frame);
            body.trim = trim_of(arena, part, &shape, &body, side);
            LIST_PUSH(arena, bodies->list, body);
            LIST_PUSH(arena, bodies->parts, index);
        }
    }
}

void add_cutter_body(Arena *arena, Bodies *bodies, const Model *model, int index, Cells cells)
{
    Body body = body_of(model, index);
    body.cells = cells;
    body.frame.linear = mat3_identity();
    body.box = box_grow(model->parts.items[index].box, 0.1f * vec3_most(box_size(model->parts.items[index].box)));
    for (int axis = 0; axis < 3; axis++) {
        LIST_PUSH(arena, body.trim, half_space(double3_axis(axis, 1), body.box.max.axis[axis]));
        LIST_PUSH(arena, body.trim, half_space(double3_axis(axis, -1), -body.box.min.axis[axis]));
    }
    LIST_PUSH(arena, bodies->list, body);
    LIST_PUSH(arena, bodies->parts, index);
}

#include "notation/shape.h"

#include "notation/curve.h"
#include "notation/scalars.h"

enum { MOST_OUTLINE_POINTS = 4096, SMOOTHING_PASSES = 3, CURVE_PIECES = 8 };

#define OWNER Aim
static const Key AIM_KEYS[] = {
    KEY("from", KEY_VEC3, from, "the lower end", .required = true),
    KEY("to", KEY_VEC3, to, "the upper end", .required = true),
    KEY("roll", KEY_NUMBER, roll, "degrees about the line"),
    {0},
};
#undef OWNER
const Schema AIM_SCHEMA = {"`aim`", sizeof(Aim), .keys = AIM_KEYS};

bool read_aim(Reader *reader, Value value, void *target)
{
    Aim *aim = target;
    if (value.node->kind == NODE_LIST) {
        if (value.node->count != 2)
            return value_fail(reader, value, "write [[x, y, z], [x, y, z]]", "`aim` takes two points");
        if (!read_numbers(reader, value_entry(reader, value, 0), (Limits){0}, aim->from.axis, 3)) return false;
        if (!read_numbers(reader, value_entry(reader, value, 1), (Limits){0}, aim->to.axis, 3)) return false;
    } else if (!schema_read(reader, &AIM_SCHEMA, value, aim)) {
        return false;
    }
    aim->given = true;
    return vec3_distance(aim->from, aim->to) > 1e-6f ||
           value_fail(reader, value, "move one", "the two points of `aim` are the same");
}

static void limit_round(Reader *reader, const Shape *shape, float most)
{
    if (shape->round <= most * 1.0001f) return;
    source_report(reader->findings, reader->bad_value, shape->source, "round",
                  str_format(reader->arena, "use at most %g", most), "%g is more than the %s has room for",
                  shape->round, shape_name(shape->kind));
}

static void finish_box(Reader *reader, void *target)
{
    limit_round(reader, target, vec3_least(((Shape *)target)->size) / 2);
}

void shape_check_height(Reader *reader, const Shape *shape)
{
    if (shape->kind != SHAPE_CYLINDER && shape->kind != SHAPE_CONE && shape->kind != SHAPE_EXTRUDE) return;
    if (shape->height == 0) {
        source_report(reader->findings, reader->bad_value, shape->source, NULL,
                      "add `height`, or `aim` it between two points", "the %s needs `height`", shape_name(shape->kind));
        return;
    }
    limit_round(reader, shape, min_float(shape->height / 2, shape->kind == SHAPE_CYLINDER ? shape->radius : FLT_MAX));
}

static void finish_path(Reader *reader, void *target)
{
    Shape *shape = target;
    if (!source_has(shape->source, "radius_to")) shape->radius_to = shape->radius;
    if (shape->kind == SHAPE_CAPSULE) {
        LIST_PUSH(reader->arena, shape->path, shape->from);
        LIST_PUSH(reader->arena, shape->path, shape->to);
    }
    shape->waypoints = shape->path;
    if (shape->smooth) shape->path = curve_through(reader->arena, shape->path, CURVE_PIECES);
    if (shape->waypoints.count >= 2 && shape->waypoints.count <= MOST_OUTLINE_POINTS) return;
    source_report(reader->findings, reader->bad_value, shape->source, "points", "give from 2 to 4096",
                  "a path cannot have %d points", shape->waypoints.count);
}

// Its radii are those of the tube around it.
static void finish_lock(Reader *reader, void *target)
{
    Shape *shape = target;
    if (!source_has(shape->source, "width_to")) shape->width_to = shape->width;
    if (!source_has(shape->source, "thickness_to")) shape->thickness_to = shape->thickness;
    shape->radius = max_float(shape->width, shape->thickness) / 2;
    finish_path(reader, shape);
    shape->radius_to = max_float(shape->width_to, shape->thickness_to) / 2;
    if (vec3_is_zero(shape->facing))
        source_report(reader->findings, reader->bad_value, shape->source, "facing",
                      "give the way that its flat side looks", "[0, 0, 0] is no direction");
}

static bool same_point(Vec2 a, Vec2 b)
{
    return fabsf(a.x - b.x) < 1e-8f && fabsf(a.y - b.y) < 1e-8f;
}

static bool clean_outline(Reader *reader, Source source, const char *key, Points2 *outline)
{
    int count = 0;
    for (int i = 0; i < outline->count; i++)
        if (!count || !same_point(outline->items[i], outline->items[count - 1]))
            outline->items[count++] = outline->items[i];
    outline->count = count - (count > 1 && same_point(outline->items[0], outline->items[count - 1]));
    if (outline->count >= 3 && outline->count <= MOST_OUTLINE_POINTS) return true;
    source_report(reader->findings, reader->bad_value, source, key, "give from 3 to 4096",
                  "the outline has %d different points", outline->count);
    return false;
}

// Chaikin's corner cutting. Points on the axis stay, so that the solid keeps its poles.
static Points2 cut_corners(Arena *arena, Points2 outline)
{
    Points2 cut = {0};
    for (int i = 0; i < outline.count; i++) {
        Vec2 p = outline.items[i];
        Vec2 neighbours[2] = {outline.items[(i + outline.count - 1) % outline.count],
                              outline.items[(i + 1) % outline.count]};
        if (p.x == 0) LIST_PUSH(arena, cut, p);
        for (int k = 0; p.x != 0 && k < 2; k++)
            LIST_PUSH(arena, cut, {0.75f * p.x + 0.25f * neighbours[k].x, p.y + 0.25f * (neighbours[k].y - p.y)});
    }
    return cut;
}

static void finish_lathe(Reader *reader, void *target)
{
    Shape *shape = target;
    if (!clean_outline(reader, shape->source, "profile", &shape->outline)) return;
    for (int i = 0; i < shape->outline.count; i++) {
        if (shape->outline.items[i].x >= 0) continue;
        source_report(reader->findings, reader->bad_value, shape->source, "profile",
                      "write each point as [radius, y], from 0 outwards", "the radius %g is negative",
                      shape->outline.items[i].x);
        return;
    }
    if (!rings_check(reader->findings, shape, "profile")) return;
    shape->profile = shape->outline;
    for (int pass = 0; shape->smooth && pass < SMOOTHING_PASSES; pass++)
        shape->profile = cut_corners(reader->arena, shape->profile);
}

static void finish_extrude(Reader *reader, void *target)
{
    Shape *shape = target;
    if (!drawing_check(reader, shape) || !source_has(shape->source, "points")) return;
    clean_outline(reader, shape->source, "points", &shape->outline);
    for (int i = 0; i < shape->holes.count; i++)
        clean_outline(reader, shape->holes.items[i].source, NULL, &shape->holes.items[i].points);
    if (shape->outline.count <= MOST_OUTLINE_POINTS) rings_check(reader->findings, shape, "points");
}

#define OWNER Hole
static const Key HOLE_KEYS[] = {KEY("points", KEY_POINTS2, points, "its corners, as [x, z]", .required = true), {0}};
#undef OWNER
static const Schema HOLE_SCHEMA = {"a hole", sizeof(Hole), .keys = HOLE_KEYS, .shorthand = "points",
                                   .always_shorthand = true};

#define OWNER Shape
#define RADIUS KEY("radius", KEY_NUMBER, radius, "its radius, in metres", .required = true, POSITIVE)
#define RADIUS_TO KEY("radius_to", KEY_NUMBER, radius_to, "the radius at its far end", NOT_NEGATIVE)
#define HEIGHT KEY("height", KEY_NUMBER, height, "its length along y", POSITIVE)
#define SIZE KEY("size", KEY_VEC3, size, "its full extent, as [x, y, z]", .required = true, POSITIVE)
#define ROUND KEY("round", KEY_NUMBER, round, "the radius of its softened edges", NOT_NEGATIVE)
#define SIDES KEY("sides", KEY_COUNT, sides, "flat sides around y", BETWEEN(3, 64))
#define BASE KEY("base", KEY_VEC3, base, "the centre of its bottom, in place of `at`")
#define CURVED KEY("smooth", KEY_BOOL, smooth, "whether it curves through its points")
#define SHAPE_KEYS(...)                         \
    {                                           \
        __VA_ARGS__, PLACEMENT_KEYS(placement), \
        {                                       \
            0                                   \
        }                                       \
    }

static const Key SPHERE_KEYS[] = SHAPE_KEYS(RADIUS, SIDES);
static const Key ELLIPSOID_KEYS[] =
    SHAPE_KEYS(KEY("radii", KEY_VEC3, radii, "its three radii, as [x, y, z]", .required = true, POSITIVE), SIDES);
static const Key BOX_KEYS[] = SHAPE_KEYS(SIZE, ROUND);
static const Key WEDGE_KEYS[] = SHAPE_KEYS(SIZE);
static const Key CYLINDER_KEYS[] = SHAPE_KEYS(RADIUS, HEIGHT, ROUND, SIDES, BASE);
static const Key CONE_KEYS[] = SHAPE_KEYS(
    RADIUS, HEIGHT, KEY("radius_top", KEY_NUMBER, radius_to, "the radius at its top", NOT_NEGATIVE), SIDES, BASE);
static const Key TORUS_KEYS[] = SHAPE_KEYS(
    RADIUS, KEY("thickness", KEY_NUMBER, thickness, "the radius of its tube", .required = true, POSITIVE), SIDES);
static const Key CAPSULE_KEYS[] =
    SHAPE_KEYS(KEY("from", KEY_VEC3, from, "the centre of one end", .required = true),
               KEY("to", KEY_VEC3, to, "the centre of the other end", .required = true), RADIUS, RADIUS_TO, SIDES);
static const Key TUBE_KEYS[] =
    SHAPE_KEYS(KEY("points", KEY_POINTS3, path, "its path, as [[x, y, z], ...]", .required = true), RADIUS, RADIUS_TO,
               SIDES, CURVED);
static const Key LOCK_KEYS[] =
    SHAPE_KEYS(KEY("points", KEY_POINTS3, path, "its path, as [[x, y, z], ...]", .required = true),
               KEY("width", KEY_NUMBER, width, "its full width at the first point", .required = true, POSITIVE),
               KEY("thickness", KEY_NUMBER, thickness, "its full thickness there", .required = true, POSITIVE),
               KEY("width_to", KEY_NUMBER, width_to, "its width at the last point; 0 gives a tip", NOT_NEGATIVE),
               KEY("thickness_to", KEY_NUMBER, thickness_to, "its thickness there", NOT_NEGATIVE),
               KEY("facing", KEY_VEC3, facing, "the way that its flat side looks"), CURVED);
static const Key LATHE_KEYS[] = SHAPE_KEYS(
    KEY("profile", KEY_POINTS2, outline, "the outline to spin about y, as [[radius, y], ...]", .required = true),
    KEY("smooth", KEY_BOOL, smooth, "whether the profile's corners are rounded"), SIDES);
static const Key EXTRUDE_KEYS[] = SHAPE_KEYS(
    KEY("points", KEY_POINTS2, outline, "its outline, as [[x, z], ...]"),
    KEY("holes", KEY_LIST, holes, "outlines to leave out", .schema = &HOLE_SCHEMA, BETWEEN(0, 1024)), HEIGHT, ROUND,
    KEY("offset", KEY_NUMBER, offset, "grows the outline, or shrinks it"),
    KEY("path", KEY_TEXT, drawing.path, "its outline, as SVG path data"),
    KEY("path_scale", KEY_NUMBER, drawing.path_scale, "metres in one of the path's units"),
    KEY("path_tolerance", KEY_NUMBER, drawing.tolerance, "metres that an edge may stray from its curve", POSITIVE),
    KEY("text", KEY_TEXT, drawing.text, "its outline, as letters"),
    KEY("font", KEY_TEXT, drawing.font, "a .ttf or .otf file, from the project's root"),
    KEY("text_size", KEY_NUMBER, drawing.text_size, "metres in an em", POSITIVE),
    KEY("text_align", KEY_CHOICE, drawing.align, "the place in each line that lies at x = 0",
        .choices = TEXT_ALIGN_NAMES),
    KEY("letter_spacing", KEY_NUMBER, drawing.letter_spacing, "metres added between letters"),
    KEY("line_spacing", KEY_NUMBER, drawing.line_spacing, "ems from one baseline to the next", POSITIVE),
    KEY("font_axes", KEY_TABLE, drawing.axes, "for a variable font, such as { wght: 700 }",
        .schema = &AXIS_SETTING_SCHEMA),
    KEY("kerning", KEY_BOOL, drawing.kerning, "spaces pairs of letters as the font asks"));
#undef OWNER

#define SHAPE_SCHEMA(NAME, name, finisher, ...)                                                                        \
    const Schema NAME##_SCHEMA = {name, sizeof(Shape), &(const Shape){.kind = SHAPE_##NAME, __VA_ARGS__}, NAME##_KEYS, \
                                  .finish = (finisher)}

SHAPE_SCHEMA(SPHERE, "a sphere", NULL, );
SHAPE_SCHEMA(ELLIPSOID, "an ellipsoid", NULL, );
SHAPE_SCHEMA(BOX, "a box", finish_box, );
SHAPE_SCHEMA(WEDGE, "a wedge", NULL, );
SHAPE_SCHEMA(CYLINDER, "a cylinder", NULL, );
SHAPE_SCHEMA(CONE, "a cone", NULL, );
SHAPE_SCHEMA(TORUS, "a torus", NULL, );
SHAPE_SCHEMA(CAPSULE, "a capsule", finish_path, );
SHAPE_SCHEMA(TUBE, "a tube", finish_path, );
SHAPE_SCHEMA(LOCK, "a lock", finish_lock, .facing = {{0, 0, 1}});
SHAPE_SCHEMA(LATHE, "a lathe", finish_lathe, .smooth = true);
SHAPE_SCHEMA(EXTRUDE, "an extrude", finish_extrude, .drawing = DRAWING_DEFAULTS);

const char *shape_name(ShapeKind kind)
{
    static const char *const NAMES[] = {
        [SHAPE_NONE] = "part",       [SHAPE_SPHERE] = "sphere", [SHAPE_ELLIPSOID] = "ellipsoid",
        [SHAPE_BOX] = "box",         [SHAPE_WEDGE] = "wedge",   [SHAPE_CYLINDER] = "cylinder",
        [SHAPE_CONE] = "cone",       [SHAPE_TORUS] = "torus",   [SHAPE_CAPSULE] = "capsule",
        [SHAPE_TUBE] = "tube",       [SHAPE_LOCK] = "lock",     [SHAPE_LATHE] = "lathe",
        [SHAPE_EXTRUDE] = "extrude", [SHAPE_LOFT] = "loft",
    };
    return NAMES[kind];
}

#include "notation/loft.h"

#include "base/maths.h"
#include "notation/shape.h"

enum { MOST_SECTIONS = 128, MOST_POINTS = 64 };

static const char *const PROFILE_NAMES[] = {"oval", "airfoil", NULL};

#define OWNER LoftSection
static const Key SECTION_KEYS[] = {
    KEY("at", KEY_VEC3, at, "its centre", .required = true),
    KEY("size", KEY_VEC2, size, "its full extent along the other two axes; 0 gives a tip or an edge", .required = true,
        NOT_NEGATIVE),
    KEY("square", KEY_NUMBER, square, "-1 is a diamond, 0 an ellipse and 1 a rectangle", BETWEEN(-1, 1)),
    {0},
};
#undef OWNER
static const Schema SECTION_SCHEMA = {"a section", sizeof(LoftSection), .keys = SECTION_KEYS};

#define OWNER Shape
static const Key LOFT_KEYS[] = {
    KEY("sections", KEY_LIST, loft.sections, "its cross-sections, in order along the axis", .required = true,
        .schema = &SECTION_SCHEMA),
    KEY("axis", KEY_CHOICE, loft.axis, "the axis that they lie across", .choices = AXIS_NAMES),
    KEY("profile", KEY_CHOICE, loft.profile, "an airfoil's nose points along the second axis of `size`",
        .choices = PROFILE_NAMES),
    KEY("points", KEY_POINTS2, outline, "a convex outline in place of the profile, from -1 to 1 both ways",
        BETWEEN(-1, 1)),
    KEY("smooth", KEY_BOOL, smooth, "whether it curves through its sections"),
    KEY("sides", KEY_COUNT, sides, "flat sides around its axis", BETWEEN(3, MOST_POINTS)),
    PLACEMENT_KEYS(placement),
    {0},
};
#undef OWNER

static void check_sections(Reader *reader, Shape *shape)
{
    LoftSection *sections = shape->loft.sections.items;
    int count = shape->loft.sections.count, axis = shape->loft.axis;
    if (count < 2 || count > MOST_SECTIONS) {
        source_report(reader->findings, reader->bad_value, shape->source, "sections", "give from 2 to 128",
                      "a loft cannot have %d sections", count);
        return;
    }
    bool falls = sections[count - 1].at.axis[axis] < sections[0].at.axis[axis];
    for (int i = 0; falls && i < count / 2; i++) {
        LoftSection first = sections[i];
        sections[i] = sections[count - 1 - i];
        sections[count - 1 - i] = first;
    }
    for (int i = 1; i < count; i++) {
        const LoftSection *section = &sections[i];
        bool is_flat = section->size.x * section->size.y == 0;
        if (section->at.axis[axis] - section[-1].at.axis[axis] < 1e-5f)
            source_report(reader->findings, reader->bad_value, section->source, "at",
                          "list them from one end to the other, or set `axis`",
                          "the sections do not follow each other along %s", AXIS_NAMES[axis]);
        else if (is_flat && (i < count - 1 || section[-1].size.x * section[-1].size.y == 0))
            source_report(reader->findings, reader->bad_value, section->source, "size", "give it a size",
                          "only an end beside a full section can have a size of 0");
    }
}

// Every point must lie on one side of every edge.
static bool is_convex(Points2 outline)
{
    bool left = false, right = false;
    for (int i = 0; i < outline.count; i++) {
        Vec2 from = outline.items[i], to = outline.items[(i + 1) % outline.count];
        for (const Vec2 *p = outline.items; p < outline.items + outline.count; p++) {
            float side = (to.x - from.x) * (p->y - from.y) - (to.y - from.y) * (p->x - from.x);
            left |= side > 1e-6f;
            right |= side < -1e-6f;
        }
    }
    return left != right;
}

static void finish_loft(Reader *reader, void *target)
{
    Shape *shape = target;
    check_sections(reader, shape);
    if (source_has(shape->source, "points") && (shape->outline.count > MOST_POINTS || !is_convex(shape->outline)))
        source_report(reader->findings, reader->bad_value, shape->source, "points",
                      "give from 3 to 64 in order, and make hollows with a cut", "the outline is not convex");
}

const Schema LOFT_SCHEMA = {"a loft", sizeof(Shape), &(const Shape){.kind = SHAPE_LOFT, .loft.axis = 2}, LOFT_KEYS,
                            .finish = finish_loft};

static Vec3 across(int axis, Vec2 flat)
{
    return axis == 0 ? vec3(0, flat.x, flat.y) : axis == 1 ? vec3(flat.x, 0, flat.y) : vec3(flat.x, flat.y, 0);
}

static Box section_box(const Loft *loft, const LoftSection *section)
{
    return box_around(section->at, vec3_scale(across(loft->axis, section->size), 0.5f));
}

Box loft_box(const Loft *loft)
{
    Box box = box_empty();
    for (int i = 0; i < loft->sections.count; i++)
        box = box_union(box, section_box(loft, &loft->sections.items[i]));
    return box;
}

// The slope at a section, by the harmonic mean (Fritsch and Butland 1984), with which a curve never overshoots.
static double slope_at(const double places[4], const double values[4], int k)
{
    double before = (values[k] - values[k - 1]) / fmax(places[k] - places[k - 1], 1e-9);
    double after = (values[k + 1] - values[k]) / fmax(places[k + 1] - places[k], 1e-9);
    if (places[k] == places[k - 1] || places[k] == places[k + 1]) return before + after; // an end
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

static float curve_between(const double places[4], const double values[4], double t)
{
    double length = places[2] - places[1], rest = 1 - t;
    double bend = rest * slope_at(places, values, 1) - t * slope_at(places, values, 2);
    return (float)(values[1] + (values[2] - values[1]) * t * t * (3 - 2 * t) + length * t * rest * bend);
}

// It is the sides of the sections' boxes that follow curves, so the loft stays inside loft_box.
static LoftSection section_between(const Loft *loft, int first, double t)
{
    if (t == 0) return loft->sections.items[first];
    double places[4], lows[3][4], highs[3][4], squares[4];
    for (int k = 0; k < 4; k++) {
        const LoftSection *section = &loft->sections.items[clamp_int(first + k - 1, 0, loft->sections.count - 1)];
        Box box = section_box(loft, section);
        places[k] = section->at.axis[loft->axis];
        squares[k] = section->square;
        for (int axis = 0; axis < 3; axis++) {
            lows[axis][k] = box.min.axis[axis];
            highs[axis][k] = box.max.axis[axis];
        }
    }
    Box box;
    for (int axis = 0; axis < 3; axis++) {
        box.min.axis[axis] = curve_between(places, lows[axis], t);
        box.max.axis[axis] = curve_between(places, highs[axis], t);
    }
    Vec3 size = vec3_abs(box_size(box));
    return (LoftSection){.at = box_centre(box),
                         .size = {size.axis[loft->axis == 0], size.axis[loft->axis == 2 ? 1 : 2]},
                         .square = curve_between(places, squares, t)};
}

static double squared_off(double value, double square)
{
    if (fabs(value) < 1e-9) return 0;
    return square == 0 ? value : copysign(maths_pow(fabs(value), 1 - square), value);
}

// From -1 to 1 both ways.
static Double3 profile_point(const Shape *shape, double square, int side, int sides)
{
    static const double TEARDROP_WIDTH = 0.7698004;
    if (shape->outline.count) return double3(shape->outline.items[side].x, shape->outline.items[side].y, 0);
    double degrees = 360.0 * side / sides, sine = maths_sin_degrees(degrees), cosine = maths_cos_degrees(degrees);
    if (shape->loft.profile == LOFT_AIRFOIL)
        return double3(sine * fabs(maths_cos_degrees(degrees / 2)) / TEARDROP_WIDTH, cosine, 0);
    return double3(squared_off(sine, square), squared_off(cosine, square), 0);
}

static bool runs_anticlockwise(const Shape *shape, int sides)
{
    double area = 0;
    for (int k = 0; k < sides; k++)
        area += double3_cross(profile_point(shape, 0, k, sides), profile_point(shape, 0, (k + 1) % sides, sides)).z;
    return (area > 0) != (shape->loft.axis == 1); // x and z are left-handed about y
}

LoftRings loft_rings(Arena *arena, const Shape *shape, int sides, int pieces)
{
    const Loft *loft = &shape->loft;
    if (!shape->smooth || loft->sections.count == 2) pieces = 1;
    if (shape->outline.count) sides = shape->outline.count;
    int count = (loft->sections.count - 1) * pieces + 1;
    LoftRings rings = {ARENA_RAW(arena, Double3, count * sides), count, sides};
    bool is_forwards = runs_anticlockwise(shape, sides);
    for (int r = 0; r < count; r++) {
        LoftSection section = section_between(loft, r / pieces, (double)(r % pieces) / pieces);
        Double3 first = double3_from(across(loft->axis, (Vec2){section.size.x / 2, 0}));
        Double3 second = double3_from(across(loft->axis, (Vec2){0, section.size.y / 2}));
        for (int k = 0; k < sides; k++) {
            Double3 unit = profile_point(shape, section.square, is_forwards ? k : sides - 1 - k, sides);
            rings.points[r * sides + k] =
                double3_add_scaled(double3_add_scaled(double3_from(section.at), first, unit.x), second, unit.y);
        }
    }
    return rings;
}

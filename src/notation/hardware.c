#include "notation/hardware.h"

#include "base/maths.h"
#include "base/random.h"
#include "notation/model.h"

static const float PLANK_CHAMFER = 0.08f; // of its least side

#define OWNER RivetRing
static const Key RING_KEYS[] = {
    KEY("center", KEY_VEC3, center, "the middle of the ring", .required = true),
    KEY("radius", KEY_NUMBER, radius, "from there to each rivet", .required = true, POSITIVE),
    KEY("axis", KEY_CHOICE, axis, "that the ring goes round", .choices = AXIS_NAMES),
    {0},
};
#undef OWNER
static const Schema RING_SCHEMA = {"`around`", sizeof(RivetRing), &(const RivetRing){.axis = 1}, .keys = RING_KEYS};

#define OWNER Shape
#define SIDES KEY("sides", KEY_COUNT, sides, "flat sides around its axis", BETWEEN(3, 64))
static const Key RIVETS_KEYS[] = {
    KEY("count", KEY_COUNT, hardware.count, "how many", .required = true, BETWEEN(1, 256)),
    KEY("size", KEY_NUMBER, width, "the diameter of each", POSITIVE),
    KEY("along", KEY_POINTS3, hardware.along, "a line to space them on, from end to end"),
    KEY("around", KEY_MAP, hardware.around, "a ring to space them on", .schema = &RING_SCHEMA),
    SIDES,
    {0},
};
static const Key BAND_KEYS[] = {
    KEY("width", KEY_NUMBER, height, "its length along the axis", .required = true, POSITIVE),
    KEY("radius", KEY_NUMBER, radius, "that of what it goes round", POSITIVE),
    KEY("fit", KEY_NAMES, hardware.fit, "earlier ids to take the radius from"),
    KEY("thickness", KEY_NUMBER, thickness, "how far it stands out", POSITIVE),
    KEY("axis", KEY_CHOICE, hardware.axis, "that it goes round", .choices = AXIS_NAMES),
    SIDES,
    PLACEMENT_KEYS(placement),
    {0},
};
static const Key PLANKS_KEYS[] = {
    KEY("size", KEY_VEC3, size, "the box that they fill, as [x, y, z]", .required = true, POSITIVE),
    KEY("count", KEY_COUNT, hardware.count, "how many", .required = true, BETWEEN(1, 64)),
    KEY("gap", KEY_NUMBER, hardware.gap, "between one and the next", NOT_NEGATIVE),
    KEY("axis", KEY_CHOICE, hardware.axis, "along which they lie side by side", .choices = AXIS_NAMES),
    KEY("jitter", KEY_NUMBER, hardware.jitter, "the most of its length that a plank loses", BETWEEN(0, 0.999999)),
    KEY("seed", KEY_COUNT, hardware.seed, "picks other lengths", BETWEEN(0, UINT32_MAX)),
    PLACEMENT_KEYS(placement),
    {0},
};
static const Key BOLT_KEYS[] = {
    KEY("radius", KEY_NUMBER, radius, "to its corners", .required = true, POSITIVE),
    KEY("length", KEY_NUMBER, height, "along y", .required = true, POSITIVE),
    SIDES,
    PLACEMENT_KEYS(placement),
    {0},
};
static const Key SLIT_KEYS[] = {
    KEY("size", KEY_VEC3, size, "its full extent, as [x, y, z]", .required = true, POSITIVE),
    PLACEMENT_KEYS(placement),
    {0},
};
#undef OWNER

static void finish_rivets(Reader *reader, void *target)
{
    Shape *shape = target;
    shape->radius = shape->width / 2;
    bool has_line = source_has(shape->source, "along");
    if (has_line == source_has(shape->source, "around"))
        source_report(reader->findings, reader->bad_value, shape->source, NULL,
                      "write `along: [[x, y, z], [x, y, z]]` or `around: { center, radius }`",
                      "rivets go either along a line or around a ring");
    else if (has_line && shape->hardware.along.count < 2)
        source_report(reader->findings, reader->bad_value, shape->source, "along", "add the point where it ends",
                      "a line needs two points");
}

static void finish_band(Reader *reader, void *target)
{
    Shape *shape = target;
    if (!shape->hardware.fit.count && shape->radius == 0)
        source_report(reader->findings, reader->bad_value, shape->source, NULL, "add `radius`, or `fit: <id>`",
                      "the band has nothing to go round");
    if (shape->hardware.fit.count) shape->radius = shape->height; // until it is measured
    shape->radius += shape->thickness;
}

static float plank_width(const Shape *shape)
{
    const Hardware *planks = &shape->hardware;
    return (shape->size.axis[planks->axis] - planks->gap * (float)(planks->count - 1)) / (float)planks->count;
}

static void finish_planks(Reader *reader, void *target)
{
    const Shape *shape = target;
    if (plank_width(shape) > 1e-6f) return;
    source_report(reader->findings, reader->bad_value, shape->source, "gap", "use a smaller `gap`, or fewer planks",
                  "the gaps leave no room for %d planks", shape->hardware.count);
}

HARDWARE_SCHEMA(RIVETS, "`rivets`", SHAPE_SPHERE, finish_rivets, .width = 0.03f, .sides = 6);
HARDWARE_SCHEMA(BAND, "a band", SHAPE_CYLINDER, finish_band, .hardware.axis = 1, .thickness = 0.01f);
HARDWARE_SCHEMA(PLANKS, "`planks`", SHAPE_BOX, finish_planks, .hardware.gap = 0.01f);
HARDWARE_SCHEMA(BOLT, "a bolt", SHAPE_CYLINDER, NULL, .sides = 6);
HARDWARE_SCHEMA(SLIT, "a slit", SHAPE_BOX, NULL, );

const char *hardware_name(HardwareKind kind)
{
    static const char *const NAMES[] = {NULL,   "rivets",  "band", "planks", "bolt",
                                        "slit", "garment", "hand", "foot",   "eye"};
    return NAMES[kind];
}

static void check_plank_edges(Reader *reader, const Part *part)
{
    if (part->bevel > 0)
        source_report(reader->findings, reader->bad_value, part->source, "bevel", "use `chamfer`",
                      "planks are chamfered, and cannot have a `bevel` too");
    for (int i = 0; i < hardware_count(part); i++) {
        float least = vec3_least(hardware_item(reader->arena, part, i).shape.size);
        if (2 * part->chamfer < least) continue;
        source_report(reader->findings, reader->bad_value, part->source, "chamfer",
                      str_format(reader->arena, "use less than %g", least / 2), "%g is more than a plank has room for",
                      part->chamfer);
        return;
    }
}

void hardware_finish_part(Reader *reader, Part *part)
{
    const Hardware *hardware = &part->shape.hardware;
    if (hardware->kind == HARDWARE_NONE) return;
    bool is_paw = hardware->kind == HARDWARE_HAND || hardware->kind == HARDWARE_FOOT;
    if (!source_has(part->source, "hard")) part->hard = !is_paw && hardware->kind != HARDWARE_GARMENT;
    if (hardware->kind == HARDWARE_GARMENT) garment_finish_part(reader, part);
    if (hardware->kind == HARDWARE_EYE && !source_has(part->source, "at") && !source_has(part->shape.source, "at"))
        source_report(reader->findings, reader->bad_value, part->shape.source, NULL, "add `at`: a point on the face",
                      "an eye needs `at`");
    if (hardware->kind == HARDWARE_PLANKS) check_plank_edges(reader, part);
    if (hardware->kind == HARDWARE_BAND)
        part->shape.placement.rotate = vec3(hardware->axis == 2 ? 90 : 0, 0, hardware->axis == 0 ? -90 : 0);
    if (hardware->kind == HARDWARE_SLIT) {
        part->cut.cuts = true;
        part->color = (Swatch){0};
        part->material = "default";
        part->hard = false;
    }
}

int hardware_count(const Part *part)
{
    return max_int(part->shape.hardware.count, 1);
}

static Vec3 point_along(Points3 line, double share)
{
    double left = 0;
    for (int i = 1; i < line.count; i++)
        left += share * vec3_distance(line.items[i - 1], line.items[i]);
    for (int i = 1; i < line.count; i++) {
        double length = vec3_distance(line.items[i - 1], line.items[i]);
        if (left < length) return vec3_lerp(line.items[i - 1], line.items[i], (float)(left / length));
        left -= length;
    }
    return line.count ? line.items[line.count - 1] : vec3_all(0);
}

static Vec3 rivet_place(const Hardware *rivets, int index)
{
    const RivetRing *ring = &rivets->around;
    if (ring->radius == 0) return point_along(rivets->along, rivets->count > 1 ? index / (rivets->count - 1.0) : 0.5);
    Vec3 place = ring->center;
    place.axis[ring->axis == 0 ? 1 : 0] += ring->radius * (float)maths_sin_degrees(360.0 * index / rivets->count);
    place.axis[ring->axis == 2 ? 1 : 2] += ring->radius * (float)maths_cos_degrees(360.0 * index / rivets->count);
    return place;
}

static void shape_plank(Part *part, int index)
{
    Shape *shape = &part->shape;
    const Hardware *planks = &shape->hardware;
    NumpyRandom random = numpy_random_seeded((uint32_t)planks->seed);
    for (int skipped = 0; skipped < 2 * index; skipped++)
        numpy_random_uniform(&random);
    int across = planks->axis, first = across == 0 ? 1 : 0, second = across == 2 ? 1 : 2;
    int along = shape->size.axis[second] > shape->size.axis[first] ? second : first;
    float width = plank_width(shape),
          lost = (float)numpy_random_uniform(&random) * planks->jitter * shape->size.axis[along];

    Vec3 offset = vec3_all(0);
    offset.axis[across] = (width - shape->size.axis[across]) / 2 + (float)index * (width + planks->gap);
    offset.axis[along] = numpy_random_uniform(&random) < 0.5 ? lost / 2 : -lost / 2;
    shape->size.axis[across] = width;
    shape->size.axis[along] -= lost;
    if (!source_has(part->source, "chamfer")) part->chamfer = PLANK_CHAMFER * vec3_least(shape->size);

    placement_shift(&shape->placement, offset);
}

void hardware_strip_paint(Part *item)
{
    item->patterns = (__typeof__(item->patterns)){0};
    item->decal = (Decal){0};
    item->texture = (Tiling){0};
    item->gradient = (Gradient){0};
    item->color_blend = -1;
}

Part hardware_item(Arena *arena, const Part *part, int index)
{
    Part item = *part;
    const Hardware *hardware = &part->shape.hardware;
    if (hardware->kind == HARDWARE_PLANKS && hardware->count) shape_plank(&item, index);
    if (hardware->kind == HARDWARE_RIVETS) item.shape.placement.at = rivet_place(hardware, index);
    if (!hardware->count) return item; // its fields did not read well
    if (hardware->kind == HARDWARE_HAND || hardware->kind == HARDWARE_FOOT) paw_shape_item(arena, &item, index);
    if (hardware->kind == HARDWARE_EYE) eye_shape_item(&item, index);
    if (hardware->kind == HARDWARE_GARMENT) garment_shape_item(&item, index);
    return item;
}

static const char *wrapped_id(const Model *model, const Part *band, int index)
{
    const char *id = band->shape.hardware.fit.items[index];
    return band->is_twin ? model_twin_id(model, id) : id;
}

bool band_wraps(const Model *model, const Part *band, const Part *other)
{
    bool may_be_wrapped = other < band && part_adds(other) && other->shape.hardware.kind != HARDWARE_BAND;
    for (int i = 0; may_be_wrapped && i < band->shape.hardware.fit.count; i++)
        if (str_equal(other->id, wrapped_id(model, band, i))) return true;
    return false;
}

void bands_check(Findings *findings, const Model *model)
{
    EACH_ITEM (band, model->parts) {
        for (int i = 0; !model->is_template && i < band->shape.hardware.fit.count; i++) {
            const char *id = wrapped_id(model, band, i);
            const Part *other = model->parts.items;
            while (other < band && !(band_wraps(model, band, other) && str_equal(other->id, id)))
                other++;
            if (other == band && model_expect_bone(model, findings, RULE_E003, band->shape.source, "fit", id) >= 0)
                source_report(findings, RULE_E003, band->shape.source, "fit", "move the band down the list",
                              "no part before the band has the id '%s'", id);
        }
    }
}

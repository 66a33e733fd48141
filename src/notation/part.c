#include "notation/part.h"

#include "notation/fit.h"
#include "notation/scalars.h"

static bool read_axis_or_vector(Reader *reader, Value value, void *target)
{
    Vec3 *direction = target;
    Direction named;
    if (value.node->kind != NODE_LIST) {
        if (!read_direction(reader, value, &named)) return false;
        direction->axis[named.axis] = (float)named.sign;
        return true;
    }
    if (!read_numbers(reader, value, (Limits){0}, direction->axis, 3)) return false;
    *direction = vec3_unit(*direction);
    return !vec3_is_zero(*direction) ||
           value_fail(reader, value, "write x, y, z or a direction", "[0, 0, 0] is no axis");
}

#define OWNER PartArray
static const Key ARRAY_KEYS[] = {
    KEY("count", KEY_COUNT, count, "how many copies", .required = true, BETWEEN(1, 256)),
    KEY("step", KEY_VEC3, step, "for a row: from one copy to the next"),
    KEY("around", KEY_CUSTOM, around, "for a ring: its axis, as x, y, z or a vector", .read = read_axis_or_vector,
        .form = "{\"type\": [\"string\", \"array\"]}"),
    KEY("center", KEY_VEC3, center, "a point on the ring's axis"),
    KEY("angle", KEY_NUMBER, angle, "degrees from the ring's first copy to its last; 360 spaces them evenly"),
    {0},
};
#undef OWNER

static void finish_array(Reader *reader, void *target)
{
    Source source = ((PartArray *)target)->source;
    bool is_ring = source_has(source, "around") || source_has(source, "center") || source_has(source, "angle");
    if (is_ring ? source_has(source, "around") && !source_has(source, "step") : source_has(source, "step")) return;
    source_report(reader->findings, reader->bad_value, source, NULL,
                  "write { count, step } or { count, around, center, angle }", "an array is either a row or a ring");
}

static const Schema ARRAY_SCHEMA = {"`array`", sizeof(PartArray), &(const PartArray){.angle = 360}, ARRAY_KEYS,
                                    .finish = finish_array};

static const char *const SHELL_SIDE_NAMES[] = {"in", "both", NULL};

#define OWNER Shell
static const Key SHELL_KEYS[] = {
    KEY("thickness", KEY_NUMBER, thickness, "how far the wall reaches from the surface", .required = true, POSITIVE),
    KEY("side", KEY_CHOICE, side, "inwards only, or to both sides", .choices = SHELL_SIDE_NAMES),
    KEY("open", KEY_DIRECTION, open, "the half to leave out"),
    {0},
};
#undef OWNER

static void finish_shell(Reader *reader, void *target)
{
    (void)reader;
    Shell *shell = target;
    if (!source_has(shell->source, "thickness")) shell->side = SHELL_BOTH; // the bare number
}

static const Schema SHELL_SCHEMA = {"`shell`", sizeof(Shell), .keys = SHELL_KEYS, .shorthand = "thickness",
                                    .finish = finish_shell};

#define OWNER Noise
static const Key NOISE_KEYS[] = {
    KEY("amount", KEY_NUMBER, amount, "the height of the bumps, in metres", .required = true, NOT_NEGATIVE),
    KEY("scale", KEY_NUMBER, scale, "their size; larger is broader", BETWEEN(1e-4, LARGEST_NUMBER)),
    KEY("seed", KEY_COUNT, seed, "picks other bumps; by default the part's place in the list", BETWEEN(0, UINT32_MAX)),
    {0},
};
#undef OWNER

// Steeper bumps break up into a foam whose surface fills the whole grid.
static void finish_noise(Reader *reader, void *target)
{
    enum { MOST_STEEPNESS = 10 };
    const Noise *noise = target;
    if (noise->amount <= MOST_STEEPNESS * noise->scale) return;
    source_report(reader->findings, reader->bad_value, noise->source, "amount", "lower `amount`, or raise `scale`",
                  "bumps of %g m are over %d times their `scale` of %g m", noise->amount, MOST_STEEPNESS, noise->scale);
}

static const Schema NOISE_SCHEMA = {"`noise`", sizeof(Noise), &(const Noise){.scale = 0.2f}, NOISE_KEYS,
                                    .finish = finish_noise};

static bool read_cut(Reader *reader, Value value, void *target)
{
    CutTargets *cut = target;
    if (scalar_is_bool(value.node, &cut->cuts)) return true;
    cut->cuts = true;
    if (!schema_read_key(reader, &(Key){.type = KEY_NAMES}, value, &cut->ids)) return false;
    return cut->ids.count || value_fail(reader, value, "write true, or name some ids", "the list of ids is empty");
}

static bool read_mirror(Reader *reader, Value value, void *target)
{
    bool is_list = value.node->kind == NODE_LIST;
    for (int i = 0; i < (is_list ? value.node->count : 1); i++) {
        int axis = 0;
        if (!read_choice(reader, is_list ? value_entry(reader, value, i) : value, AXIS_NAMES, &axis)) return false;
        ((bool *)target)[axis] = true;
    }
    return true;
}

#define OWNER Part
#define SHAPE(name, NAME, doc) KEY(name, KEY_MAP, shape, doc, .schema = &NAME##_SCHEMA)
static const Key PART_KEYS[] = {
    SHAPE("sphere", SPHERE, "a ball"),
    SHAPE("ellipsoid", ELLIPSOID, "a ball with three radii"),
    SHAPE("box", BOX, "a box, with sharp or rounded edges"),
    SHAPE("wedge", WEDGE, "a gable whose ridge runs along x"),
    SHAPE("cylinder", CYLINDER, "a cylinder along y"),
    SHAPE("cone", CONE, "a cone along y, pointed or cut off"),
    SHAPE("torus", TORUS, "a ring around y"),
    SHAPE("capsule", CAPSULE, "a rod with round ends"),
    SHAPE("tube", TUBE, "capsules along a path"),
    SHAPE("lock", LOCK, "a flat blade along a path: hair, a feather, a leaf"),
    SHAPE("lathe", LATHE, "a profile spun about y"),
    SHAPE("extrude", EXTRUDE, "an outline pulled along y"),
    SHAPE("loft", LOFT, "a skin over cross-sections: a fuselage, a wing, a hull"),
    SHAPE("rivets", RIVETS, "small hard balls along a line or around a ring"),
    SHAPE("band", BAND, "a hard hoop around something"),
    SHAPE("planks", PLANKS, "chamfered boards that fill a box"),
    SHAPE("bolt", BOLT, "a hard six-sided head"),
    SHAPE("slit", SLIT, "a box that cuts"),
    SHAPE("garment", GARMENT, "cloth fitted over other parts"),
    SHAPE("hand", HAND, "a palm with fingers, hanging from its wrist"),
    SHAPE("foot", FOOT, "a sole with toes, pointing along z"),
    SHAPE("eye", EYE, "a ball in a socket, with a rim"),
    KEY("color", KEY_COLOR, color, "a colour from the palette"),
    KEY("material", KEY_TEXT, material, "one of the style's materials"),
    KEY("id", KEY_NAME, id, "the bone or node that it belongs to"),
    KEY("blend", KEY_CUSTOM, blend, "the gap, up to 1, across which it melts into what came before; none makes it hard",
        .read = read_blend, .form = "{\"type\": [\"number\", \"string\"]}"),
    KEY("cut", KEY_CUSTOM, cut, "removes it from what came before: true, or only from these ids", .read = read_cut,
        .form = "{\"type\": [\"boolean\", \"string\", \"array\"]}"),
    KEY("intersect", KEY_BOOL, intersect, "keeps only what came before and lies inside it"),
    PLACEMENT_KEYS(beside),
    KEY("mirror", KEY_CUSTOM, mirror, "shows it on both sides of x, y or z", .read = read_mirror,
        .form = "{\"type\": [\"string\", \"array\"]}"),
    KEY("mirror_id", KEY_NAME, mirror_id, "the id of its reflection"),
    KEY("array", KEY_MAP, array, "repeats it in a row or a ring", .schema = &ARRAY_SCHEMA),
    KEY("shell", KEY_MAP, shell, "makes it a hollow wall; a bare number reaches that far to both sides",
        .schema = &SHELL_SCHEMA),
    KEY("twist", KEY_NUMBER, twist, "degrees per metre about its own y", BETWEEN(-36000, 36000)),
    KEY("noise", KEY_MAP, noise, "soft bumps", .schema = &NOISE_SCHEMA),
    KEY("keep", KEY_BOOL, keep, "meshes it by itself, finely; small unblended parts do so unasked"),
    KEY("loose", KEY_BOOL, loose, "it is meant to float free"),
    KEY("hard", KEY_BOOL, hard, "makes it of exact polygons"),
    KEY("pattern", KEY_LIST, patterns, "a second colour in stripes, a band, checks or dots", .schema = &PATTERN_SCHEMA,
        BETWEEN(0, 64)),
    KEY("decal", KEY_MAP, decal, "an image on one side", .schema = &DECAL_SCHEMA),
    KEY("uv", KEY_MAP, uv, "texture coordinates for a game's own shader", .schema = &UV_SCHEMA),
    KEY("attr", KEY_TABLE, attributes, "named numbers on its vertices", .schema = &ATTRIBUTE_SCHEMA),
    KEY("chamfer", KEY_NUMBER, chamfer, "cuts its edges off flat, and makes it hard", NOT_NEGATIVE),
    KEY("bevel", KEY_NUMBER, bevel, "rounds its edges in flat steps, and makes it hard", NOT_NEGATIVE),
    KEY("segments", KEY_COUNT, segments, "the steps in its bevel", BETWEEN(1, 4)),
    KEY("last_lod", KEY_COUNT, last_lod, "the last `lod` that has this hard part or cut; 0 is the full model only",
        BETWEEN(0, 100)),
    KEY("bevel_edges", KEY_CHOICE, bevel_edges, "the edges that get the bevel or chamfer", .choices = BEVEL_EDGE_NAMES),

    KEY("fit", KEY_MAP, fit, "with `shell`: wraps the parts with these ids, as far as its own shape reaches",
        .schema = &FIT_SCHEMA),

    KEY("scale", KEY_SCALE, scale, "stretches it along its own axes", BETWEEN(0.01, 100)),
    KEY("blend_to", KEY_NAMES, blend_to, "the ids that it blends with; it meets all others crisply"),
    KEY("on", KEY_MAP, on, "places it on the surface of earlier parts", .schema = &PERCH_SCHEMA),
    KEY("gradient", KEY_MAP, gradient, "crisp bands from one colour to another", .schema = &GRADIENT_SCHEMA),
    KEY("color_blend", KEY_NUMBER, color_blend, "metres over which its colour fades into those that it blends with",
        BETWEEN(0, 0.5)),
    KEY("density", KEY_NUMBER, density, "multiplies its share of the budget", BETWEEN(0.25, 8)),
    KEY("resolution", KEY_NUMBER, resolution, "a finer cell for its surface", BETWEEN(0.0005, 0.5)),
    KEY("emission", KEY_NUMBER, emission, "its glow, in place of the material's", BETWEEN(0, 20)),
    KEY("folds", KEY_MAP, folds, "cloth folds around it", .schema = &FOLDS_SCHEMA),
    KEY("detail", KEY_BOOL, detail, "it shows in the normal map only"),
    KEY("skin_falloff", KEY_NUMBER, skin_falloff,
        "it follows its own bone alone, except this near to another's surface", BETWEEN(0, 0.5)),
    KEY("texture", KEY_CUSTOM, texture, "an image that repeats over it, or the name of one in `textures`",
        .read = read_part_tiling, .schema = &TILING_SCHEMA, .form = "{\"type\": [\"string\", \"object\"]}"),
    {0},
};
#undef OWNER

static void refuse(Reader *reader, const Part *part, const char *key, const char *cause, const char *fix)
{
    source_report(reader->findings, reader->bad_value, part->source, key, fix, "%s", cause);
}

static bool check_one_shape(Reader *reader, const Part *part)
{
    int shapes = 0;
    for (const Key *key = PART_KEYS; key->offset == offsetof(Part, shape); key++) {
        if (!source_has(part->source, key->name) || ++shapes < 2) continue;
        refuse(reader, part, key->name, "a part has one shape, and this is a second",
               "put `- ` before it to start a new part");
    }
    if (!shapes) refuse(reader, part, NULL, "the part has no shape", "add one, such as `sphere: { radius: 0.5 }`");
    return shapes == 1;
}

// What is written inside the shape wins over what is written beside it.
static void settle_placement(Reader *reader, Part *part)
{
    Shape *shape = &part->shape;
    if (!source_has(shape->source, "at")) shape->placement.at = part->beside.at;
    if (!source_has(shape->source, "rotate")) shape->placement.rotate = part->beside.rotate;
    if (!source_has(shape->source, "aim")) shape->placement.aim = part->beside.aim;
    const Aim *aim = &shape->placement.aim;
    if (aim->given && (source_has(shape->source, "at") || source_has(part->source, "at")))
        refuse(reader, part, NULL, "`aim` and `at` both place the part", "remove `at`");
    if (source_has(shape->source, "base")) {
        if (aim->given || source_has(shape->source, "at") || source_has(part->source, "at"))
            refuse(reader, part, NULL, "`base` places the part, and so does `at` or `aim`", "keep one");
        shape->placement.at = vec3_add(shape->base, mat3_apply(mat3_euler(shape->placement.rotate),
                                                               vec3(0, part->scale.y * shape->height / 2, 0)));
    }
    if (aim->given && shape->height == 0) shape->height = vec3_distance(aim->from, aim->to);
    shape_check_height(reader, shape);
}

static void check_joining(Reader *reader, const Part *part)
{
    static const char *const ONLY_WHEN_ADDING[] = {"pattern", "decal", "texture", "uv", "attr", "fit"};
    if (part->cut.cuts && part->intersect)
        refuse(reader, part, "intersect", "a part cannot both cut and intersect", "keep one");
    for (int i = 0; !part_adds(part) && i < COUNT_OF(ONLY_WHEN_ADDING); i++)
        if (source_has(part->source, ONLY_WHEN_ADDING[i]))
            refuse(reader, part, ONLY_WHEN_ADDING[i], "a cut or intersect adds no surface of its own",
                   "remove this field");
    if (part_adds(part) && part_is_fitted(part) && part->shell.thickness == 0)
        refuse(reader, part, "fit", "`fit` needs a wall", "add `shell: { thickness: 0.02 }`");
    if (part_adds(part) && !part->color.name)
        source_report(reader->findings, RULE_E004, part->source, NULL, "add `color:`, or `cut: true`",
                      "the part has no colour");
}

static void check_mirror_id(Reader *reader, const Part *part)
{
    if (!part->mirror_id) return;
    if (part->mirror[0] + part->mirror[1] + part->mirror[2] != 1)
        refuse(reader, part, "mirror_id", "`mirror_id` needs exactly one mirror axis", "add `mirror: x`");
    else if (str_equal(part->mirror_id, part->id))
        refuse(reader, part, "mirror_id", "`mirror_id` is the part's own id", "give the twin another, or remove it");
}

static void check_attributes(Reader *reader, const Part *part)
{
    for (int i = 0; i < part->attributes.count; i++) {
        Source source = part->attributes.items[i].source;
        if (name_is_plain(source.name) && source.name[0] >= 'a' && !strchr(source.name, '-') &&
            strlen(source.name) <= 32)
            continue;
        source_report(reader->findings, reader->bad_value, source, NULL,
                      "use up to 32 lower-case letters, digits and _, from a letter",
                      "'%.60s' cannot name an attribute", source.name);
    }
}

static void finish_part(Reader *reader, void *target)
{
    Part *part = target;
    if (!check_one_shape(reader, part)) return;
    settle_placement(reader, part);
    perch_finish_part(reader, part);
    hardware_finish_part(reader, part);
    hard_finish_part(reader, part);
    check_joining(reader, part);
    check_mirror_id(reader, part);
    check_attributes(reader, part);
    sculpt_finish_part(reader, part);
}

const Schema PART_SCHEMA = {"a part", sizeof(Part),
                            &(const Part){.id = "root",
                                          .material = "default",
                                          .uv.projection = UV_NONE,
                                          .scale = {{1, 1, 1}},
                                          .density = 1,
                                          .segments = 2,
                                          .last_lod = INT32_MAX,
                                          .color_blend = -1,
                                          .emission = -1,
                                          .skin_falloff = -1},
                            PART_KEYS, .finish = finish_part};

const char *part_label(Arena *arena, const Part *part)
{
    const char *hardware = hardware_name(part->shape.hardware.kind);
    const char *label =
        str_format(arena, "%s %d", hardware ? hardware : shape_name(part->shape.kind), part->number + 1);
    const char *written_id = part->is_twin ? part->mirror_id : part->id;
    return str_equal(written_id, "root") ? label : str_format(arena, "%s (%s)", label, written_id);
}

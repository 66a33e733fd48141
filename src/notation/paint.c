#include "notation/paint.h"

#include "notation/scalars.h"

static const char *const PATTERN_NAMES[] = {"stripes", "band", "checker", "dots", "pixel", NULL};
static const char *const PAINT_NAMES[] = {"auto", "cut", "map", NULL};
static const char *const FRAME_NAMES[] = {"model", "part", NULL};

bool read_pixel_rows(Reader *reader, Value value, void *target)
{
    const StrList *rows = target;
    if (!schema_read_key(reader, &(Key){.type = KEY_TEXTS}, value, target)) return false;
    if (!rows->count || !*rows->items[0])
        return value_fail(reader, value, "write rows such as [\"a.\", \".a\"]", "the picture is empty");
    for (int i = 0; i < rows->count; i++) {
        for (const char *pixel = rows->items[i]; *pixel; pixel++)
            if (*pixel < ' ' || *pixel > '~')
                return value_fail(reader, value, "use ASCII letters, digits and signs",
                                  "row %d has a character that cannot be a pixel", i + 1);
        if (strlen(rows->items[i]) != strlen(rows->items[0]))
            return value_fail(reader, value, "fill short rows with dots", "row %d is %zu pixels long, and row 1 is %zu",
                              i + 1, strlen(rows->items[i]), strlen(rows->items[0]));
    }
    return true;
}

static bool read_repeat(Reader *reader, Value value, void *target)
{
    bool is_auto = value.node->kind == NODE_SCALAR && str_equal(value.node->text, "auto");
    return is_auto || read_count(reader, value, (Limits){1, 256, false}, target);
}

#define OWNER Pattern
static const Key PATTERN_KEYS[] = {
    KEY("type", KEY_CHOICE, kind, "stripes, band, checker, dots or pixel", .required = true, .choices = PATTERN_NAMES),
    KEY("color", KEY_COLOR, color, "the second colour", .required = true),
    KEY("size", KEY_NUMBER, size, "metres from one repeat to the next; a band's thickness", POSITIVE),
    KEY("width", KEY_NUMBER, width, "the share of each repeat that a stripe or dot covers", ABOVE(0, 0.9999)),
    KEY("axis", KEY_CHOICE, axis, "the direction across the stripes or band", .choices = AXIS_NAMES),
    KEY("at", KEY_NUMBER, at, "where a band's middle lies along the axis"),
    KEY("frame", KEY_CHOICE, frame, "whose axes and origin it uses", .choices = FRAME_NAMES),
    KEY("offset", KEY_VEC3, offset, "shifts stripes, checks or dots"),
    KEY("jitter", KEY_NUMBER, jitter, "how far dots stray; 1 is half a cell each way", BETWEEN(0, 1)),
    KEY("vary", KEY_NUMBER, vary, "the share by which dots differ in size", BETWEEN(0, 1)),
    KEY("seed", KEY_COUNT, seed, "picks other dots; by default the place in the list", BETWEEN(0, UINT32_MAX)),
    KEY("rows", KEY_TEXTS, pixels.rows, "pixels as text, from the top; dots and spaces are bare",
        .read = read_pixel_rows),
    KEY("image", KEY_TEXT, pixels.image, "or as a PNG file: its opaque pixels, or else its dark ones"),
    KEY("repeat", KEY_CUSTOM, pixels.repeat, "times around the part; auto makes the pixels square", .read = read_repeat,
        .form = "{\"type\": [\"integer\", \"string\"]}"),
    KEY("paint", KEY_CHOICE, paint, "cut into the mesh, or drawn in the colour map", .choices = PAINT_NAMES),
    {0},
};
#undef OWNER

static void finish_pattern(Reader *reader, void *target)
{
    static const struct {
        const char *key;
        PatternKind kind;
    } OWN_KEYS[] = {{"jitter", PATTERN_DOTS},
                    {"vary", PATTERN_DOTS},
                    {"rows", PATTERN_PIXEL},
                    {"image", PATTERN_PIXEL},
                    {"repeat", PATTERN_PIXEL}};
    Pattern *pattern = target;
    Source source = pattern->source;
    for (int i = 0; i < COUNT_OF(OWN_KEYS); i++)
        if (pattern->kind != OWN_KEYS[i].kind && source_has(source, OWN_KEYS[i].key))
            source_report(reader->findings, reader->bad_value, source, OWN_KEYS[i].key, "remove it",
                          "only `type: %s` takes `%s`", PATTERN_NAMES[OWN_KEYS[i].kind], OWN_KEYS[i].key);
    if (pattern->kind == PATTERN_BAND || pattern->kind == PATTERN_PIXEL) pattern->offset = vec3_all(0);
    if (pattern->kind != PATTERN_PIXEL) return;
    if (!source_has(source, "frame")) pattern->frame = FRAME_PART;
    if (source_has(source, "rows") == source_has(source, "image"))
        source_report(reader->findings, reader->bad_value, source, NULL, "give either `rows` or `image`",
                      "a pixel pattern needs one picture");
}

const Schema PATTERN_SCHEMA = {"a pattern", sizeof(Pattern), &(const Pattern){.size = 0.1f, .width = 0.5f, .axis = 1},
                               .keys = PATTERN_KEYS, .finish = finish_pattern};

#define OWNER Decal
static const Key DECAL_KEYS[] = {
    KEY("image", KEY_TEXT, image, "a PNG file, from the project's root", .required = true),
    KEY("at", KEY_VEC3, at, "its centre, on or near the surface", .required = true),
    KEY("size", KEY_VEC2, size, "its width and height, in metres", POSITIVE),
    KEY("axis", KEY_DIRECTION, facing, "the way that it faces"),
    KEY("texel", KEY_NUMBER, texel, "metres a pixel, in place of `size`", POSITIVE),
    KEY("per_copy", KEY_BOOL, per_copy, "it shows on every copy of an array, as on the first"),
    {0},
};
#undef OWNER

static void finish_decal(Reader *reader, void *target)
{
    Source source = ((Decal *)target)->source;
    if (source_has(source, "size") == source_has(source, "texel"))
        source_report(reader->findings, reader->bad_value, source, NULL, "give either `size: [w, h]` or `texel`",
                      "a decal needs one size");
}

const Schema DECAL_SCHEMA = {"a decal", sizeof(Decal), &(const Decal){.facing = {2, 1}}, .keys = DECAL_KEYS,
                             .finish = finish_decal};

static const char *const PROJECTION_NAMES[] = {"cylindrical", "spherical", "box", "along", NULL};

#define OWNER UvMapping
static const Key UV_KEYS[] = {
    KEY("project", KEY_CHOICE, projection, "cylindrical, spherical, box or along", .required = true,
        .choices = PROJECTION_NAMES),
    KEY("axis", KEY_CHOICE, axis, "the axis that it wraps around", .choices = AXIS_NAMES),
    KEY("scale", KEY_VEC2, scale, "multiplies u and v"),
    {0},
};
#undef OWNER

const Schema UV_SCHEMA = {"`uv`", sizeof(UvMapping), &(const UvMapping){.axis = 1, .scale = {1, 1}}, UV_KEYS,
                          .shorthand = "project"};

#define OWNER Attribute
static const Key ATTRIBUTE_KEYS[] = {KEY("value", KEY_NUMBER, value, "its value on this part", .required = true), {0}};
#undef OWNER

const Schema ATTRIBUTE_SCHEMA = {"an attribute", sizeof(Attribute), .keys = ATTRIBUTE_KEYS, .shorthand = "value",
                                 .always_shorthand = true};

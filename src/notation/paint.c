#include "notation/paint.h"

static const char *const PATTERN_NAMES[] = {"stripes", "band", "checker", "dots", NULL};
static const char *const FRAME_NAMES[] = {"model", "part", NULL};

#define OWNER Pattern
static const Key PATTERN_KEYS[] = {
    KEY("type", KEY_CHOICE, kind, "stripes, band, checker or dots", .required = true, .choices = PATTERN_NAMES),
    KEY("color", KEY_COLOR, color, "the second colour", .required = true),
    KEY("size", KEY_NUMBER, size, "metres from one repeat to the next; a band's thickness", POSITIVE),
    KEY("width", KEY_NUMBER, width, "the share of each repeat that a stripe or dot covers", ABOVE(0, 0.9999)),
    KEY("axis", KEY_CHOICE, axis, "the direction across the stripes or band", .choices = AXIS_NAMES),
    KEY("at", KEY_NUMBER, at, "where a band's middle lies along the axis"),
    KEY("frame", KEY_CHOICE, frame, "whose axes and origin it uses", .choices = FRAME_NAMES),
    PLANNED("offset"),
    PLANNED("jitter"),
    PLANNED("vary"),
    PLANNED("seed"),
    PLANNED("rows"),
    PLANNED("image"),
    PLANNED("repeat"),
    PLANNED("paint"),
    {0},
};
#undef OWNER

const Schema PATTERN_SCHEMA = {"a pattern", sizeof(Pattern), &(const Pattern){.size = 0.1f, .width = 0.5f, .axis = 1},
                               .keys = PATTERN_KEYS};

#define OWNER Decal
static const Key DECAL_KEYS[] = {
    KEY("image", KEY_TEXT, image, "a PNG file, from the project's root", .required = true),
    KEY("at", KEY_VEC3, at, "its centre, on or near the surface", .required = true),
    KEY("size", KEY_VEC2, size, "its width and height, in metres", .required = true, POSITIVE),
    KEY("axis", KEY_DIRECTION, facing, "the way that it faces"),
    PLANNED("texel"),
    PLANNED("per_copy"),
    {0},
};
#undef OWNER

const Schema DECAL_SCHEMA = {"a decal", sizeof(Decal), &(const Decal){.facing = {2, 1}}, .keys = DECAL_KEYS};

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

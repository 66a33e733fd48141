#include "notation/anatomy.h"

#include "notation/part.h"

enum { DIGIT_BONES = 3 };
enum { EYE_SOCKET, EYE_BALL, EYE_RIM };

static const float PALM_SHARE = 0.48f, SOLE_SHARE = 0.62f, BALL_SHARE = 0.98f;
static const float BONE_SHARES[DIGIT_BONES] = {0.42f, 0.32f, 0.26f};
static const float TAPER = 0.09f; // of a digit's radius, lost along each bone

#define OWNER Shape
#define PAW_KEYS                                                                                                  \
    KEY("length", KEY_NUMBER, hardware.paw.length, "from its back to the longest tip", POSITIVE),                 \
        KEY("width", KEY_NUMBER, hardware.paw.width, "across the digits", POSITIVE),                              \
        KEY("curl", KEY_NUMBER, hardware.paw.curl, "degrees that each digit bends in all", BETWEEN(-90, 270)),    \
        KEY("spread", KEY_NUMBER, hardware.paw.spread, "degrees from one digit to the next", BETWEEN(0, 45)),     \
        KEY("knuckles", KEY_NUMBER, hardware.paw.knuckles, "the share by which the joints swell", BETWEEN(0, 1)), \
        KEY("nail", KEY_NUMBER, hardware.paw.nail, "the length of its claws", NOT_NEGATIVE),                      \
        KEY("nail_color", KEY_COLOR, hardware.paw.nail_color, "their colour"), PLACEMENT_KEYS(placement)
static const Key HAND_KEYS[] = {
    KEY("fingers", KEY_COUNT, hardware.paw.digits, "how many, without the thumb", BETWEEN(1, 6)),
    KEY("thumb", KEY_BOOL, hardware.paw.has_thumb, "whether it has one"),
    PAW_KEYS,
    {0},
};
static const Key FOOT_KEYS[] = {
    KEY("toes", KEY_COUNT, hardware.paw.digits, "how many", BETWEEN(1, 6)),
    KEY("heel", KEY_BOOL, hardware.paw.has_heel, "whether it has one"),
    PAW_KEYS,
    {0},
};
static const Key EYE_KEYS[] = {
    KEY("at", KEY_VEC3, placement.at, "its middle, on the face"),
    KEY("facing", KEY_VEC3, facing, "the way that it looks"),
    KEY("radius", KEY_NUMBER, radius, "that of its socket", POSITIVE),
    KEY("depth", KEY_NUMBER, hardware.eye.depth, "radii from the face down to the ball", BETWEEN(0, 2)),
    KEY("rim", KEY_NUMBER, hardware.eye.rim, "the ring's thickness, as a share of the radius", BETWEEN(0, 0.5)),
    KEY("rim_color", KEY_COLOR, hardware.eye.rim_color, "the ring's colour"),
    KEY("rim_material", KEY_TEXT, hardware.eye.rim_material, "the ring's material"),
    KEY("rim_emission", KEY_NUMBER, hardware.eye.rim_emission, "the ring's glow", BETWEEN(0, 20)),
    KEY("in", KEY_NAMES, hardware.eye.in, "the ids that the socket is cut in; by default all"),
    {0},
};
#undef OWNER

static int items_per_digit(const Paw *paw)
{
    return DIGIT_BONES + (paw->nail > 0);
}

static void finish_paw(Reader *reader, void *target)
{
    (void)reader;
    Hardware *hardware = &((Shape *)target)->hardware;
    Paw *paw = &hardware->paw;
    if (paw->width == 0) paw->width = (hardware->kind == HARDWARE_HAND ? 0.5f : 0.42f) * paw->length;
    hardware->count = 1 + paw->has_heel + (paw->digits + paw->has_thumb) * items_per_digit(paw);
}

static void finish_eye(Reader *reader, void *target)
{
    Shape *shape = target;
    shape->hardware.count = shape->hardware.eye.rim > 0 ? EYE_RIM + 1 : EYE_RIM;
    if (vec3_is_zero(shape->facing))
        source_report(reader->findings, reader->bad_value, shape->source, "facing", "give the way that it looks",
                      "[0, 0, 0] is no direction");
}

HARDWARE_SCHEMA(HAND, "a hand", SHAPE_SPHERE, finish_paw, .radius = 0.1f,
                .hardware.paw = {0.2f, .digits = 4, .has_thumb = true, .curl = 30, .spread = 8, .knuckles = 0.04f});
HARDWARE_SCHEMA(FOOT, "a foot", SHAPE_SPHERE, finish_paw, .radius = 0.1f,
                .hardware.paw = {0.26f, .digits = 5, .has_heel = true, .curl = 10, .spread = 6, .knuckles = 0.04f});
HARDWARE_SCHEMA(EYE, "an eye", SHAPE_SPHERE, finish_eye, .radius = 0.03f, .facing = {{0, 0, 1}},
                .hardware.eye = {0.4f, 0.15f, -1, .rim_material = "default"});

// A finger or toe, before it bends.
typedef struct Digit {
    Vec3 root, forwards, inwards; // it curls from the second towards the third
    float length, radius, curl;
    float floor; // its underside stays above this y
} Digit;

static Digit finger_or_toe(const Hardware *hardware, int number)
{
    const Paw *paw = &hardware->paw;
    float place = (float)number - (float)(paw->digits - 1) / 2, side = 2 * place / (float)paw->digits; // -1 to 1
    float radius = min_float(0.47f / (float)paw->digits, 0.17f) * paw->width, across = 0.44f * side * paw->width;
    float shortening = 1 - 0.25f * side * side;
    if (hardware->kind == HARDWARE_HAND) {
        float start = PALM_SHARE * paw->length * (0.85f - 0.12f * side * side);
        return (Digit){vec3(0, -start, across),
                       mat3_apply(mat3_about(vec3_axis(0), -place * paw->spread), vec3(0, -1, 0)),
                       vec3(-1, 0, 0),
                       max_float(shortening * (paw->length - start - radius), radius),
                       radius,
                       paw->curl,
                       -FLT_MAX};
    }
    radius *= 1.15f;
    float start = paw->length * (SOLE_SHARE - 0.3f - 0.07f * side * side);
    return (Digit){vec3(0.9f * across, 0.085f * paw->length, start),
                   mat3_apply(mat3_about(vec3_axis(1), place * paw->spread), vec3(0, 0, 1)),
                   vec3(0, -1, 0),
                   max_float(shortening * (0.8f * paw->length - start - radius), radius),
                   radius,
                   2 * paw->curl,
                   0};
}

static Digit thumb(const Hardware *hardware)
{
    const Paw *paw = &hardware->paw;
    Digit digit = finger_or_toe(hardware, 0);
    digit.root = vec3(-0.05f * paw->width, -0.16f * paw->length, 0.3f * paw->width);
    digit.forwards = vec3(0, -0.6f, 0.8f);
    digit.inwards = vec3_unit(vec3(-1, -0.8f, -0.6f));
    digit.length = 0.4f * paw->length;
    digit.radius *= 1.15f;
    digit.curl = paw->curl / 2 + 15;
    return digit;
}

// `bone` counts from the root, and the one after the last is the claw.
static void shape_bone(Arena *arena, Part *item, Digit digit, int bone)
{
    Shape *shape = &item->shape;
    const Paw *paw = &shape->hardware.paw;
    Vec3 hinge = vec3_cross(digit.forwards, digit.inwards);
    shape->to = digit.root;
    for (int k = 0; k <= bone; k++) {
        bool is_claw = k == DIGIT_BONES;
        float radius = digit.radius * (1 - TAPER * (float)k);
        shape->radius = radius * (is_claw ? 0.75f : 1 + paw->knuckles);
        shape->radius_to = is_claw ? 0.12f * radius : radius - TAPER * digit.radius;
        shape->from = shape->to;
        shape->from.y = max_float(shape->from.y, digit.floor + shape->radius);
        Mat3 bend = mat3_about(hinge, digit.curl * (float)min_int(k + 1, DIGIT_BONES) / DIGIT_BONES);
        float length = is_claw ? radius + paw->nail - shape->radius_to : BONE_SHARES[k] * digit.length;
        shape->to = vec3_add_scaled(shape->from, mat3_apply(bend, digit.forwards), length);
        shape->to.y = max_float(shape->to.y, digit.floor + shape->radius_to);
    }
    shape->kind = SHAPE_CAPSULE;
    LIST_PUSH(arena, shape->path, shape->from);
    LIST_PUSH(arena, shape->path, shape->to);
    item->blend = (bone ? 0.05f : 0.4f) * digit.radius;
    if (bone < DIGIT_BONES) return;
    hardware_strip_paint(item);
    if (paw->nail_color.name) item->color = paw->nail_color;
}

static void shape_pad(Part *item, Vec3 centre, Vec3 radii)
{
    item->shape.kind = SHAPE_ELLIPSOID;
    item->shape.radii = radii;
    placement_shift(&item->shape.placement, vec3_mul(centre, item->scale));
}

void paw_shape_item(Arena *arena, Part *item, int index)
{
    const Hardware *hardware = &item->shape.hardware;
    const Paw *paw = &hardware->paw;
    float length = paw->length, palm = PALM_SHARE * length / 2, sole = SOLE_SHARE * length / 2;
    if (index > 0) item->blend_to = (StrList){0};
    if (index == 0 && hardware->kind == HARDWARE_HAND) {
        shape_pad(item, vec3(0, -palm, 0), vec3(0.2f * paw->width, palm, paw->width / 2));
    } else if (index == 0) {
        shape_pad(item, vec3(0, 0.11f * length, sole - 0.2f * length), vec3(paw->width / 2, 0.11f * length, sole));
    } else if (index == 1 && paw->has_heel) {
        shape_pad(item, vec3(0, 0.17f * length, -0.04f * length),
                  vec3(0.36f * paw->width, 0.16f * length, 0.16f * length));
        item->blend = 0.04f * length;
    } else {
        int number = (index - 1 - paw->has_heel) / items_per_digit(paw);
        shape_bone(arena, item, number < paw->digits ? finger_or_toe(hardware, number) : thumb(hardware),
                   (index - 1 - paw->has_heel) % items_per_digit(paw));
    }
}

void eye_shape_item(Part *item, int index)
{
    Shape *shape = &item->shape;
    const Eye *eye = &shape->hardware.eye;
    float radius = shape->radius, ball_depth = (eye->depth + BALL_SHARE) * radius;
    Vec3 at = shape->placement.at, facing = vec3_unit(shape->facing);
    shape->placement = (Placement){at, .aim = {.from = vec3_sub(at, facing), vec3_add(at, facing), .given = true}};
    item->hard = index != EYE_SOCKET;
    if (index == EYE_BALL) {
        shape->radius = BALL_SHARE * radius;
        placement_shift(&shape->placement, vec3(0, -ball_depth, 0));
        return;
    }
    hardware_strip_paint(item);
    if (index == EYE_SOCKET) {
        shape->kind = SHAPE_CYLINDER;
        shape->height = ball_depth + radius;
        placement_shift(&shape->placement, vec3(0, (radius - ball_depth) / 2, 0));
        item->cut = (CutTargets){true, eye->in};
        item->material = "default";
        item->emission = -1;
        return;
    }
    shape->kind = SHAPE_TORUS;
    shape->thickness = eye->rim * radius / 2;
    if (eye->rim_color.name) item->color = eye->rim_color;
    item->material = eye->rim_material;
    item->emission = eye->rim_emission;
}

#include "notation/effect.h"

#include <stdlib.h>

#include "notation/scalars.h"

enum { MOST_PARTICLES = 100000 };

#define OWNER Velocities
static const Key VELOCITY_KEYS[] = {
    KEY("min", KEY_VEC3, min, "the least along each axis", .required = true),
    KEY("max", KEY_VEC3, max, "the most along each axis", .required = true),
    {0},
};
#undef OWNER

static void finish_velocities(Reader *reader __attribute__((unused)), void *target)
{
    Velocities *velocities = target;
    if (!source_has(velocities->source, "max")) velocities->max = velocities->min;
}

static const Schema VELOCITY_SCHEMA = {"a velocity", sizeof(Velocities), .keys = VELOCITY_KEYS, .shorthand = "min",
                                       .finish = finish_velocities};

static bool read_gravity(Reader *reader, Value value, void *target)
{
    Vec3 *gravity = target;
    if (value.node->kind == NODE_LIST) return read_numbers(reader, value, (Limits){0}, gravity->axis, 3);
    bool ok = read_number(reader, value, (Limits){0}, &gravity->y);
    *gravity = vec3_reflect(*gravity, 1);
    return ok;
}

static int by_share(const void *a, const void *b)
{
    float first = ((const Vec2 *)a)->x, second = ((const Vec2 *)b)->x;
    return (first > second) - (first < second);
}

static bool read_envelope(Reader *reader, Value value, void *target)
{
    Points2 *keys = target;
    if (value.node->kind == NODE_LIST || (value.node->kind == NODE_MAP && !value.node->count))
        return value_fail(reader, value, "write one number, or { 0: 1, 1: 0 }", "expected values over the life");
    bool is_steady = value.node->kind != NODE_MAP, ok = true;
    for (int i = 0; i < (is_steady ? 1 : value.node->count); i++) {
        Vec2 key = {0};
        if (!is_steady) ok &= read_number(reader, value_key(reader, value, i), (Limits){0, 1, false}, &key.x);
        ok &= read_number(reader, is_steady ? value : value_entry(reader, value, i), (Limits){0}, &key.y);
        LIST_PUSH(reader->arena, *keys, key);
    }
    qsort(keys->items, (size_t)keys->count, sizeof(Vec2), by_share);
    for (int i = 1; ok && i < keys->count; i++)
        if (keys->items[i].x == keys->items[i - 1].x)
            return value_fail(reader, value, "keep one", "there are two values at %g", keys->items[i].x);
    return ok;
}

#define ENVELOPE .read = read_envelope, .form = "{\"type\": [\"number\", \"object\"]}"
#define OWNER Emitter
static const Key EMITTER_KEYS[] = {
    KEY("model", KEY_NAME, model, "the model that each particle is", .required = true),
    KEY("count", KEY_COUNT, count, "how many", BETWEEN(1, 1000)),
    KEY("at", KEY_VEC3, at, "where they start"),
    KEY("spread", KEY_NUMBER, spread, "the radius of the ball that they start in", NOT_NEGATIVE),
    KEY("delay", KEY_CUSTOM, delay, "seconds until each appears, or [low, high]", .read = read_not_negative_range,
        .form = PAIR_FORM),
    KEY("life", KEY_CUSTOM, life, "seconds that each lasts, or [low, high]", .read = read_positive_range,
        .form = PAIR_FORM),
    KEY("velocity", KEY_MAP, velocity, "metres a second: [x, y, z], or `min` and `max`", .schema = &VELOCITY_SCHEMA),
    KEY("burst", KEY_CUSTOM, burst, "speed added in a random direction, or [low, high]", .read = read_any_range,
        .form = PAIR_FORM),
    KEY("gravity", KEY_CUSTOM, gravity, "acceleration downwards, or [x, y, z]", .read = read_gravity,
        .form = NUMBERS_FORM),
    KEY("drag", KEY_NUMBER, drag, "the rate at which speed is lost, per second", NOT_NEGATIVE),
    KEY("spin", KEY_CUSTOM, spin, "degrees a second about a random axis, or [low, high]", .read = read_any_range,
        .form = PAIR_FORM),
    KEY("scale", KEY_CUSTOM, scale, "size, by share of the life", ENVELOPE),
    KEY("heat", KEY_CUSTOM, heat, "a value for the game's shader, by share of the life", ENVELOPE),
    KEY("fade", KEY_CUSTOM, fade, "opacity, by share of the life", ENVELOPE),
    KEY("bounce", KEY_NUMBER, bounce, "the share of its upright speed that it keeps at the floor", BETWEEN(0, 1)),
    KEY("friction", KEY_NUMBER, friction, "the share of its level speed that it keeps there", BETWEEN(0, 1)),
    KEY("settle", KEY_BOOL, settle, "it comes to rest once it is slow on the floor"),
    {0},
};
#undef OWNER

static const Emitter EMITTER_DEFAULTS = {.count = 1, .life = {1, 1}, .bounce = 0.3f, .friction = 0.6f, .settle = true};
static const Schema EMITTER_SCHEMA = {"an emitter", sizeof(Emitter), &EMITTER_DEFAULTS, .keys = EMITTER_KEYS};

static void finish_effect(Reader *reader, void *target)
{
    const Effect *effect = target;
    int64_t particles = 0;
    for (int i = 0; i < effect->emitters.count; i++)
        particles += effect->emitters.items[i].count;
    if (!particles)
        source_report(reader->findings, reader->bad_value, effect->source, "emit", "add `- { model: ... }`",
                      "the effect emits nothing");
    if (particles > MOST_PARTICLES)
        source_report(reader->findings, reader->bad_value, effect->source, "emit", "lower the counts",
                      "the effect has over %d particles", MOST_PARTICLES);
}

#define OWNER Effect
static const Key EFFECT_KEYS[] = {
    KEY("emit", KEY_LIST, emitters, "what is thrown, and how", .required = true, .schema = &EMITTER_SCHEMA),
    KEY("seed", KEY_COUNT, seed, "picks other particles", ANY_SEED),
    KEY("duration", KEY_NUMBER, duration, "seconds; by default, until the last particle can have ended",
        BETWEEN(1e-6, LARGEST_NUMBER)),
    KEY("loop", KEY_BOOL, loop, "it starts again at its end"),
    KEY("floor", KEY_NUMBER, floor, "a height that particles bounce on"),
    {0},
};
#undef OWNER

const Schema EFFECT_SCHEMA = {"an effect", sizeof(Effect), .keys = EFFECT_KEYS, .finish = finish_effect};

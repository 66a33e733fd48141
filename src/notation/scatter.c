#include "notation/scatter.h"

#include "notation/scalars.h"

static bool read_choices(Reader *reader, Value value, void *target)
{
    StrList names = {0};
    if (!schema_read_key(reader, &(Key){.type = KEY_TEXTS}, value, &names)) return false;
    if (!names.count) return value_fail(reader, value, "name a model", "the list is empty");
    for (int i = 0; i < names.count; i++) {
        const char *name = names.items[i], *dot = strchr(name, '.');
        ModelChoice choice = {dot ? str_slice(reader->arena, name, (size_t)(dot - name)) : name, dot ? dot + 1 : NULL};
        if (!name_is_plain(choice.model) || (dot && !name_is_plain(choice.variant)))
            return value_fail(reader, value, "write a model's name, or name.variant", "'%.60s' cannot name a model",
                              name);
        LIST_PUSH(reader->arena, *(ModelChoices *)target, choice);
    }
    return true;
}

// One number n stands for 0 to n.
static bool read_turn(Reader *reader, Value value, void *target)
{
    bool ok = read_any_range(reader, value, target);
    if (value.node->kind != NODE_LIST) ((NumberRange *)target)->low = 0;
    return ok;
}

static void finish_tint(Reader *reader, void *target)
{
    InstanceTint *tint = target;
    bool has_amount = source_has(tint->source, "amount");
    if (tint->color.name && !has_amount) tint->amount = 0.3f;
    if (!tint->color.name && tint->amount > 0)
        source_report(reader->findings, reader->bad_value, tint->source, "amount", "add `color`",
                      "there is no colour to lean towards");
}

#define OWNER InstanceTint
static const Key TINT_KEYS[] = {
    KEY("color", KEY_COLOR, color, "the colour that instances lean towards"),
    KEY("amount", KEY_NUMBER, amount, "the most that they do; 0.3 by default", BETWEEN(0, 1)),
    KEY("shade", KEY_NUMBER, shade, "the most that they are darkened", BETWEEN(0, 1)),
    {0},
};
#undef OWNER
static const Schema TINT_SCHEMA = {"a tint", sizeof(InstanceTint), .keys = TINT_KEYS, .shorthand = "shade",
                                   .finish = finish_tint};

#define OWNER ScatterEntry
static const Key ENTRY_KEYS[] = {
    KEY("model", KEY_CUSTOM, choices, "a model, name.variant, or a list to pick from", .required = true,
        .read = read_choices, .form = "{\"type\": [\"string\", \"array\"], \"items\": {\"type\": \"string\"}}"),
    KEY("density", KEY_NUMBER, density, "tries per square metre, before rules and spacing", .required = true,
        ABOVE(0, 1000)),
    KEY("spacing", KEY_NUMBER, spacing, "the least distance from earlier instances", NOT_NEGATIVE),
    KEY("scale", KEY_CUSTOM, scale, "a factor, or [low, high]", .read = read_positive_range, .form = PAIR_FORM),
    KEY("rotate", KEY_CUSTOM, rotate, "the most degrees about its up, or [low, high]", .read = read_turn,
        .form = PAIR_FORM),
    KEY("tilt", KEY_NUMBER, tilt, "the most degrees of random lean", BETWEEN(0, 180)),
    KEY("align", KEY_NUMBER, align, "from 0 for upright to 1 for square to the surface", BETWEEN(0, 1)),
    KEY("sink", KEY_NUMBER, sink, "metres into the surface"),
    KEY("tint", KEY_MAP, tint, "varies each instance's colour; a number is its `shade`", .schema = &TINT_SCHEMA),
    GROUND_RULE_KEYS,
    KEY("splat", KEY_TEXTS, layers, "the terrain's layers that it grows on"),
    KEY("lod", KEY_CUSTOM, lods, "camera distances at which the model's LODs take over", .read = read_distances,
        .form = NUMBERS_FORM),
    KEY("visible", KEY_NUMBER, visible, "the camera distance beyond which it is hidden; 0 for never", NOT_NEGATIVE),
    {0},
};
#undef OWNER
static const Schema ENTRY_SCHEMA = {"a scatter entry", sizeof(ScatterEntry),
                                    &(const ScatterEntry){.scale = {1, 1}, .rotate = {0, 360}}, .keys = ENTRY_KEYS};

static void finish_scatter(Reader *reader, void *target)
{
    const Scatter *scatter = target;
    if (str_equal(scatter->onto, FLAT_GROUND) && !source_has(scatter->source, "size"))
        source_report(reader->findings, reader->bad_value, scatter->source, "onto", "add `size: [x, z]`",
                      "a flat area needs a size");
    if (!scatter->entries.count)
        source_report(reader->findings, reader->bad_value, scatter->source, "place",
                      "add `- { model: ..., density: ... }`", "there is nothing to place");
}

#define OWNER Scatter
static const Key SCATTER_KEYS[] = {
    KEY("onto", KEY_NAME, onto, "a terrain, another model, or flat", .required = true),
    KEY("size", KEY_CUSTOM, size, "the area around the origin: metres, or [x, z]", .read = read_extent,
        .form = PAIR_FORM),
    KEY("seed", KEY_COUNT, seed, "picks other places", ANY_SEED),
    KEY("chunk", KEY_NUMBER, chunk, "the side of the squares that instances are grouped in", BETWEEN(1, 1024)),
    KEY("place", KEY_LIST, entries, "what to place, in order", .required = true, .schema = &ENTRY_SCHEMA),
    {0},
};
#undef OWNER

const Schema SCATTER_SCHEMA = {"a scatter", sizeof(Scatter), &(const Scatter){.chunk = 32}, SCATTER_KEYS,
                               .finish = finish_scatter};

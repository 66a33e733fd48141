#include "notation/sculpt.h"

#include "notation/curve.h"
#include "notation/model.h"

enum { HARD_CURVE_PIECES = 3 };

#define OWNER Folds
static const Key FOLDS_KEYS[] = {
    KEY("count", KEY_COUNT, count, "how many folds go round", .required = true, BETWEEN(2, 48)),
    KEY("depth", KEY_NUMBER, depth, "how deep they are at from_y, in metres", .required = true, ABOVE(0, 0.1)),
    KEY("from_y", KEY_NUMBER, from_y, "the height, in the part's frame, where they are deepest", .required = true),
    KEY("to_y", KEY_NUMBER, to_y, "the height where they have faded out", .required = true),
    KEY("sharp", KEY_NUMBER, sharp, "0 is an even wave, 1 has narrow ridges", BETWEEN(0, 1)),
    KEY("bunch", KEY_BOOL, bunch, "rings along the part instead"),
    {0},
};
#undef OWNER

static void finish_folds(Reader *reader, void *target)
{
    const Folds *folds = target;
    if (folds->to_y > folds->from_y + 1e-6f) return;
    source_report(reader->findings, reader->bad_value, folds->source, "to_y", "swap the two",
                  "`to_y` must be above `from_y`");
}

const Schema FOLDS_SCHEMA = {"`folds`", sizeof(Folds), &(const Folds){.sharp = 0.5f}, FOLDS_KEYS,
                             .finish = finish_folds};

static const char *const ALONG_NAMES[] = {"x", "y", "z", "path", NULL};

#define OWNER Gradient
static const Key GRADIENT_KEYS[] = {
    KEY("to", KEY_COLOR, to, "the last band's colour", .required = true),
    KEY("from", KEY_COLOR, from, "the first band's; by default the part's"),
    KEY("steps", KEY_COUNT, steps, "how many bands", BETWEEN(2, 16)),
    KEY("along", KEY_CHOICE, along, "its path, or one of its own axes", .choices = ALONG_NAMES),
    {0},
};
#undef OWNER

const Schema GRADIENT_SCHEMA = {"`gradient`", sizeof(Gradient), &(const Gradient){.steps = 3, .along = GRADIENT_USUAL},
                                .keys = GRADIENT_KEYS};

static void refuse_keys(Reader *reader, const Part *part, const char *const *keys, const char *kind_of_part)
{
    for (; *keys; keys++)
        if (source_has(part->source, *keys))
            source_report(reader->findings, reader->bad_value, part->source, *keys, "remove it",
                          "`%s` means nothing on %s", *keys, kind_of_part);
}

void sculpt_finish_part(Reader *reader, Part *part)
{
    if (!part_adds(part))
        refuse_keys(
            reader, part,
            (const char *[]){"gradient", "color_blend", "emission", "blend_to", "density", "skin_falloff", NULL},
            "a cut");
    if (!part_adds(part) && !part->color.name)
        refuse_keys(reader, part, (const char *[]){"material", NULL}, "a cut without a colour");
    if (part->detail) refuse_keys(reader, part, (const char *[]){"color_blend", "density", NULL}, "a detail part");
    if (part_is_fitted(part)) refuse_keys(reader, part, (const char *[]){"folds", "blend_to", NULL}, "a fitted shell");
    if (part->blend_to.count && part->blend == 0)
        source_report(reader->findings, reader->bad_value, part->source, "blend_to", "add `blend: 0.02`, say",
                      "`blend_to` needs a `blend`");

    Gradient *gradient = &part->gradient;
    if (!gradient->to.name) return;
    if (!gradient->from.name) gradient->from = part->color;
    if (gradient->along == GRADIENT_USUAL) gradient->along = part->shape.path.count ? GRADIENT_ALONG_PATH : 1;
    if (gradient->along == GRADIENT_ALONG_PATH && !part->shape.path.count)
        source_report(reader->findings, reader->bad_value, gradient->source, "along", "use x, y or z",
                      "only a capsule, tube or lock has a path");
}

// Those too far away to blend are left out, or a head of hair would hold every lock once for each lock.
static void add_blend_targets(Arena *arena, Findings *findings, const Model *model, Part *part, const char *id)
{
    Box reach = box_grow(part->box, 2 * part->blend);
    bool found = false;
    for (const Part *other = model->parts.items; other < part; other++) {
        if (!part_adds(other) || !str_equal(other->id, id)) continue;
        found = true;
        if (box_overlaps(reach, other->box)) LIST_PUSH(arena, part->blend_targets, other);
    }
    if (found || model->is_template || model_expect_bone(model, findings, RULE_E003, part->source, "blend_to", id) < 0)
        return;
    source_report(findings, RULE_E003, part->source, "blend_to", "move that part up the list",
                  "no part before this one has the id '%s'", id);
}

static Color mixed(Color from, Color to, float share)
{
    if (share == 1) return to;
    return color_from_linear(oklab_to_linear(vec3_lerp(color_oklab(from), color_oklab(to), share)));
}

// Everything from a share of the way along. A hard part can only be cut by planes, so it follows its path's main axis.
static Pattern band_from(const Part *part, float share)
{
    Pattern band = {part->gradient.source, PATTERN_BAND, .axis = part->gradient.along, .frame = FRAME_PART};
    Box box = shape_box(&part->shape);
    float start = 0, length = 1;
    if (band.axis != GRADIENT_ALONG_PATH) {
        start = box.min.axis[band.axis] * part->scale.axis[band.axis];
        length = box_size(box).axis[band.axis] * part->scale.axis[band.axis];
    } else if (part->hard) {
        Vec3 first = part->shape.path.items[0],
             run = vec3_sub(part->shape.path.items[part->shape.path.count - 1], first);
        for (band.axis = 0; fabsf(run.axis[band.axis]) < vec3_most(vec3_abs(run));)
            band.axis++;
        start = first.axis[band.axis];
        length = run.axis[band.axis];
    } else {
        band.axis = 0;
        band.along_path = true;
    }
    float reach = copysignf(2 * fabsf(length) + vec3_most(box_size(part->box)), length);
    band.at = start + share * length + reach;
    band.size = 2 * fabsf(reach);
    return band;
}

// A gradient is bands under the part's own patterns. Each variant mixes them anew from its swapped ends.
static void expand_gradient(Arena *arena, Model *model, Part *part)
{
    const Gradient *gradient = &part->gradient;
    __typeof__(part->patterns) written = part->patterns;
    part->patterns = (__typeof__(written)){0};
    part->color = gradient->from;
    for (int k = 1; k < gradient->steps; k++) {
        float mix = (float)k / (float)(gradient->steps - 1);
        Pattern band = band_from(part, (float)k / (float)gradient->steps);
        band.color = (Swatch){mixed(gradient->from.value, gradient->to.value, mix), mix == 1 ? gradient->to.name : ""};
        LIST_PUSH(arena, part->patterns, band);
        for (Variant *variant = model->variants.items;
             mix < 1 && variant < model->variants.items + model->variants.count; variant++) {
            Color swapped =
                mixed(variant_color(variant, gradient->from.value), variant_color(variant, gradient->to.value), mix);
            bool is_an_end = band.color.value == gradient->from.value || band.color.value == gradient->to.value;
            if (!is_an_end && swapped != variant_color(variant, band.color.value))
                LIST_PUSH(arena, variant->swaps, {band.color.value, swapped});
        }
    }
    for (int i = 0; i < written.count; i++)
        LIST_PUSH(arena, part->patterns, written.items[i]);
}

void sculpt_settle(Arena *arena, Model *model)
{
    EACH_ITEM (part, model->parts) {
        if (part->hard && part->shape.smooth && part->shape.path.count)
            part->shape.path = curve_through(arena, part->shape.waypoints, HARD_CURVE_PIECES);
        if (part->gradient.to.name) expand_gradient(arena, model, part);
    }
}

void sculpt_resolve_part(Arena *arena, Findings *findings, const Model *model, Part *part)
{
    part->blend_targets.count = 0;
    for (int i = 0; i < part->blend_to.count; i++)
        add_blend_targets(arena, findings, model, part,
                          part->is_twin ? model_twin_id(model, part->blend_to.items[i]) : part->blend_to.items[i]);
}

void sculpt_resolve(Arena *arena, Findings *findings, Model *model)
{
    for (int p = 0; p < model->parts.count; p++)
        sculpt_resolve_part(arena, findings, model, &model->parts.items[p]);
}

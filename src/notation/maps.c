#include "notation/maps.h"

#include "notation/model.h"
#include "notation/scalars.h"

static bool read_flow(Reader *reader, Value value, void *target)
{
    static const char *const NAMES[] = {"down", "along", "up", NULL};
    Vec3 *direction = &((Flow *)target)->direction;
    int choice = 0;
    if (value.node->kind != NODE_LIST) {
        bool ok = read_choice(reader, value, NAMES, &choice);
        *direction = vec3(0, (float)(choice - 1), 0);
        return ok;
    }
    if (!read_numbers(reader, value, (Limits){0}, direction->axis, 3)) return false;
    *direction = vec3_unit(*direction);
    return !vec3_is_zero(*direction) ||
           value_fail(reader, value, "write down, up, along or a direction", "[0, 0, 0] is no direction");
}

static const char *const KIND_NAMES[] = {"fur", "scales", "feathers", "shingles", NULL};

#define OWNER ReliefLayer
static const Key RELIEF_KEYS[] = {
    KEY("on", KEY_NAMES, on, "the ids that it covers"),
    KEY("on_colors", KEY_COLORS, on_colors, "only faces of these colours"),
    KEY("except", KEY_NAMES, except, "ids to leave bare"),
    KEY("kind", KEY_CHOICE, kind, "the shape of a patch", .choices = KIND_NAMES),
    KEY("length", KEY_NUMBER, length, "of a patch, along the flow", BETWEEN(0.005, 2)),
    KEY("width", KEY_NUMBER, width, "of a patch, across the flow", BETWEEN(0.005, 2)),
    KEY("lift", KEY_NUMBER, lift, "the height of a patch's tip", BETWEEN(0.0005, 0.1)),
    KEY("density", KEY_NUMBER, density, "1 covers the surface once", BETWEEN(0.1, 6)),
    KEY("flow", KEY_CUSTOM, flow, "where the tips point: down, up, along or a vector", .read = read_flow,
        .form = "{\"type\": [\"string\", \"array\"]}"),
    KEY("tips", KEY_COUNT, tips, "points on a tuft of fur", BETWEEN(1, 12)),
    KEY("jitter", KEY_NUMBER, jitter, "the spread of size and angle", BETWEEN(0, 1)),
    KEY("seed", KEY_COUNT, seed, "picks another arrangement", BETWEEN(0, UINT32_MAX)),
    KEY("color", KEY_COLOR, color, "at a patch's root; by default the surface's"),
    KEY("color_to", KEY_COLOR, color_to, "at its tip"),
    KEY("under", KEY_NUMBER, under, "how dark it is below a tip", BETWEEN(0, 1)),
    KEY("fade", KEY_NUMBER, fade, "metres over which the coat thins towards its edge", BETWEEN(0, 2)),
    KEY("displace", KEY_BOOL, displace, "also pushes the mesh out"),
    {0},
};
#undef OWNER

static void finish_layer(Reader *reader, void *target)
{
    const ReliefLayer *layer = target;
    if (!layer->on.count && !layer->on_colors.count)
        source_report(reader->findings, reader->bad_value, layer->source, NULL, "add `on` or `on_colors`",
                      "the layer does not say what it covers");
    if (layer->color_to.name && !layer->color.name)
        source_report(reader->findings, reader->bad_value, layer->source, "color_to", "add `color`",
                      "a tip's colour needs a root's");
}

static const ReliefLayer RELIEF_DEFAULTS = {
    .length = 0.09f,
    .width = 0.05f,
    .lift = 0.008f,
    .density = 1,
    .flow.direction = {{0, -1, 0}},
    .tips = 3,
    .seed = 1,
    .jitter = 0.3f,
    .under = 0.3f,
    .fade = 0.06f,
};

const Schema RELIEF_SCHEMA = {"a relief layer", sizeof(ReliefLayer), &RELIEF_DEFAULTS, RELIEF_KEYS,
                              .finish = finish_layer};

#define OWNER Shade
static const Key SHADE_KEYS[] = {
    KEY("cavity", KEY_NUMBER, cavity, "how much darker creases are", BETWEEN(0, 0.9)),
    KEY("top", KEY_NUMBER, top, "how much darker the sides are than the top", BETWEEN(0, 0.9)),
    KEY("under", KEY_NUMBER, under, "how much darker again the underside is", BETWEEN(0, 0.9)),
    {0},
};
#undef OWNER

const Schema SHADE_SCHEMA = {"`shade`", sizeof(Shade), .keys = SHADE_KEYS};

bool model_maps_patterns(const Model *model)
{
    EACH_ITEM (part, model->parts)
        for (int i = 0; i < part->patterns.count; i++)
            if (part->patterns.items[i].paint == PAINT_MAP) return true;
    return false;
}

bool model_may_be_baked(const Model *model)
{
    bool style_fades = model->style && model->style->shape.color_blend > 0;
    EACH_ITEM (part, model->parts)
        if (part->color_blend > 0 || (style_fades && part->blend > 0)) return true;
    return model->normal_map > 0 || model->relief.count || model_maps_patterns(model);
}

static bool may_have_maps(const Model *model)
{
    return source_has(model->source, "normal_map") ? model->normal_map > 0 : model_may_be_baked(model);
}

static bool can_wear_map(const Part *part)
{
    return part_adds(part) && !part->hard && !part->decal.image && part->texture.kind == TILE_NONE;
}

// Leaves no pattern on `auto`, and none in a map that cannot show it.
static void choose_pattern_paints(Model *model)
{
    bool is_refused = source_has(model->source, "normal_map") && !model->normal_map;
    bool is_certain = !is_refused && (model->normal_map || model->relief.count);
    EACH_ITEM (part, model->parts) {
        EACH_ITEM (pattern, part->patterns) {
            bool is_fine = pattern->kind == PATTERN_PIXEL || pattern->kind == PATTERN_DOTS;
            bool is_wanted = pattern->paint == PAINT_AUTO ? is_fine && is_certain : pattern->paint == PAINT_MAP;
            pattern->paint = is_wanted && !is_refused && can_wear_map(part) ? PAINT_MAP : PAINT_CUT;
        }
    }
}

void maps_resolve(Findings *findings, Model *model)
{
    choose_pattern_paints(model);
    if (model->normal_map > 0 && model->normal_map < 256)
        source_report(findings, RULE_E003, model->source, "normal_map", "use 256 to 4096, or 0 for none",
                      "%d texels is too small a map", model->normal_map);
    if (model->is_template) return;
    const char *needy = model->relief.count                            ? "relief"
                        : source_has(model->source, "normal_strength") ? "normal_strength"
                                                                       : NULL;
    if (needy && !may_have_maps(model))
        source_report(findings, RULE_E003, model->source, needy, "set `normal_map: 1024`", "`%s` needs a normal map",
                      needy);
    if (model->relief.count > MOST_RELIEF_LAYERS)
        source_report(findings, RULE_E003, model->source, "relief", "merge some", "there are over %d layers",
                      MOST_RELIEF_LAYERS);
    EACH_ITEM (layer, model->relief) {
        for (int i = 0; i < layer->on.count; i++)
            model_expect_bone(model, findings, RULE_E003, layer->source, "on", layer->on.items[i]);
        for (int i = 0; i < layer->except.count; i++)
            model_expect_bone(model, findings, RULE_E003, layer->source, "except", layer->except.items[i]);
    }
    if (!model->style) return;
    Shade *shade = &model->shade;
    if (!source_has(shade->source, "cavity")) shade->cavity = model->style->shade.cavity;
    if (!source_has(shade->source, "top")) shade->top = model->style->shade.top;
    if (!source_has(shade->source, "under")) shade->under = model->style->shade.under;
}

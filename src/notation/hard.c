#include "notation/hard.h"

#include "notation/model.h"
#include "notation/scalars.h"

enum { MOST_STRIPES = 2000, MOST_CHECKS = 40000 }; // on one hard part, with its copies

const char *const BEVEL_EDGE_NAMES[] = {"all", "vertical", "horizontal", "top", "bottom", NULL};

static bool is_none(const Node *node)
{
    return node && node->kind == NODE_SCALAR && str_equal(node->text, "none");
}

bool read_blend(Reader *reader, Value value, void *target)
{
    return is_none(value.node) || read_number(reader, value, (Limits){0, 1, false}, target);
}

// The option that only a distance field can give, or NULL.
static const char *smooth_only_option(const Part *part)
{
    if (part->twist != 0) return "twist";
    if (part->noise.amount > 0) return "noise";
    if (part->folds.count) return "folds";
    if (part->detail) return "detail";
    for (int i = 0; i < part->patterns.count; i++)
        if (part->patterns.items[i].kind == PATTERN_PIXEL) return "pattern";
    return vec3_equal(part->scale, vec3_all(1)) ? NULL : "scale";
}

bool part_has_polygons(const Part *part)
{
    ShapeKind kind = part->shape.kind;
    bool has_no_hard_shell = kind == SHAPE_CAPSULE || kind == SHAPE_TUBE || kind == SHAPE_TORUS ||
                             kind == SHAPE_EXTRUDE || kind == SHAPE_LOFT;
    return kind != SHAPE_LOCK && !part_is_fitted(part) && !smooth_only_option(part) &&
           !(part->shell.thickness > 0 && has_no_hard_shell);
}

static bool says_hard_outright(const Part *part)
{
    return source_has(part->source, "hard") || part->shape.hardware.kind != HARDWARE_NONE;
}

static bool asks_for_hard(const Part *part)
{
    if (says_hard_outright(part)) return part->hard;
    return part->shape.sides || part->bevel > 0 || part->chamfer > 0 || is_none(node_get(part->source.map, "blend"));
}

// Twice the largest bevel that the shape has room for; 0 when it takes none.
static float room_for_bevel(const Shape *shape)
{
    switch (shape->kind) {
    case SHAPE_BOX:
    case SHAPE_WEDGE:
    case SHAPE_CYLINDER:
    case SHAPE_CONE: return vec3_least(box_size(shape_box(shape)));
    case SHAPE_EXTRUDE: return shape->height;
    case SHAPE_LATHE: return FLT_MAX;
    default: return 0;
    }
}

static void check_bevel(Reader *reader, const Part *part)
{
    Findings *findings = reader->findings;
    const char *key = part->bevel > 0 ? "bevel" : "chamfer", *shape = shape_name(part->shape.kind);
    float size = max_float(part->bevel, part->chamfer), room = room_for_bevel(&part->shape);
    if (part->bevel > 0 && part->chamfer > 0)
        source_report(findings, reader->bad_value, part->source, key, "keep one",
                      "a part cannot have both `bevel` and `chamfer`");
    else if (room == 0)
        source_report(findings, reader->bad_value, part->source, key,
                      "remove it, or use a box, wedge, cylinder, cone, lathe or extrude", "a %s has no edges to %s",
                      shape, key);
    else if (2 * size >= room && (part->shape.kind != SHAPE_EXTRUDE || part->bevel_edges != BEVEL_VERTICAL))
        source_report(findings, reader->bad_value, part->source, key,
                      str_format(reader->arena, "use less than %g", room / 2), "%g is more than the %s has room for",
                      size, shape);
    else if (part->shape.kind == SHAPE_LATHE && part->bevel_edges == BEVEL_VERTICAL)
        source_report(findings, reader->bad_value, part->source, "bevel_edges", "use all, top or bottom",
                      "only the rims of a lathe take a %s", key);
}

void hard_finish_part(Reader *reader, Part *part)
{
    if (part->bevel > 0 || part->chamfer > 0) check_bevel(reader, part);
    const char *option = smooth_only_option(part);
    if (!option && part->color_blend > 0) option = "color_blend";
    if (option && asks_for_hard(part) && part->shape.kind != SHAPE_LOCK)
        source_report(reader->findings, reader->bad_value, part->source, option, "remove it, or write `hard: false`",
                      "a hard part cannot have `%s`", str_equal(option, "pattern") ? "type: pixel" : option);
}

static bool is_hard(const Model *model, const Part *part)
{
    if (!part_has_polygons(part)) return false;
    if (says_hard_outright(part)) return part->hard;
    if (model->style->shape.hard_surface == HARD_NEVER) return false;
    bool bends = model->skin == SKIN_SOFT && !model->bones.items[part->bone].separate;
    return asks_for_hard(part) || (model->style->shape.hard_surface == HARD_ALWAYS && !bends);
}

// Every border of a pattern is cut, so one that is far too fine would never end.
static void check_patterns(Findings *findings, const Part *part)
{
    Vec3 size = box_size(box_grow(shape_box(&part->shape), part_swell(part)));
    float copies = (float)part->copies.count, area = 2 * (size.x * size.y + size.y * size.z + size.z * size.x);
    for (int i = 0; i < part->patterns.count; i++) {
        const Pattern *pattern = &part->patterns.items[i];
        float least = fmaxf(vec3_length(size) / MOST_STRIPES, vec3_length(size) * copies / MOST_CHECKS);
        if (pattern->kind != PATTERN_STRIPES) least = fmaxf(least, sqrtf(area * copies / MOST_CHECKS));
        if (pattern->kind == PATTERN_BAND || pattern->size >= least) continue;
        source_report(findings, RULE_E003, pattern->source, "size",
                      str_format(findings->arena, "use at least %.2g, or a decal", 1.05f * least),
                      "the pattern is too fine to cut into this hard part");
    }
}

void hard_resolve(Findings *findings, Model *model)
{
    EACH_ITEM (part, model->parts) {
        part->hard = is_hard(model, part);
        if (part->hard) check_patterns(findings, part);
        if (!part->hard && part_adds(part) && !part->is_twin && source_has(part->source, "last_lod"))
            source_report(findings, RULE_E003, part->source, "last_lod", "remove it, or write `hard: true`",
                          "only a hard part can be left out of a LOD");
        // In a distance field, rounding is the nearest thing to a bevel.
        ShapeKind kind = part->shape.kind;
        bool can_round = kind == SHAPE_BOX || kind == SHAPE_CYLINDER || kind == SHAPE_EXTRUDE;
        if (can_round && part->shape.round == 0 && part->bevel_edges == BEVEL_ALL)
            part->shape.round = max_float(part->bevel, part->chamfer);
    }
}

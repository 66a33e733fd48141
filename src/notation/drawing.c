#include "notation/drawing.h"

#include <errno.h>

#include "base/files.h"
#include "formats/font.h"
#include "formats/svg_path.h"
#include "notation/shape.h"

enum { MOST_POINTS = 16384, MOST_CROSSINGS = 4096, LARGEST_FONT = 64 << 20 };

static const double TEXT_TOLERANCE = 0.006; // ems: small letters would lose their curves to the usual one

const char *const TEXT_ALIGN_NAMES[] = {"left", "center", "right", NULL};

#define OWNER AxisSetting
static const Key AXIS_KEYS[] = {KEY("value", KEY_NUMBER, value, "a place on the axis", .required = true), {0}};
#undef OWNER
const Schema AXIS_SETTING_SCHEMA = {"a font axis", sizeof(AxisSetting), .keys = AXIS_KEYS, .shorthand = "value",
                                    .always_shorthand = true};

bool drawing_check(Reader *reader, const Shape *shape)
{
    const Artwork *drawing = &shape->drawing;
    Findings *findings = reader->findings;
    int errors = findings->errors_met,
        outlines = source_has(shape->source, "points") + !!drawing->path + !!drawing->text;
    if (outlines != 1)
        source_report(findings, reader->bad_value, shape->source, NULL, "give one of `points`, `path` and `text`",
                      outlines ? "the extrude has more than one outline" : "the extrude has no outline");
    else if (shape->holes.count && (drawing->path || drawing->text))
        source_report(findings, reader->bad_value, shape->source, "holes", "cut them with later parts",
                      "`holes` goes only with `points`");
    if (drawing->text && !drawing->font)
        source_report(findings, reader->bad_value, shape->source, "text",
                      "add `font:` with a .ttf or .otf file's path from the project's root", "the text needs a font");
    if (drawing->path_scale == 0)
        source_report(findings, reader->bad_value, shape->source, "path_scale",
                      "give the metres in one of the path's units", "a scale of 0 leaves nothing");
    return findings->errors_met == errors;
}

static bool check_crossings(Findings *findings, const Shape *shape, const char *key, Rings rings)
{
    if (region_count_crossings(rings, MOST_CROSSINGS) <= MOST_CROSSINGS) return true;
    source_report(findings, RULE_E003, shape->source, key, "put its points in order, or split it among several parts",
                  "the outline crosses itself over %d times", MOST_CROSSINGS);
    return false;
}

bool rings_check(Findings *findings, const Shape *shape, const char *key)
{
    Arena scratch = {0};
    bool is_simple = check_crossings(findings, shape, key, shape_rings(&scratch, shape));
    arena_release(&scratch);
    return is_simple;
}

static bool draw_path(Findings *findings, const Shape *shape, Pen *pen)
{
    double scale = shape->drawing.path_scale;
    pen->tolerance /= fabs(scale);
    const char *fault = svg_path_draw(pen, shape->drawing.path);
    if (fault)
        source_report(findings, RULE_E003, shape->source, "path",
                      "copy the `d` of an SVG path, such as M 0 0 H 1 V 1 Z", "%s", fault);
    EACH_ITEM (ring, pen->rings)
        for (int i = 0; i < ring->count; i++)
            ring->items[i] = (Double2){scale * ring->items[i].x, scale * ring->items[i].y};
    return !fault;
}

static bool draw_text(Findings *findings, const Project *project, const Shape *shape, Pen *pen)
{
    static const struct {
        const char *key, *fix;
    } FAULTS[] = {
        [FONT_UNREADABLE] = {"font", "use a .ttf or .otf file"},
        [FONT_BAD_AXIS] = {"font_axes", "keep to what the font has, or remove this"},
        [FONT_LACKS_GLYPH] = {"text", "remove it, or use another font"},
        [FONT_CANNOT_ORDER] = {"text", "install libfribidi0"},
        [FONT_CANNOT_KERN] = {"kerning", "install libharfbuzz0b, or remove this"},
    };
    const Artwork *drawing = &shape->drawing;
    FontAxis *axes = ARENA_RAW(pen->arena, FontAxis, drawing->axes.count);
    for (int i = 0; i < drawing->axes.count; i++)
        axes[i] = (FontAxis){drawing->axes.items[i].source.name, drawing->axes.items[i].value};
    Typesetting typesetting = {.axes = axes,
                               drawing->axes.count,
                               drawing->text,
                               drawing->text_size,
                               drawing->letter_spacing,
                               drawing->line_spacing,
                               0.5 * drawing->align,
                               drawing->kerning};
    if (!file_read(pen->arena, project_path(pen->arena, project, drawing->font), LARGEST_FONT, &typesetting.font)) {
        source_report(findings, RULE_E011, shape->source, "font",
                      "give its path from the project's root, such as fonts/title.ttf", "cannot read the font '%s': %s",
                      drawing->font, strerror(errno));
        return false;
    }
    if (!source_has(shape->source, "path_tolerance"))
        pen->tolerance = fmin(pen->tolerance, TEXT_TOLERANCE * drawing->text_size);
    FontResult result = font_draw_text(pen, &typesetting);
    if (result.fault)
        source_report(findings, RULE_E003, shape->source, FAULTS[result.fault].key, FAULTS[result.fault].fix, "%s",
                      result.cause);
    return !result.fault;
}

static void keep_boundary(Arena *arena, Findings *findings, Shape *shape, const char *key, Rings boundary)
{
    bool is_in_range = true;
    for (int r = 0; r < boundary.count; r++) {
        Points2 points = {0};
        for (const Double2 *at = boundary.items[r].items; points.count < boundary.items[r].count; at++) {
            is_in_range &= fabs(at->x) <= LARGEST_NUMBER && fabs(at->y) <= LARGEST_NUMBER;
            LIST_PUSH(arena, points, {(float)at->x, (float)at->y});
        }
        if (r == 0) shape->outline = points;
        if (r > 0) LIST_PUSH(arena, shape->holes, {.points = points});
    }
    if (!boundary.count)
        source_report(findings, RULE_E003, shape->source, key, "draw something, or remove the part",
                      "the %s encloses no area", key);
    if (!is_in_range)
        source_report(findings, RULE_E003, shape->source, key, "scale it down", "the %s reaches past %g m", key,
                      LARGEST_NUMBER);
}

void drawing_resolve(Arena *arena, Findings *findings, const Project *project, Shape *shape)
{
    const Artwork *drawing = &shape->drawing;
    bool is_path = drawing->path && drawing->path_scale != 0;
    if (!is_path && !(drawing->text && drawing->font)) return;
    Arena scratch = {0};
    const char *key = is_path ? "path" : "text";
    Pen pen = {&scratch, drawing->tolerance, .most_points = MOST_POINTS};
    bool is_drawn = is_path ? draw_path(findings, shape, &pen) : draw_text(findings, project, shape, &pen);
    if (is_drawn && pen.point_count > MOST_POINTS)
        source_report(findings, RULE_E003, shape->source, key,
                      "raise `path_tolerance`, or split it among several parts", "the outline has over %d points",
                      MOST_POINTS);
    else if (is_drawn && check_crossings(findings, shape, key, pen.rings))
        keep_boundary(arena, findings, shape, key,
                      region_boundary(&scratch, pen.rings, is_path ? FILL_EVEN_ODD : FILL_NONZERO));
    if (!shape->outline.count) LIST_PUSH(arena, shape->outline, {0, 0}); // so that its box gives no second finding
    arena_release(&scratch);
}

#include "notation/style.h"

#include <stdlib.h>

#include "base/embedded.h"
#include "base/files.h"
#include "notation/palette.h"
#include "notation/scalars.h"

enum { FALLBACK_BUDGET = 4000 };

static const char *const HARD_SURFACE_NAMES[] = {"auto", "always", "never", NULL};

#define OWNER StyleShape
static const Key SHAPE_KEYS[] = {
    KEY("smooth", KEY_BOOL, smooth, "false gives every triangle its own flat normal"),
    KEY("sharp_angle", KEY_NUMBER, sharp_angle, "edges sharper than this stay crisp", BETWEEN(0, 180)),
    KEY("resolution", KEY_NUMBER, resolution, "metres per mesh cell, for a model of 1 m", BETWEEN(0.001, 0.2)),
    KEY("max_cells", KEY_COUNT, max_cells, "the most cells across a model", BETWEEN(64, 1024)),
    KEY("scale_with_size", KEY_BOOL, scale_with_size, "whether cells grow with the root of a model's size"),
    KEY("hard_surface", KEY_CHOICE, hard_surface, "which parts are exact polygons", .choices = HARD_SURFACE_NAMES),
    KEY("hard_sides", KEY_COUNT, hard_sides, "the sides of a round hard shape", BETWEEN(3, 64)),
    KEY("color_blend", KEY_NUMBER, color_blend, "metres over which the colours of blended parts fade", BETWEEN(0, 0.5)),
    {0},
};
#undef OWNER

static const StyleShape SHAPE_DEFAULTS = {
    .smooth = true,
    .scale_with_size = true,
    .sharp_angle = 40,
    .resolution = 0.008f,
    .hard_sides = 12,
    .max_cells = 256,
};
static const Schema SHAPE_SCHEMA = {"[shape]", sizeof(StyleShape), &SHAPE_DEFAULTS, .keys = SHAPE_KEYS};

#define OWNER Budget
static const Key BUDGET_KEYS[] = {KEY("triangles", KEY_COUNT, triangles, "the most triangles", BETWEEN(12, 500000)),
                                  {0}};
#undef OWNER
static const Schema BUDGET_SCHEMA = {"a budget", sizeof(Budget), .keys = BUDGET_KEYS, .shorthand = "triangles",
                                     .always_shorthand = true};

#define OWNER Preset
static const Key PRESET_KEYS[] = {
    KEY("roughness", KEY_NUMBER, roughness, "0 is a mirror, 1 is chalk", BETWEEN(0, 1)),
    KEY("metallic", KEY_NUMBER, metallic, "how far it reflects as a metal", BETWEEN(0, 1)),
    KEY("emission", KEY_NUMBER, emission, "the strength of its glow", BETWEEN(0, 100)),
    KEY("rim", KEY_NUMBER, rim, "a soft light on its edges", BETWEEN(0, 1)),
    KEY("alpha", KEY_NUMBER, alpha, "under 1 lets what is behind show through", BETWEEN(0.05, 1)),
    KEY("grain", KEY_NUMBER, grain, "the strength of fine bumps, in Godot and previews", BETWEEN(0, 1)),
    KEY("grain_size", KEY_NUMBER, grain_size, "metres from one bump to the next", ABOVE(0, 10)),
    {0},
};
#undef OWNER

static const Preset PRESET_DEFAULTS = {.source.name = "default", .roughness = 0.5f, .alpha = 1, .grain_size = 0.01f};
static const Schema PRESET_SCHEMA = {"a material", sizeof(Preset), &PRESET_DEFAULTS, .keys = PRESET_KEYS};

static bool read_outline_color(Reader *reader, Value value, void *target)
{
    OutlineColor *color = target;
    color->darken = value.node->kind == NODE_SCALAR && str_equal(value.node->text, "darken");
    return color->darken || read_hex(reader, value, &color->value);
}

static const char *const SHADER_NAMES[] = {"standard", "toon", NULL};
static const char *const TOON_SHADOW_NAMES[] = {"soft", "band", NULL};
static const char *const OUTLINE_SPACE_NAMES[] = {"metres", "pixels", NULL};
static const char *const TONEMAPPER_NAMES[] = {"linear", "filmic", "aces", "agx", NULL};
static const char *const POST_NAMES[] = {"", "retro", "paint", NULL};
static const char *const DITHER_NAMES[] = {"bayer4", "bayer8", "none", "halftone", "lines", "hatch", "noise", NULL};
static const char *const DITHER_SPACE_NAMES[] = {"screen", "view", "world", NULL};

#define OWNER Look
static const Key LOOK_KEYS[] = {
    KEY("shader", KEY_CHOICE, shader, "how surfaces take light", .choices = SHADER_NAMES),
    KEY("toon_bands", KEY_COUNT, toon_bands, "steps of light", BETWEEN(2, 64)),
    KEY("toon_softness", KEY_NUMBER, toon_softness, "how far each step blends into the next", BETWEEN(0, 1)),
    KEY("toon_shadow_color", KEY_TEXT, toon_shadow_color, "a tint for shadows: hex, or a palette colour"),
    KEY("toon_specular", KEY_NUMBER, toon_specular, "the strength of one hard highlight", BETWEEN(0, 1)),
    KEY("toon_shadows", KEY_CHOICE, toon_shadows, "how cast shadows fall", .choices = TOON_SHADOW_NAMES),
    KEY("outline", KEY_NUMBER, outline, "its width; 0 for none", BETWEEN(0, 64)),
    KEY("outline_color", KEY_CUSTOM, outline_color, "hex, or \"darken\" for each surface's own",
        .read = read_outline_color, .form = "{\"type\": \"string\"}"),
    KEY("outline_space", KEY_CHOICE, outline_space, "the unit of `outline`", .choices = OUTLINE_SPACE_NAMES),
    KEY("tonemapper", KEY_CHOICE, tonemapper, "how bright light rolls off", .choices = TONEMAPPER_NAMES),
    KEY("exposure", KEY_NUMBER, exposure, "multiplies all light", ABOVE(0, 100)),
    KEY("saturation", KEY_NUMBER, saturation, "1 leaves colours as they are", BETWEEN(0, 100)),
    KEY("contrast", KEY_NUMBER, contrast, "1 leaves tones as they are", BETWEEN(0, 100)),
    KEY("ssao", KEY_BOOL, ssao, "darken creases"),
    KEY("glow", KEY_BOOL, glow, "let bright surfaces bloom"),
    KEY("ambient", KEY_NUMBER, ambient, "the strength of the sky's light", BETWEEN(0, 100)),
    KEY("sky_top", KEY_HEX, sky_top, "the sky overhead"),
    KEY("sky_horizon", KEY_HEX, sky_horizon, "the sky at the horizon"),
    KEY("ground", KEY_HEX, ground, "the light from below"),
    KEY("sun_pitch", KEY_NUMBER, sun_pitch, "degrees; negative shines from above"),
    KEY("sun_yaw", KEY_NUMBER, sun_yaw, "degrees about y"),
    KEY("sun_energy", KEY_NUMBER, sun_energy, "the sun's strength", BETWEEN(0, 100)),
    KEY("sun_color", KEY_HEX, sun_color, "the sun's colour"),
    KEY("shadows", KEY_BOOL, shadows, "whether the sun casts them"),
    KEY("fog", KEY_NUMBER, fog, "its density", BETWEEN(0, 100)),
    KEY("fog_color", KEY_HEX, fog_color, "its colour"),
    KEY("rim_light", KEY_NUMBER, rim_light, "the strength of a light on every silhouette", BETWEEN(0, 100)),
    KEY("rim_light_color", KEY_HEX, rim_light_color, "its colour"),
    KEY("rim_light_power", KEY_NUMBER, rim_light_power, "higher is thinner", ABOVE(0, 100)),
    KEY("fill_energy", KEY_NUMBER, fill_energy, "the strength of a second light, with no shadow", BETWEEN(0, 100)),
    KEY("fill_pitch", KEY_NUMBER, fill_pitch, "degrees; negative shines from above"),
    KEY("fill_yaw", KEY_NUMBER, fill_yaw, "degrees about y; opposite the sun when left out"),
    KEY("fill_color", KEY_HEX, fill_color, "its colour"),
    KEY("compat_shadows", KEY_BOOL, compat_shadows, "keep them on Godot's Compatibility renderer too"),
    KEY("post", KEY_CHOICE, post.kind, "redraws the picture in blocks or dabs", .choices = POST_NAMES),
    KEY("post_lines", KEY_COUNT, post.lines, "rows of them, from the top of the screen to the bottom",
        BETWEEN(8, 4320)),
    KEY("post_palette", KEY_NAME, post.palette_name, "their palette, of up to 16 colours; by default the project's"),
    KEY("pixel_aspect", KEY_NUMBER, post.pixel_aspect, "a block's width over its height", BETWEEN(0.1, 10)),
    KEY("dither", KEY_CHOICE, post.dither, "the pattern that mixes two colours", .choices = DITHER_NAMES),
    KEY("dither_strength", KEY_NUMBER, post.dither_strength, "0 takes the nearest colour", BETWEEN(0, 4)),
    KEY("dither_space", KEY_CHOICE, post.dither_space, "what the pattern sticks to, in Godot",
        .choices = DITHER_SPACE_NAMES),
    {0},
};
#undef OWNER

static const Look LOOK_DEFAULTS = {
    .toon_bands = 3,
    .toon_shadow_color = "",
    .outline_color.value = 0x1a1420,
    .tonemapper = TONEMAP_FILMIC,
    .exposure = 1,
    .saturation = 1,
    .contrast = 1,
    .ambient = 0.9f,
    .ssao = true,
    .shadows = true,
    .sky_top = 0x4f8fe0,
    .sky_horizon = 0xbcd7f2,
    .ground = 0x9fb98a,
    .sun_pitch = -48,
    .sun_yaw = 30,
    .sun_energy = 1.1f,
    .sun_color = 0xfff6e8,
    .fill_pitch = -20,
    .fill_color = 0xdde8ff,
    .fog_color = 0xc8d8e8,
    .rim_light_power = 3,
    .rim_light_color = 0xffffff,
    .post = {.lines = 200, .pixel_aspect = 0.8333f, .dither_strength = 1},
};

static void finish_look(Reader *reader, void *target)
{
    Look *look = target;
    if (!source_has(look->source, "fill_yaw")) look->fill_yaw = look->sun_yaw + 180;
    if (look->post.kind == POST_PAINT && look->post.dither_space == DITHER_ON_WORLD)
        source_report(reader->findings, RULE_E006, look->source, "dither_space", "write \"screen\" or \"view\"",
                      "dabs of paint cannot stick to the world");
    if (look->outline_space != OUTLINE_PIXELS || look->outline == 0 || look->outline >= 0.5f) return;
    source_report(reader->findings, RULE_E006, look->source, "outline", "give it in pixels, such as 2",
                  "an outline of %g pixels cannot be seen", look->outline);
}

static const Schema LOOK_SCHEMA = {"[look]", sizeof(Look), &LOOK_DEFAULTS, LOOK_KEYS, .finish = finish_look};

#define OWNER Style
static const Key STYLE_KEYS[] = {
    KEY("description", KEY_TEXT, description, "one line about the style"),
    KEY("extends", KEY_NAME, extends, "the style that gives every key left out"),
    KEY("notes", KEY_TEXT, notes, "the look in words, for whoever writes models"),
    KEY("shape", KEY_MAP, shape, "how meshes are made", .schema = &SHAPE_SCHEMA),
    KEY("budgets", KEY_TABLE, budgets, "triangles by size class", .schema = &BUDGET_SCHEMA),
    KEY("materials", KEY_TABLE, presets, "what a part's `material` can name", .schema = &PRESET_SCHEMA),
    KEY("look", KEY_MAP, look, "the light", .schema = &LOOK_SCHEMA),
    KEY("shade", KEY_MAP, shade, "painted shade", .schema = &SHADE_SCHEMA),
    {0},
};
#undef OWNER

static void finish_style(Reader *reader, void *target)
{
    Style *style = target;
    if (!source_has(style->source, "shape")) style->shape = SHAPE_DEFAULTS;
    if (!source_has(style->source, "look")) style->look = LOOK_DEFAULTS;
    if (!style_preset(style, "default")) LIST_PUSH(reader->arena, style->presets, PRESET_DEFAULTS);
    for (int i = 0; i < style->presets.count; i++)
        style->presets.items[i].glow_cap = look_glow_cap(&style->look);
}

const Schema STYLE_SCHEMA = {"a style", sizeof(Style), &(const Style){.description = "", .notes = ""}, STYLE_KEYS,
                             .finish = finish_style};

static const char *own_path(Arena *arena, const Project *project, const char *name)
{
    return project_path(arena, project, str_format(arena, "styles/%s.style.toml", name));
}

// `chain` holds the project's styles that are being loaded. One of them may extend the built-in that it hides.
static const Node *load_merged(Arena *arena, Findings *findings, const Project *project, const char *name,
                               Location asked_at, StrList chain)
{
    const char *path = own_path(arena, project, name), *built_in = str_format(arena, "data/styles/%s.style.toml", name);
    bool in_chain = str_list_find(chain, name) >= 0;
    const Node *document = NULL;
    if (!in_chain && file_exists(path)) {
        document = document_load(arena, findings, RULE_E006, path);
        LIST_PUSH(arena, chain, name);
    } else if (embedded_text(built_in)) {
        document = document_parse(arena, findings, RULE_E006, built_in, embedded_file(built_in));
    } else if (in_chain) {
        findings_report(findings, RULE_E006, asked_at, "extend a built-in style instead", "style '%s' extends itself",
                        name);
    } else {
        const char *fix = names_advice(arena, style_names(arena, project), name, NULL);
        findings_report(findings, RULE_E006, asked_at, fix, "there is no style '%s'", name);
    }
    const Node *extends = node_get(document, "extends");
    if (!extends || extends->kind != NODE_SCALAR || !name_is_plain(extends->text)) return document;
    const Node *base = load_merged(arena, findings, project, extends->text, extends->at, chain);
    return base ? node_merge(arena, base, document, 3) : NULL;
}

static int compare_lightness(const void *left, const void *right)
{
    float a = color_oklab(*(const Color *)left).x, b = color_oklab(*(const Color *)right).x;
    return (a > b) - (a < b);
}

static bool load_post_colors(Arena *arena, Findings *findings, const Project *project, Look *look)
{
    static const char *const FIX = "name a palette of up to 16 colours in `post_palette`";
    Post *post = &look->post;
    const char *name = post->palette_name ? post->palette_name : project->default_palette;
    if (!name) source_report(findings, RULE_E006, look->source, "post", FIX, "the pass has no colours");
    const Palette *palette =
        name ? palette_load(arena, findings, project, name, source_of(look->source, "post_palette")) : NULL;
    for (int i = 0; palette && i < palette->colors.count; i++) {
        Color color = palette->colors.items[i].value;
        if (palette_holds(&(Palette){.colors = {palette->colors.items, i, i}}, color)) continue;
        if (post->color_count == MOST_POST_COLORS) {
            source_report(findings, RULE_E006, look->source, "post_palette", FIX, "palette '%s' has too many colours",
                          name);
            return false;
        }
        post->colors[post->color_count++] = color;
    }
    qsort(post->colors, (size_t)post->color_count, sizeof *post->colors, compare_lightness);
    return palette != NULL;
}

const Style *style_load(Arena *arena, Findings *findings, const Project *project, const char *name, Location asked_at)
{
    const Node *document = load_merged(arena, findings, project, name, asked_at, (StrList){0});
    Reader reader = {arena, findings, .unknown_key = RULE_E006, .bad_value = RULE_E006};
    Style *style = ARENA_NEW(arena, Style);
    if (!document || !schema_read(&reader, &STYLE_SCHEMA, (Value){.node = document}, style)) return NULL;
    if (style->look.post.kind != POST_NONE && !load_post_colors(arena, findings, project, &style->look)) return NULL;
    style->name = name;
    style->path = str_starts_with(document->at.path, "data/") ? NULL : document->at.path;
    return style;
}

StrList style_built_in_names(Arena *arena)
{
    return embedded_list(arena, "data/styles/", ".style.toml");
}

StrList style_names(Arena *arena, const Project *project)
{
    StrList names = style_built_in_names(arena),
            own = folder_list(arena, project_path(arena, project, "styles"), ".style.toml");
    for (int i = 0; i < own.count; i++)
        if (str_list_find(names, own.items[i]) < 0) LIST_PUSH(arena, names, own.items[i]);
    str_list_sort(names);
    return names;
}

int style_budget(const Style *style, const char *size_class)
{
    int triangles = FALLBACK_BUDGET;
    for (int i = 0; i < style->budgets.count; i++) {
        const Budget *budget = &style->budgets.items[i];
        if (str_equal(budget->source.name, size_class)) return budget->triangles;
        if (str_equal(budget->source.name, "default")) triangles = budget->triangles;
    }
    return triangles;
}

const Preset *style_preset(const Style *style, const char *name)
{
    for (int i = 0; i < style->presets.count; i++)
        if (str_equal(style->presets.items[i].source.name, name)) return &style->presets.items[i];
    return NULL;
}

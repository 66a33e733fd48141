#include "notation/palette.h"

#include "base/embedded.h"
#include "base/files.h"

#define OWNER PaletteColor
static const Key COLOR_KEYS[] = {
    KEY("hex", KEY_HEX, value, "the colour, as \"#rrggbb\"", .required = true),
    KEY("name", KEY_TEXT, name, "what models call it"),
    {0},
};
#undef OWNER
static const Schema COLOR_SCHEMA = {"a palette colour", sizeof(PaletteColor), .keys = COLOR_KEYS, .shorthand = "hex"};

#define OWNER Ramp
static const Key RAMP_KEYS[] = {KEY("keys", KEY_TEXTS, keys, "colours, from dark to light", .required = true), {0}};
#undef OWNER
static const Schema RAMP_SCHEMA = {"a ramp", sizeof(Ramp), .keys = RAMP_KEYS, .shorthand = "keys",
                                   .always_shorthand = true};

#define OWNER PaletteSwap
static const Key SWAP_KEYS[] = {KEY("to", KEY_TEXT, to, "what takes its place", .required = true), {0}};
#undef OWNER
static const Schema SWAP_SCHEMA = {"a swap", sizeof(PaletteSwap), .keys = SWAP_KEYS, .shorthand = "to",
                                   .always_shorthand = true};

#define OWNER PaletteVariant
static const Key VARIANT_KEYS[] = {
    KEY("ramp_swap", KEY_TABLE, ramp_swaps, "ramps, and the equally long ones that replace them",
        .schema = &SWAP_SCHEMA),
    KEY("key_swap", KEY_TABLE, key_swaps, "colours, and those that replace them", .schema = &SWAP_SCHEMA),
    KEY("tags", KEY_TEXTS, tags, "free words"),
    {0},
};
#undef OWNER
static const Schema VARIANT_SCHEMA = {"a palette variant", sizeof(PaletteVariant), .keys = VARIANT_KEYS};

enum { HARDWARE_NONE = -1, HARDWARE_CGA, HARDWARE_ATARI_ST, HARDWARE_ATARI_ST_MONO };
static const char *const HARDWARE_NAMES[] = {"cga", "atari-st", "atari-st-mono", NULL};

#define OWNER Palette
static const Key PALETTE_KEYS[] = {
    KEY("name", KEY_TEXT, name, "the file's name, without .pal.yaml"),
    KEY("description", KEY_TEXT, description, "free text"),
    KEY("colors", KEY_TABLE, colors, "the colours, by key or name", .required = true, .schema = &COLOR_SCHEMA,
        .rule = RULE_E005),
    KEY("ramps", KEY_TABLE, ramps, "named runs of shades", .schema = &RAMP_SCHEMA, .rule = RULE_E005),
    KEY("variants", KEY_TABLE, variants, "recolourings for other tools", .schema = &VARIANT_SCHEMA, .rule = RULE_E006),
    KEY("base_variant", KEY_TEXT, base_variant, "what the palette is called as written"),
    KEY("hardware", KEY_CHOICE, hardware, "a machine whose colours it keeps to", .choices = HARDWARE_NAMES),
    {0},
};
#undef OWNER

static bool check_color_name(Reader *reader, const Palette *palette, Rule rule, Source source, const char *name)
{
    Swatch ignored;
    if (palette_find(palette, name, &ignored)) return true;
    source_report(reader->findings, rule, source, NULL,
                  names_advice(reader->arena, palette_names(reader->arena, palette), name, NULL),
                  "the palette has no colour '%s'", name);
    return false;
}

static int ramp_length(const Palette *palette, const char *name)
{
    const Ramp *ramp = palette_ramp(palette, name);
    return ramp ? ramp->keys.count : 0;
}

static void check_ramp(Reader *reader, const Palette *palette, const Ramp *ramp)
{
    if (!ramp->keys.count)
        source_report(reader->findings, RULE_E005, ramp->source, NULL, "list its colours", "the ramp is empty");
    for (int i = 0; i < ramp->keys.count; i++) {
        const char *key = ramp->keys.items[i];
        if (check_color_name(reader, palette, RULE_E005, ramp->source, key) && str_list_find(ramp->keys, key) < i)
            source_report(reader->findings, RULE_E005, ramp->source, NULL, "list it once", "the ramp repeats '%s'",
                          key);
    }
}

static void check_variant(Reader *reader, const Palette *palette, const PaletteVariant *variant)
{
    Findings *findings = reader->findings;
    if (!variant->ramp_swaps.count && !variant->key_swaps.count)
        source_report(findings, RULE_E006, variant->source, NULL, "add ramp_swap or key_swap",
                      "the variant swaps nothing");
    if (str_equal(variant->source.name, palette->base_variant))
        source_report(findings, RULE_E006, variant->source, NULL, "rename one",
                      "the variant has the base_variant's name");
    for (int i = 0; i < variant->key_swaps.count; i++) {
        const PaletteSwap *swap = &variant->key_swaps.items[i];
        check_color_name(reader, palette, RULE_E006, swap->source, swap->source.name);
        check_color_name(reader, palette, RULE_E006, swap->source, swap->to);
    }
    for (int i = 0; i < variant->ramp_swaps.count; i++) {
        const PaletteSwap *swap = &variant->ramp_swaps.items[i];
        int length = ramp_length(palette, swap->source.name);
        if (length && length == ramp_length(palette, swap->to)) continue;
        source_report(findings, RULE_E006, swap->source, NULL, "name two of this palette's ramps that are equally long",
                      "'%s' cannot be swapped for '%s'", swap->source.name, swap->to);
    }
}

static bool hardware_shows(int hardware, Color color)
{
    static const Color CGA[] = {0x000000, 0x0000aa, 0x00aa00, 0x00aaaa, 0xaa0000, 0xaa00aa, 0xaa5500, 0xaaaaaa,
                                0x555555, 0x5555ff, 0x55ff55, 0x55ffff, 0xff5555, 0xff55ff, 0xffff55, 0xffffff};
    if (hardware == HARDWARE_ATARI_ST_MONO) return color == 0 || color == 0xffffff;
    for (int i = 0; hardware == HARDWARE_CGA && i < COUNT_OF(CGA); i++)
        if (color == CGA[i]) return true;
    bool three_bits = hardware == HARDWARE_ATARI_ST;
    for (int channel = 0; channel < 3; channel++) {
        float level = (float)color_channel(color, channel) * 7 / 255;
        three_bits &= fabsf(level - roundf(level)) < 0.03f;
    }
    return three_bits;
}

static void check_hardware(Reader *reader, const Palette *palette)
{
    static const int MOST_COLORS[] = {[HARDWARE_CGA] = 4, [HARDWARE_ATARI_ST] = 16, [HARDWARE_ATARI_ST_MONO] = 2};
    const char *machine = HARDWARE_NAMES[palette->hardware];
    int distinct = 0;
    for (int i = 0; i < palette->colors.count; i++) {
        const PaletteColor *color = &palette->colors.items[i];
        Palette earlier = {.colors = {palette->colors.items, i, i}};
        distinct += !palette_holds(&earlier, color->value);
        if (hardware_shows(palette->hardware, color->value)) continue;
        source_report(reader->findings, RULE_E004, color->source, NULL, "use one of its colours, or remove `hardware`",
                      "%s cannot show %s", machine, color_hex(reader->arena, color->value));
    }
    if (distinct <= MOST_COLORS[palette->hardware]) return;
    source_report(reader->findings, RULE_E004, palette->source, "hardware", "remove some, or remove `hardware`",
                  "%s shows %d colours at once, not %d", machine, MOST_COLORS[palette->hardware], distinct);
}

static void finish_palette(Reader *reader, void *target)
{
    const Palette *palette = target;
    if (!palette->colors.count)
        source_report(reader->findings, RULE_E005, palette->source, "colors", "add one, as `red: \"#e8413c\"`",
                      "there are no colours");
    if (palette->base_variant && !palette->variants.count)
        source_report(reader->findings, RULE_E006, palette->source, "base_variant", "remove it",
                      "there are no variants");
    for (int i = 0; i < palette->ramps.count; i++)
        check_ramp(reader, palette, &palette->ramps.items[i]);
    for (int i = 0; i < palette->variants.count; i++)
        check_variant(reader, palette, &palette->variants.items[i]);
    if (palette->hardware != HARDWARE_NONE) check_hardware(reader, palette);
}

static const Schema PALETTE_SCHEMA = {"a palette", sizeof(Palette), &(const Palette){.hardware = HARDWARE_NONE},
                                      PALETTE_KEYS, .finish = finish_palette};

static const Node *find_document(Arena *arena, Findings *findings, const Project *project, const char *name,
                                 Location asked_at)
{
    const char *relative = str_format(arena, "palettes/%s.pal.yaml", name),
               *path = project_path(arena, project, relative);
    if (file_exists(path)) return document_load(arena, findings, RULE_E001, path);
    const char *own = path_join(arena, "data", relative);
    if (embedded_text(own)) return document_parse(arena, findings, RULE_E001, own, embedded_file(own));

    StrList names = folder_list(arena, path_parent(arena, path), ".pal.yaml");
    const char *fix = names_advice(arena, names, name, str_format(arena, "create %s", relative));
    findings_report(findings, RULE_E004, asked_at, fix, "there is no palette '%s'", name);
    return NULL;
}

const Palette *palette_load(Arena *arena, Findings *findings, const Project *project, const char *name,
                            Location asked_at)
{
    const Node *document = find_document(arena, findings, project, name, asked_at);
    Reader reader = {arena, findings, .unknown_key = RULE_E001, .bad_value = RULE_E001};
    Palette *palette = ARENA_NEW(arena, Palette);
    if (!document || !schema_read(&reader, &PALETTE_SCHEMA, (Value){.node = document}, palette)) return NULL;
    if (palette->name && !str_equal(palette->name, name)) {
        source_report(findings, RULE_E005, palette->source, "name",
                      str_format(arena, "write `name: %s`, or rename the file", name),
                      "the name '%s' is not the file's", palette->name);
        return NULL;
    }
    palette->name = name;
    return palette;
}

static const char *display_name(const PaletteColor *color)
{
    return color->name ? color->name : color->source.name;
}

bool palette_find(const Palette *palette, const char *name, Swatch *swatch)
{
    // On a clash the later entry wins.
    for (int i = palette ? palette->colors.count - 1 : -1; i >= 0; i--) {
        const PaletteColor *color = &palette->colors.items[i];
        if (!str_equal(color->source.name, name) && !str_equal(color->name, name)) continue;
        *swatch = (Swatch){color->value, display_name(color)};
        return true;
    }
    return false;
}

bool palette_holds(const Palette *palette, Color value)
{
    for (int i = 0; i < palette->colors.count; i++)
        if (palette->colors.items[i].value == value) return true;
    return false;
}

StrList palette_names(Arena *arena, const Palette *palette)
{
    StrList names = {0};
    for (int i = 0; i < palette->colors.count; i++)
        LIST_PUSH(arena, names, display_name(&palette->colors.items[i]));
    return names;
}

const Ramp *palette_ramp(const Palette *palette, const char *name)
{
    for (int i = 0; palette && i < palette->ramps.count; i++)
        if (str_equal(palette->ramps.items[i].source.name, name)) return &palette->ramps.items[i];
    return NULL;
}

Color ramp_shade(const Palette *palette, const Ramp *ramp, int index)
{
    Swatch shade = {0};
    palette_find(palette, ramp->keys.items[index], &shade);
    return shade.value;
}

bool ramp_holds(const Palette *palette, const Ramp *ramp, Color color)
{
    for (int i = 0; i < ramp->keys.count; i++)
        if (ramp_shade(palette, ramp, i) == color) return true;
    return false;
}

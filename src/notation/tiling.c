#include "notation/tiling.h"

#include "notation/paint.h"
#include "notation/scalars.h"

enum { LARGEST_TILE = 2048 };

#define OWNER Motif
static const Key MOTIF_KEYS[] = {
    KEY("images", KEY_TEXTS, images, "PNG files, stamped in turn", .required = true),
    KEY("count", KEY_COUNT, count, "stamps on a tile", BETWEEN(1, 400)),
    KEY("scale", KEY_VEC2, scale, "their least and greatest size, as shares of the tile", ABOVE(0, 1)),
    KEY("rotate", KEY_NUMBER, rotate, "degrees that each may turn, either way", BETWEEN(0, 360)),
    KEY("seed", KEY_COUNT, seed, "picks another layout", BETWEEN(0, UINT32_MAX)),
    KEY("pixels", KEY_COUNT, pixels, "the side of the tile", BETWEEN(32, LARGEST_TILE)),
    {0},
};
#undef OWNER

static void finish_motif(Reader *reader, void *target)
{
    const Motif *motif = target;
    if (!motif->images.count)
        source_report(reader->findings, reader->bad_value, motif->source, "images", "list some PNG files",
                      "the motif has nothing to stamp");
}

static const Motif MOTIF_DEFAULTS = {.count = 12, .seed = 1, .pixels = 256, .scale = {0.15f, 0.25f}, .rotate = 180};
static const Schema MOTIF_SCHEMA = {"`motif`", sizeof(Motif), &MOTIF_DEFAULTS, MOTIF_KEYS, .finish = finish_motif};

#define OWNER PixelColor
static const Key PIXEL_COLOR_KEYS[] = {KEY("color", KEY_COLOR, color, "its colour", .required = true), {0}};
#undef OWNER
static const Schema PIXEL_COLOR_SCHEMA = {"a pixel", sizeof(PixelColor), .keys = PIXEL_COLOR_KEYS, .shorthand = "color",
                                          .always_shorthand = true};

static bool read_colors(Reader *reader, Value value, void *target)
{
    if (value.node->kind != NODE_LIST || value.node->count < 2 || value.node->count > 3)
        return value_mismatch(reader, value, "two or three colours", "write [base, mark] or [base, mark, highlight]");
    bool ok = true;
    for (int i = 0; i < value.node->count; i++) {
        Swatch color = {0};
        ok &= read_color(reader, value_entry(reader, value, i), &color);
        LIST_PUSH(reader->arena, *(SwatchList *)target, color);
    }
    return ok;
}

static const char *const GENERATOR_NAMES[] = {"brushed", "specks", "scratches", "grid", "noise", NULL};
static const char *const PROJECTION_NAMES[] = {"box", "cylindrical", "triplanar", NULL};

#define OWNER Tiling
static const Key TILING_KEYS[] = {
    KEY("image", KEY_TEXT, image, "a PNG file, from the project's root"),
    KEY("rows", KEY_TEXTS, rows, "or pixels as text, from the top", .read = read_pixel_rows),
    KEY("key", KEY_TABLE, key, "the colour of each character in `rows`", .schema = &PIXEL_COLOR_SCHEMA),
    KEY("generate", KEY_CHOICE, generator, "or a pattern made of `colors`", .choices = GENERATOR_NAMES),
    KEY("colors", KEY_CUSTOM, colors, "its base, mark and optional highlight", .read = read_colors,
        .form = "{\"type\": \"array\"}"),
    KEY("pixels", KEY_COUNT, pixels, "the side of a generated tile", BETWEEN(2, LARGEST_TILE)),
    KEY("seed", KEY_COUNT, seed, "picks another generated tile", BETWEEN(0, UINT32_MAX)),
    KEY("motif", KEY_MAP, motif, "or images stamped over a seamless tile", .schema = &MOTIF_SCHEMA),
    KEY("project", KEY_CHOICE, projection, "how it is laid on the part", .choices = PROJECTION_NAMES),
    KEY("size", KEY_VEC2, size, "a tile's width and height, in metres", BETWEEN(1e-5, LARGEST_NUMBER)),
    KEY("texel", KEY_NUMBER, texel, "metres a pixel, in place of `size`", BETWEEN(1e-6, LARGEST_NUMBER)),
    KEY("at", KEY_VEC3, at, "where the tiles start from; by default the part's centre"),
    KEY("axis", KEY_CHOICE, axis, "the axis that a cylindrical one wraps around", .choices = AXIS_NAMES),
    {0},
};
#undef OWNER

const Swatch *tiling_key_color(const Tiling *tiling, char pixel)
{
    EACH_ITEM (entry, tiling->key)
        if (entry->source.name[0] == pixel && !entry->source.name[1]) return &entry->color;
    return NULL;
}

static void refuse(Reader *reader, const Tiling *tiling, const char *key, const char *cause, const char *fix)
{
    source_report(reader->findings, reader->bad_value, tiling->source, key, fix, "%s", cause);
}

static void check_rows(Reader *reader, const Tiling *tiling)
{
    if (tiling->rows.count > LARGEST_TILE || strlen(tiling->rows.items[0]) > LARGEST_TILE)
        refuse(reader, tiling, "rows", "the picture is over 2048 pixels across", "save it as an `image`");
    for (int i = 0; i < tiling->rows.count; i++) {
        for (const char *pixel = tiling->rows.items[i]; *pixel; pixel++) {
            if (pixel_is_bare(*pixel) || tiling_key_color(tiling, *pixel)) continue;
            refuse(reader, tiling, "rows", str_format(reader->arena, "'%c' has no colour", *pixel),
                   str_format(reader->arena, "add it, as `key: { \"%c\": red }`", *pixel));
            return;
        }
    }
}

static void finish_tiling(Reader *reader, void *target)
{
    static const char *const SOURCES[] = {
        [TILE_IMAGE] = "image", [TILE_ROWS] = "rows", [TILE_GENERATED] = "generate", [TILE_MOTIF] = "motif"};
    Tiling *tiling = target;
    Source source = tiling->source;
    int sources = 0;
    for (TileSource kind = TILE_IMAGE; kind <= TILE_MOTIF; kind++) {
        if (!source_has(source, SOURCES[kind])) continue;
        tiling->kind = kind;
        sources++;
    }
    if (sources != 1)
        refuse(reader, tiling, NULL, "a texture has one source", "give one of `image`, `rows`, `generate` and `motif`");
    if (source_has(source, "size") == source_has(source, "texel"))
        refuse(reader, tiling, NULL, "a texture needs one size", "give either `size: [w, h]` or `texel`");
    if (tiling->kind == TILE_GENERATED && !tiling->colors.count)
        refuse(reader, tiling, "generate", "there are no colours to make it of", "add `colors: [base, mark]`");
    if (tiling->kind == TILE_ROWS) check_rows(reader, tiling);
}

const Schema TILING_SCHEMA = {"a texture", sizeof(Tiling), &(const Tiling){.pixels = 32, .axis = 1}, TILING_KEYS,
                              .finish = finish_tiling};

bool read_part_tiling(Reader *reader, Value value, void *target)
{
    if (value.node->kind == NODE_SCALAR) return read_text(reader, value, &((Tiling *)target)->named);
    return schema_read(reader, &TILING_SCHEMA, value, target);
}

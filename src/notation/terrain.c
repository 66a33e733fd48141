#include "notation/terrain.h"

#include "notation/scalars.h"

enum {
    MOST_CELLS = 2048,
    MOST_CHUNK_CELLS = 250, // so that a tile and its skirt have 16-bit indices
    MOST_CHUNKS = 16384,
    MOST_LODS = 4,
    MOST_LAYERS = 4,
    MOST_CURVE_SEGMENTS = 200000,
};
static const float LONGEST_SIDE = 4096;

static const char *const LANDFORM_NAMES[] = {"noise", "hill", "plateau", "ridge", "path", NULL};
static const char *const BLEND_NAMES[] = {"add", "subtract", "max", "min", "set", NULL};
static const char *const NOISE_BLEND_NAMES[] = {"add", "subtract", NULL};

#define OWNER Landform
#define LEVEL_KEYS                                                                                           \
    KEY("height", KEY_NUMBER, height, "metres to add or subtract, or the level to go to", .required = true), \
        KEY("blend", KEY_CHOICE, blend, "how it meets the ground so far", .choices = BLEND_NAMES),           \
        KEY("smooth", KEY_NUMBER, smooth, "metres of rounding in the crease of `max` or `min`", NOT_NEGATIVE)
#define MOUND_KEYS                                                                                                \
    KEY("at", KEY_VEC2, at, "its centre, as [x, z]", .required = true),                                           \
        KEY("radius", KEY_CUSTOM, radius, "metres, or [x, z] for an oval", .required = true, .read = read_extent, \
            .form = PAIR_FORM),                                                                                   \
        KEY("rotate", KEY_NUMBER, rotate, "degrees about y")

static const Key NOISE_KEYS[] = {
    KEY("scale", KEY_NUMBER, scale, "the size of the largest bumps, in metres", .required = true,
        BETWEEN(0.001, LARGEST_NUMBER)),
    KEY("height", KEY_NUMBER, height, "about how far it goes up and down", .required = true),
    KEY("octaves", KEY_COUNT, octaves, "how many ever finer layers it has", BETWEEN(1, 8)),
    KEY("roughness", KEY_NUMBER, roughness, "each layer's strength against the last", BETWEEN(0, 1)),
    KEY("ridged", KEY_BOOL, ridged, "sharp crests in place of round bumps"),
    KEY("seed", KEY_COUNT, seed, "picks other bumps", ANY_SEED),
    KEY("blend", KEY_CHOICE, blend, "how it meets the ground so far", .choices = NOISE_BLEND_NAMES),
    {0},
};
static const Key HILL_KEYS[] = {MOUND_KEYS, LEVEL_KEYS, {0}};
static const Key PLATEAU_KEYS[] = {
    MOUND_KEYS,
    KEY("edge", KEY_NUMBER, edge, "the width of its rim; by default a third of the radius", NOT_NEGATIVE),
    LEVEL_KEYS,
    {0},
};
static const Key RIDGE_KEYS[] = {
    KEY("points", KEY_POINTS2, points, "the [x, z] points that it curves through", .required = true),
    KEY("width", KEY_NUMBER, width, "from its crest to its foot", .required = true, POSITIVE),
    LEVEL_KEYS,
    {0},
};
static const Key PATH_KEYS[] = {
    KEY("points", KEY_POINTS2, points, "the [x, z] points that it curves through", .required = true),
    KEY("width", KEY_NUMBER, width, "of its level bed", POSITIVE),
    KEY("edge", KEY_NUMBER, edge, "the width of each bank; by default the bed's", NOT_NEGATIVE),
    KEY("depth", KEY_NUMBER, depth, "how far it is sunk"),
    KEY("smooth", KEY_NUMBER, smooth, "the length over which its height is evened out", NOT_NEGATIVE),
    {0},
};
#undef OWNER

static const Schema NOISE_SCHEMA = {"terrain noise", sizeof(Landform),
                                    &(const Landform){.octaves = 4, .roughness = 0.5f}, .keys = NOISE_KEYS};
static const Schema HILL_SCHEMA = {"a hill", sizeof(Landform), .keys = HILL_KEYS};
static const Schema PLATEAU_SCHEMA = {"a plateau", sizeof(Landform), .keys = PLATEAU_KEYS};
static const Schema RIDGE_SCHEMA = {"a ridge", sizeof(Landform), .keys = RIDGE_KEYS};
static const Schema PATH_SCHEMA = {"a path", sizeof(Landform),
                                   &(const Landform){.width = 3, .depth = 0.2f, .smooth = 12}, .keys = PATH_KEYS};

static void finish_landform(Reader *reader, void *target)
{
    LandformEntry *entry = target;
    Landform *form = &entry->form;
    if (entry->source.map->count != 1) {
        source_report(reader->findings, reader->bad_value, entry->source, NULL,
                      "start each noise, hill, plateau, ridge or path with its own `- `",
                      "an entry of `shapes` is one shape");
        return;
    }
    form->kind = (LandformKind)str_list_find(str_list_of(LANDFORM_NAMES), entry->source.map->entries[0].key);
    if (form->kind == LANDFORM_PLATEAU && !source_has(form->source, "edge"))
        form->edge = min_float(form->radius.x, form->radius.y) / 3;
    if (form->kind == LANDFORM_PATH && !source_has(form->source, "edge")) form->edge = form->width;
    if (form->kind >= LANDFORM_RIDGE && form->points.count < 2)
        source_report(reader->findings, reader->bad_value, form->source, "points", "write [[x, z], [x, z]]",
                      "a curve needs two points or more");
}

#define OWNER LandformEntry
static const Key LANDFORM_KEYS[] = {
    KEY("noise", KEY_MAP, form, "bumps everywhere", .schema = &NOISE_SCHEMA),
    KEY("hill", KEY_MAP, form, "a round or oval mound", .schema = &HILL_SCHEMA),
    KEY("plateau", KEY_MAP, form, "a flat top with a sloping rim", .schema = &PLATEAU_SCHEMA),
    KEY("ridge", KEY_MAP, form, "a crest along a curve", .schema = &RIDGE_SCHEMA),
    KEY("path", KEY_MAP, form, "a level road along a curve", .schema = &PATH_SCHEMA),
    {0},
};
#undef OWNER
static const Schema LANDFORM_SCHEMA = {"a terrain shape", sizeof(LandformEntry), .keys = LANDFORM_KEYS,
                                       .finish = finish_landform};

#define OWNER SplatLayer
static const Key LAYER_KEYS[] = {
    KEY("color", KEY_COLOR, color, "a palette colour", .required = true),
    KEY("strength", KEY_NUMBER, strength, "the most that it covers what is under it", BETWEEN(0, 1)),
    GROUND_RULE_KEYS,
    {0},
};
#undef OWNER
static const Schema LAYER_SCHEMA = {"a splat layer", sizeof(SplatLayer), &(const SplatLayer){.strength = 1}, LAYER_KEYS,
                                    .shorthand = "color"};

// A list of maps that each name one layer.
static bool read_layers(Reader *reader, Value value, void *target)
{
    static const char *const FIX = "write `- grass: { color: green }` for each";
    if (value.node->kind != NODE_LIST) return value_mismatch(reader, value, "a list of layers", FIX);
    bool ok = true;
    for (int i = 0; i < value.node->count; i++) {
        Value entry = value_entry(reader, value, i);
        SplatLayers named = {0};
        if (entry.node->kind != NODE_MAP || entry.node->count != 1)
            ok = value_fail(reader, entry, FIX, "an entry of `splat` is one name with its fields");
        else if (schema_read_key(reader, &(Key){.type = KEY_TABLE, .schema = &LAYER_SCHEMA}, entry, &named))
            LIST_PUSH(reader->arena, *(SplatLayers *)target, named.items[0]);
        else
            ok = false;
    }
    return ok;
}

static bool read_collision(Reader *reader, Value value, void *target)
{
    bool is_on = false;
    double step = 0;
    if (scalar_is_bool(value.node, &is_on))
        step = is_on;
    else if (!scalar_is_number(value.node, &step) || (step != 1 && step != 2 && step != 4 && step != 8))
        return value_mismatch(reader, value, "1, 2, 4, 8 or false", "write the cells between two samples");
    *(int *)target = (int)step;
    return true;
}

int curve_span_segments(Vec2 from, Vec2 to, double cell)
{
    double x = as_written(to.x) - as_written(from.x), z = as_written(to.y) - as_written(from.y);
    return max_int((int)ceil(sqrt(x * x + z * z) / cell), 1);
}

int terrain_layer_index(const Terrain *terrain, const char *name)
{
    for (int i = 0; i < terrain->layers.count; i++)
        if (str_equal(terrain->layers.items[i].source.name, name)) return i;
    return -1;
}

// How many cells make `length`, or 0 when that is no whole number.
static int whole_cells(float length, float cell)
{
    double cells = (double)length / cell, whole = nearbyint(cells);
    return fabs(cells - whole) <= 1e-6 * whole ? (int)whole : 0;
}

#define REFUSE(key, ...) source_report(reader->findings, reader->bad_value, terrain->source, key, __VA_ARGS__)

static void check_grid(Reader *reader, Terrain *terrain)
{
    int x = terrain->cells_x = whole_cells(terrain->size.x, terrain->cell);
    int z = terrain->cells_z = whole_cells(terrain->size.y, terrain->cell);
    int chunk = terrain->chunk_cells = whole_cells(terrain->chunk, terrain->cell);
    int lods = terrain->lods.count;
    if (max_float(terrain->size.x, terrain->size.y) > LONGEST_SIDE)
        REFUSE("size", "split it into several terrains", "a terrain is at most %g m across", LONGEST_SIDE);
    else if (!x || !z)
        REFUSE("size", "change `size` or `cell`", "the size is not a whole number of %g m cells", terrain->cell);
    else if (max_int(x, z) > MOST_CELLS)
        REFUSE("cell", "use a larger `cell` or a smaller `size`", "%d x %d cells is over the limit of %d a side", x, z,
               MOST_CELLS);
    else if (lods > MOST_LODS)
        REFUSE("lod", "list fewer distances", "a terrain has at most %d LODs", MOST_LODS);
    else if (!chunk || chunk % (1 << lods))
        REFUSE("chunk",
               str_format(reader->arena, "use a multiple of %g, or fewer LODs", terrain->cell * (float)(1 << lods)),
               "a %g m chunk is not a whole number of the coarsest LOD's cells", terrain->chunk);
    else if (chunk > MOST_CHUNK_CELLS)
        REFUSE("chunk", "use a smaller `chunk`", "a chunk of %d cells is over the limit of %d", chunk,
               MOST_CHUNK_CELLS);
    else if (x % chunk || z % chunk)
        REFUSE("chunk", "change `size` or `chunk`", "the size is not a whole number of %g m chunks", terrain->chunk);
    else if ((x / chunk) * (z / chunk) > MOST_CHUNKS)
        REFUSE("chunk", "use a larger `chunk`", "the map has over %d chunks", MOST_CHUNKS);
    else if (terrain->collision && (x % terrain->collision || z % terrain->collision))
        REFUSE("collision", "use a smaller step", "%d x %d cells cannot be sampled every %d", x, z, terrain->collision);
}

static void check_layers(Reader *reader, const Terrain *terrain)
{
    if (terrain->layers.count < 1 || terrain->layers.count > MOST_LAYERS)
        REFUSE("splat", "add or merge layers", "a terrain has 1 to %d layers, not %d", MOST_LAYERS,
               terrain->layers.count);
    for (int i = 0; i < min_int(terrain->layers.count, MOST_LAYERS); i++) {
        const SplatLayer *layer = &terrain->layers.items[i];
        if (terrain_layer_index(terrain, layer->source.name) != i)
            source_report(reader->findings, reader->bad_value, layer->source, NULL, "rename one",
                          "two layers are named '%.60s'", layer->source.name);
        if (i == 0 && (ground_rules_any(&layer->rules) || layer->strength != 1))
            source_report(reader->findings, reader->bad_value, layer->source, NULL, "put a plain layer before it",
                          "the first layer lies everywhere, so it takes no rules");
    }
}

static void finish_terrain(Reader *reader, void *target)
{
    Terrain *terrain = target;
    check_grid(reader, terrain);
    check_layers(reader, terrain);
    for (int i = 0; i < terrain->shapes.count; i++) {
        const Landform *form = &terrain->shapes.items[i].form;
        int64_t segments = 0;
        for (int p = 1; p < form->points.count; p++)
            segments += curve_span_segments(form->points.items[p - 1], form->points.items[p], terrain->cell);
        if (segments > MOST_CURVE_SEGMENTS)
            source_report(reader->findings, reader->bad_value, form->source, "points", "keep its points near the map",
                          "the curve is over %d cells long", MOST_CURVE_SEGMENTS);
    }
}

#define OWNER Terrain
static const Key TERRAIN_KEYS[] = {
    KEY("size", KEY_CUSTOM, size, "metres, or [x, z]", .read = read_extent, .form = PAIR_FORM),
    KEY("cell", KEY_NUMBER, cell, "metres between grid points", BETWEEN(0.05, 16)),
    KEY("chunk", KEY_NUMBER, chunk, "the side of one mesh tile, in metres", POSITIVE),
    KEY("lod", KEY_CUSTOM, lods, "camera distances at which the grid is halved", .read = read_distances,
        .form = NUMBERS_FORM),
    KEY("skirt", KEY_NUMBER, skirt, "how far each tile's edge hangs down; by default, enough for the LODs",
        NOT_NEGATIVE),
    KEY("collision", KEY_CUSTOM, collision, "cells between collision samples: 1, 2, 4 or 8; false for none",
        .read = read_collision, .form = "{\"enum\": [1, 2, 4, 8, true, false]}"),
    KEY("seed", KEY_COUNT, seed, "picks other noise", ANY_SEED),
    KEY("base", KEY_NUMBER, base, "the height that everything starts from"),
    KEY("shapes", KEY_LIST, shapes, "what raises and lowers the ground, in order", .schema = &LANDFORM_SCHEMA,
        BETWEEN(0, 4096)),
    KEY("splat", KEY_CUSTOM, layers, "one to four named layers of colour, each painted over the last", .required = true,
        .read = read_layers, .schema = &LAYER_SCHEMA,
        .form = "{\"type\": \"array\", \"items\": {\"type\": \"object\", \"additionalProperties\": @}}"),
    {0},
};
#undef OWNER

static const Terrain TERRAIN_DEFAULTS = {
    .size = {256, 256}, .cell = 0.5f, .chunk = 32, .lods = {(float[]){64, 160}, 2, 2}, .collision = 1};
const Schema TERRAIN_SCHEMA = {"a terrain", sizeof(Terrain), &TERRAIN_DEFAULTS, TERRAIN_KEYS, .finish = finish_terrain};

#include "notation/garment.h"

#include "notation/model.h"

enum { MOST_OPENINGS = 64 };

static const char *const OPENING_NAMES[] = {"box", "v", NULL};
static const char *const COLLAR_NAMES[] = {"band", "open", NULL};

#define OWNER Opening
static const Key OPENING_KEYS[] = {
    KEY("at", KEY_VEC3, at, "its centre", .required = true),
    KEY("size", KEY_VEC3, size, "its full extent, as [x, y, z]", .required = true, POSITIVE),
    KEY("shape", KEY_CHOICE, shape, "a box, or a V that is widest at the top", .choices = OPENING_NAMES),
    {0},
};
#undef OWNER
static const Schema OPENING_SCHEMA = {"an opening", sizeof(Opening), .keys = OPENING_KEYS};

#define OWNER Collar
static const Key COLLAR_KEYS[] = {
    KEY("style", KEY_CHOICE, style, "a closed band, or open with lapels", .choices = COLLAR_NAMES),
    KEY("height", KEY_NUMBER, height, "how far it stands above `to_y`", POSITIVE),
    KEY("fit", KEY_NAMES, fit, "the ids that it goes round; by default the neck, or else the head"),
    KEY("depth", KEY_NUMBER, depth, "how far down an open one reaches", POSITIVE),
    KEY("lapel", KEY_NUMBER, lapel, "the width of its lapels", NOT_NEGATIVE),
    {0},
};
#undef OWNER
static const Schema COLLAR_SCHEMA = {
    "`collar`", sizeof(Collar), &(const Collar){.height = 0.04f, .depth = 0.18f, .lapel = 0.05f}, .keys = COLLAR_KEYS};

#define OWNER Placket
static const Key PLACKET_KEYS[] = {
    KEY("width", KEY_NUMBER, width, "that of the strip", POSITIVE),
    KEY("buttons", KEY_COUNT, buttons, "how many", BETWEEN(0, 20)),
    KEY("button_color", KEY_COLOR, button_color, "their colour"),
    KEY("from_y", KEY_NUMBER, from_y, "its lower end; by default the garment's"),
    KEY("to_y", KEY_NUMBER, to_y, "its upper end; by default the neckline"),
    {0},
};
#undef OWNER
static const Schema PLACKET_SCHEMA = {"`placket`", sizeof(Placket), &(const Placket){.width = 0.03f, .buttons = 5},
                                      .keys = PLACKET_KEYS};

#define OWNER Shape
static const Key GARMENT_KEYS[] = {
    KEY("fit", KEY_NAMES, hardware.garment.fit, "the ids that it is worn over", .required = true),
    KEY("gap", KEY_NUMBER, hardware.garment.gap, "between them and the cloth", BETWEEN(0, 100)),
    KEY("thickness", KEY_NUMBER, hardware.garment.thickness, "that of the cloth", POSITIVE),
    KEY("from_y", KEY_NUMBER, hardware.garment.from_y, "its lower edge"),
    KEY("to_y", KEY_NUMBER, hardware.garment.to_y, "its upper edge"),
    KEY("hem", KEY_NUMBER, hardware.garment.hem, "half the height of the band at its lower edge", NOT_NEGATIVE),
    KEY("length", KEY_NUMBER, hardware.garment.length, "for a sleeve: the share of the limb that it covers",
        ABOVE(0, 1)),
    KEY("openings", KEY_LIST, hardware.garment.openings, "holes in the cloth", .schema = &OPENING_SCHEMA),
    KEY("collar", KEY_MAP, hardware.garment.collar, "a band above its upper edge", .schema = &COLLAR_SCHEMA),
    KEY("placket", KEY_MAP, hardware.garment.placket, "a strip of buttons down the front", .schema = &PLACKET_SCHEMA),
    {0},
};
#undef OWNER

static int role_count(const Garment *garment, GarmentRole role)
{
    bool is_open = garment->collar.style == COLLAR_OPEN;
    switch (role) {
    case GARMENT_HEM: return garment->hem > 0 && garment->length == 0;
    case GARMENT_PLACKET: return garment->placket.source.map != NULL;
    case GARMENT_COLLAR: return garment->collar.source.map != NULL;
    case GARMENT_NECKLINE: return is_open;
    case GARMENT_LAPEL: return is_open && garment->collar.lapel > 0 ? 2 : 0;
    case GARMENT_BUTTON: return garment->placket.buttons;
    case GARMENT_OPENING: return garment->openings.count;
    default: return 1;
    }
}

static void finish_garment(Reader *reader, void *target)
{
    static const char *const NOT_ON_SLEEVES[] = {"from_y", "to_y", "collar", "placket"};
    Shape *shape = target;
    const Garment *garment = &shape->hardware.garment;
    for (GarmentRole role = 0; role < GARMENT_ROLE_COUNT; role++)
        shape->hardware.count += role_count(garment, role);
    for (int i = 0; garment->length > 0 && i < COUNT_OF(NOT_ON_SLEEVES); i++)
        if (source_has(shape->source, NOT_ON_SLEEVES[i]))
            source_report(reader->findings, reader->bad_value, shape->source, NOT_ON_SLEEVES[i], "keep one",
                          "`%s` does not go with `length`", NOT_ON_SLEEVES[i]);
    if (!garment->fit.count || (garment->length > 0 && garment->fit.count > 1))
        source_report(reader->findings, reader->bad_value, shape->source, "fit",
                      "name one id; `mirror_id` makes the other sleeve", "the garment cannot fit %d ids",
                      garment->fit.count);
    if (garment->openings.count > MOST_OPENINGS)
        source_report(reader->findings, reader->bad_value, shape->source, "openings", "use fewer",
                      "there are over %d openings", MOST_OPENINGS);
}

HARDWARE_SCHEMA(GARMENT, "a garment", SHAPE_BOX, finish_garment, .size = {{0.1f, 0.1f, 0.1f}},
                .hardware.garment = {.gap = 0.008f, .thickness = 0.02f, .hem = 0.015f});

void garment_finish_part(Reader *reader, const Part *part)
{
    static const char *const REFUSED[] = {"at",    "rotate", "aim",   "hard", "array",     "shell",    "fit",
                                          "scale", "twist",  "folds", "cut",  "intersect", "blend_to", "detail"};
    const Garment *garment = &part->shape.hardware.garment;
    for (int i = 0; i < COUNT_OF(REFUSED); i++)
        if (source_has(part->source, REFUSED[i]))
            source_report(reader->findings, reader->bad_value, part->source, REFUSED[i], "remove it",
                          "a garment takes its shape from the body, and cannot have `%s`", REFUSED[i]);
    bool is_cut = garment->openings.count || garment->collar.style == COLLAR_OPEN;
    if (is_cut && (str_equal(part->id, "root") || str_list_find(garment->fit, part->id) >= 0))
        source_report(reader->findings, reader->bad_value, part->source, "id", "add `id: coat`, say",
                      "openings are cut in the garment alone, so it needs an id of its own");
}

void garment_shape_item(Part *item, int index)
{
    static const float THICKENING[GARMENT_ROLE_COUNT] = {[GARMENT_CLOTH] = 1,
                                                         [GARMENT_HEM] = 1.8f,
                                                         [GARMENT_PLACKET] = 1.4f,
                                                         [GARMENT_COLLAR] = 1.4f,
                                                         [GARMENT_LAPEL] = 1.6f};
    Garment *garment = &item->shape.hardware.garment;
    for (garment->number = index; garment->number >= role_count(garment, garment->role); garment->role++)
        garment->number -= role_count(garment, garment->role);
    item->hard = false;
    if (THICKENING[garment->role] > 0) {
        item->shell = (Shell){.thickness = THICKENING[garment->role] * garment->thickness};
        item->fit = (Fit){.to = garment->role == GARMENT_COLLAR ? garment->collar.fit : garment->fit, garment->gap};
        return;
    }
    hardware_strip_paint(item);
    item->blend = item->noise.amount = 0;
    if (garment->role == GARMENT_BUTTON) {
        item->shape.kind = SHAPE_ELLIPSOID;
        item->shape.radii = vec3_scale(vec3(1, 0.5f, 1), 0.28f * garment->placket.width);
        if (garment->placket.button_color.name) item->color = garment->placket.button_color;
    } else {
        item->cut.cuts = true;
        item->color = (Swatch){0};
        item->material = "default";
        item->emission = -1;
    }
}

void garments_resolve(Arena *arena, Model *model)
{
    const char *neck = model_find_bone(model, "neck") >= 0 ? "neck" : "head";
    EACH_ITEM (part, model->parts) {
        const Garment *garment = &part->shape.hardware.garment;
        if (garment->role == GARMENT_OPENING || garment->role == GARMENT_NECKLINE)
            LIST_PUSH(arena, part->cut.ids, part->id);
        if (garment->role != GARMENT_COLLAR || part->fit.to.count) continue;
        if (model_find_bone(model, neck) >= 0)
            LIST_PUSH(arena, part->fit.to, neck);
        else
            part->fit.to = garment->fit;
    }
}

#include "notation/fit.h"

#include "notation/model.h"

// A shell repeats everything under it in its own field, so layers on layers multiply.
enum { MOST_LAYERS = 6, MOST_WRAPPED = 20000 };

#define OWNER Fit
static const Key FIT_KEYS[] = {
    KEY("to", KEY_NAMES, to, "the ids that it wraps, or `target` for the meshes of `fit_to`", .required = true),
    KEY("gap", KEY_NUMBER, gap, "metres between them and the wall", BETWEEN(0, 100)),
    {0},
};
#undef OWNER

static void finish_fit(Reader *reader, void *target)
{
    const Fit *fit = target;
    if (fit->to.count) return;
    source_report(reader->findings, reader->bad_value, fit->source, NULL, "name an id", "the list of ids is empty");
}

const Schema FIT_SCHEMA = {"`fit`",  sizeof(Fit),       &(const Fit){.gap = 0.01f},
                           FIT_KEYS, .shorthand = "to", .finish = finish_fit};

#define OWNER FitTo
static const Key FIT_TO_KEYS[] = {
    KEY("file", KEY_TEXT, file, "the character's file, from the project's root", .required = true),
    KEY("bone", KEY_TEXT, bone, "the character's bone that the model hangs on", .required = true),
    KEY("meshes", KEY_TEXTS, meshes, "the meshes to fit; by default all"),
    {0},
};
#undef OWNER

const Schema FIT_TO_SCHEMA = {"`fit_to`", sizeof(FitTo), .keys = FIT_TO_KEYS};

typedef struct Nesting {
    int layers, wrapped;
} Nesting;

static bool is_same_garment(const Part *part, const Part *other)
{
    return part->shape.hardware.kind == HARDWARE_GARMENT && other->number == part->number;
}

static void add_targets(Arena *arena, const Model *model, Part *part, const char *id)
{
    EACH_ITEM (other, model->parts)
        if (part_adds(other) && str_equal(other->id, id) && !is_same_garment(part, other) &&
            (other < part || !part_is_fitted(other)))
            LIST_PUSH(arena, part->fit.targets, other);
}

// Some ids may be absent, so that one cape can lie over whatever armour a model has.
static void check_targets(Arena *arena, Findings *findings, const Model *model, const Part *part)
{
    if (!part_is_fitted(part) || part->fit.targets.count || part->fit.character || model->is_template) return;
    const char *id = part->fit.to.items[0];
    StrList ids = {0};
    for (int b = 0; b < model->ids.names.count; b++)
        if (!str_equal(model->ids.names.items[b], id)) LIST_PUSH(arena, ids, model->ids.names.items[b]);
    const char *fix = str_equal(id, "target") ? "add `fit_to: { file, bone }` to the model"
                                              : names_advice(arena, ids, id, "add a part with that id");
    source_report(findings, RULE_E003, part->source, "fit", fix, "there is no other part '%.60s' to fit", id);
}

void fits_resolve(Arena *arena, Findings *findings, Model *model)
{
    if (model->fit_to.file) model->fit_to.character = ARENA_NEW(arena, Character);
    if (model->fit_to.file && model->origin.kind != ORIGIN_AS_WRITTEN)
        source_report(findings, RULE_E003, model->source, "origin", "remove it", "an attachment's origin is its bone");
    Nesting *nestings = ARENA_ARRAY(arena, Nesting, model->parts.count);
    for (int p = 0; p < model->parts.count; p++) {
        Part *part = &model->parts.items[p];
        for (int i = 0; i < part->fit.to.count; i++) {
            const char *id = part->is_twin ? model_twin_id(model, part->fit.to.items[i]) : part->fit.to.items[i];
            if (model->fit_to.file && str_equal(id, "target"))
                part->fit.character = model->fit_to.character;
            else
                add_targets(arena, model, part, id);
        }
        check_targets(arena, findings, model, part);
        for (int i = 0; i < part->fit.targets.count; i++) {
            Nesting under = nestings[part->fit.targets.items[i] - model->parts.items];
            nestings[p] = (Nesting){max_int(nestings[p].layers, under.layers + 1),
                                    min_int(nestings[p].wrapped + under.wrapped + 1, MOST_WRAPPED + 1)};
        }
        if (nestings[p].layers <= MOST_LAYERS && nestings[p].wrapped <= MOST_WRAPPED) continue;
        source_report(findings, RULE_E003, part->source, "fit", "fit it to fewer ids, with a wider gap",
                      "a shell can lie on at most %d layers, of %d parts in all", MOST_LAYERS, MOST_WRAPPED);
        return;
    }
}

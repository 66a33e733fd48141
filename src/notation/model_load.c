// The steps from a model's file to a checked, expanded Model.
#include "base/files.h"
#include "notation/decor.h"
#include "notation/family.h"
#include "notation/model.h"
#include "notation/params.h"
#include "notation/scalars.h"
#include "notation/scenery.h"

enum { MOST_COPIES = 200000, MOST_BONES = 4096 };

// The style or palette that the model names, or else the project's.
static const char *chosen_name(const Node *document, const char *key, const Project *project, const char *default_key,
                               const char *default_name, Location *at)
{
    const Node *own = node_get(document, key);
    bool has_own = own && own->kind == NODE_SCALAR && name_is_plain(own->text);
    *at = has_own ? own->at : source_of(project->source, default_key);
    return has_own ? own->text : default_name;
}

static void check_names(Arena *arena, Findings *findings, Model *model)
{
    static const char *const PLAIN = "use lower-case letters, digits, _ and -";
    const char *stem = model_name_of(arena, model->path);
    if (!name_is_plain(stem))
        findings_report(findings, RULE_E003, (Location){.path = model->path}, PLAIN, "'%s' cannot name a model", stem);
    else if (model->name && !str_equal(model->name, stem))
        source_report(findings, RULE_E003, model->source, "name",
                      str_format(arena, "write `name: %s`, or rename the file", stem),
                      "the name '%s' is not the file's", model->name);
    model->name = stem;

    for (int i = 0; i < model->variants.count; i++) {
        Source source = model->variants.items[i].source;
        bool is_lod = str_starts_with(source.name, "lod") && source.name[3] &&
                      !source.name[3 + strspn(source.name + 3, "0123456789")];
        if (!name_is_plain(source.name) || is_lod)
            source_report(findings, RULE_E003, source, NULL,
                          is_lod ? "that file name is a LOD's: choose another" : PLAIN, "'%.60s' cannot name a variant",
                          source.name);
    }
    if (model->node_prefix && (!*model->node_prefix || strpbrk(model->node_prefix, "./:@%\"\\\n")))
        source_report(findings, RULE_E003, model->source, "node_prefix", "use letters, digits, _ and -",
                      "engines would rename such nodes");
}

static void check_part_references(Arena *arena, Findings *findings, const Model *model, const Part *part)
{
    if (model->style && !style_preset(model->style, part->material)) {
        StrList names = {0};
        for (int i = 0; i < model->style->presets.count; i++)
            LIST_PUSH(arena, names, model->style->presets.items[i].source.name);
        source_report(findings, RULE_E005, part->source, "material", names_advice(arena, names, part->material, NULL),
                      "style '%s' has no material '%.60s'", model->style->name, part->material);
    }
    for (int i = 0; !model->is_template && i < part->cut.ids.count; i++)
        model_expect_bone(model, findings, RULE_E003, part->source, "cut", part->cut.ids.items[i]);
}

// Hardware becomes its parts, and each mirror_id gets its twin.
static void place_parts(Arena *arena, Findings *findings, Model *model)
{
    const Part *written = model->parts.items;
    int count = model->parts.count, expanded = 0, copies = 0;
    for (int i = 0; i < count; i++) {
        const Part *part = &written[i];
        copies += min_int(hardware_count(part) * max_int(part->array.count, 1) * max_int(part->shape.path.count - 1, 1),
                          MOST_COPIES + 1);
        if (copies > MOST_COPIES) {
            source_report(findings, RULE_E003, part->source, NULL, "split it into several models",
                          "with its arrays and tubes the model has over %d shapes", MOST_COPIES);
            count = i;
            break;
        }
        expanded += hardware_count(part) * (part->mirror_id ? 2 : 1);
    }
    if (expanded > count) model->parts.items = ARENA_RAW(arena, Part, expanded);
    model->parts.count = 0;
    model->parts.capacity = expanded;
    for (int i = 0; i < count; i++) {
        for (int k = 0; k < hardware_count(&written[i]); k++) {
            Part part = hardware_item(arena, &written[i], k);
            part.number = i;
            if (!source_has(part.noise.source, "seed")) part.noise.seed = i;
            drawing_resolve(arena, findings, model->project, &part.shape);
            part_place(arena, &part);
            model->parts.items[model->parts.count++] = part;
            if (part.mirror_id) model->parts.items[model->parts.count++] = part_twin(arena, &part);
        }
    }
}

static void expand_parts(Arena *arena, Findings *findings, Model *model)
{
    place_parts(arena, findings, model);
    model->box = box_empty();
    EACH_ITEM (part, model->parts) {
        if (part_adds(part)) model->box = box_union(model->box, part->box);
        if (!part->is_twin || !part->cut.ids.count) continue;
        part->cut.ids.items = ARENA_COPY(arena, part->cut.ids.items, part->cut.ids.count);
        for (int i = 0; i < part->cut.ids.count; i++)
            part->cut.ids.items[i] = model_twin_id(model, part->cut.ids.items[i]);
    }
}

void model_measure(Model *model)
{
    const StyleShape *shape = &model->style->shape;
    if (model->parts.count) model->box = box_empty();
    EACH_ITEM (part, model->parts)
        if (part_adds(part)) model->box = box_union(model->box, part->box);
    float size = box_is_empty(model->box) ? 1 : vec3_most(box_size(model->box));
    float by_style = shape->resolution * (shape->scale_with_size ? sqrtf(max_float(size, 1)) : 1);
    model->wanted_cell = model->resolution > 0 ? model->resolution : by_style;
    model->cell = max_float(model->wanted_cell, size / (float)model->max_cells);
}

static void fill_defaults(Model *model)
{
    const StyleShape *shape = &model->style->shape;
    if (!model->budget) model->budget = style_budget(model->style, model->size_class);
    model->merges_rigid = model->skin == SKIN_RIGID && model->project->merge_rigid;
    if (!model->max_cells) model->max_cells = shape->max_cells;
    model_measure(model);
}

void model_resolve_look(Reader *reader, Model *model)
{
    const Look *look = &model->style->look;
    if (*look->toon_shadow_color)
        read_color(reader, (Value){node_get(look->source.map, "toon_shadow_color"), "look", "toon_shadow_color"},
                   &model->toon_shadow);
}

static void check_size(Findings *findings, const Model *model)
{
    if (model->bones.count > MOST_BONES)
        source_report(findings, RULE_E007, model->source, "parts", "share ids, or split the model",
                      "the model has over %d ids", MOST_BONES);
    if (box_is_empty(model->box) && !model->is_template && !model_is_scenery(model) && !model->import.file &&
        !model->instances.count)
        source_report(findings, RULE_E009, model->source, "parts", "add a part that is not a cut",
                      "the model has nothing to mesh");
}

// Whether none of the findings from `first` on can have hidden an id or the skin.
static bool ids_read_well(const Findings *findings, int first)
{
    for (const Finding *finding = findings->list.items + first; finding < findings->list.items + findings->list.count;
         finding++) {
        const char *where = finding->where ? finding->where : "", *dot = strchr(where, '.');
        bool names_part = str_starts_with(where, "parts") && (!dot || !strchr(dot + 1, '.'));
        bool hides_id = finding->rule == RULE_E002 || str_ends_with(where, "id") || !dot;
        if ((names_part && hides_id && finding->rule != RULE_E004) || (!dot && finding->rule == RULE_E002) ||
            str_equal(where, "skin"))
            return false;
    }
    return true;
}

typedef struct Tally {
    int count, errors;
} Tally;

// Expands the parts, and settles all that they refer to. `before` is the findings' tally before the model was read.
static void resolve(Arena *arena, Findings *findings, Model *model, Tally before, bool read_well)
{
    check_names(arena, findings, model);
    expand_parts(arena, findings, model);
    // After a fault among the ids, every use of one would be reported again.
    Findings dropped = {.arena = arena};
    Findings *about_ids = read_well || ids_read_well(findings, before.count) ? findings : &dropped;
    rig_fold(model);
    rig_build(arena, about_ids, model);
    garments_resolve(arena, model);
    fits_resolve(arena, about_ids, model);
    bands_check(about_ids, model);
    if (model->style && findings->errors_met == before.errors) hard_resolve(findings, model);
    sculpt_resolve(arena, about_ids, model);
    assembly_resolve(arena, about_ids, model);
    maps_resolve(about_ids, model);
    animations_check(arena, about_ids, model);
    vehicle_check(arena, about_ids, model);
    for (int i = 0; i < model->parts.count; i++)
        check_part_references(arena, findings, model, &model->parts.items[i]);
    decor_resolve(arena, findings, model);
    import_resolve(arena, findings, model);
    if (read_well) scenery_finish(arena, findings, model);
    if (read_well) check_size(findings, model);
}

Model *model_load(Arena *arena, Findings *findings, const Project *project, const char *path)
{
    return model_load_varied(arena, findings, project, path, (Variation){0});
}

Model *model_load_varied(Arena *arena, Findings *findings, const Project *project, const char *path,
                         Variation variation)
{
    Tally before = {findings->list.count, findings->errors_met};
    const Node *document = family_load(arena, findings, path);
    if (document) document = variation_of_document(arena, findings, variation, document);
    if (!document) return NULL;

    Location at;
    const char *name = chosen_name(document, "style", project, "default_style", project->default_style, &at);
    const Style *style = style_load(arena, findings, project, name, at);
    name = chosen_name(document, "palette", project, "default_palette", project->default_palette, &at);
    const Palette *palette = name ? palette_load(arena, findings, project, name, at) : NULL;

    Reader reader = {arena, findings, RULE_E002, RULE_E003, palette, .palette_is_broken = name && !palette};
    Model *model = ARENA_NEW(arena, Model);
    ColorUses colors = {0};
    reader.colors = &colors;
    if (!params_enter(&reader, document)) return NULL;
    bool read_well = schema_read(&reader, &MODEL_SCHEMA, (Value){.node = document}, model);
    model->path = path;
    model->project = project;
    model->style = style;
    model->palette = palette;
    model->colors = colors;
    if (!source_has(model->source, "skin") && model->rig.count) model->skin = SKIN_RIGID;
    if (!source_has(model->source, "skin") && model->skeleton.kind == SKELETON_HUMANOID) model->skin = SKIN_SOFT;

    resolve(arena, findings, model, before, read_well);
    if (style) model_resolve_look(&reader, model);
    if (!style || findings->errors_met > before.errors) return NULL;
    sculpt_settle(arena, model);
    fill_defaults(model);
    variation_of_model(arena, variation, model);
    return model;
}

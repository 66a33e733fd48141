#include "check/lint_scenery.h"

#include "check/lint.h"
#include "compile/terrain/grid.h"
#include "notation/scenery.h"

enum { VERY_MANY_INSTANCES = 50000 };
static const double LEAST_COVER = 0.005;

void lint_scenery_text(Findings *findings, const Model *model)
{
    const Terrain *terrain = &model->terrain;
    for (int i = 0; model->palette && lint_wants(model, RULE_W104) && i < terrain->layers.count; i++) {
        const SplatLayer *layer = &terrain->layers.items[i];
        if (!palette_holds(model->palette, layer->color.value))
            source_report(findings, RULE_W104, layer->source, "color", "add it to the palette and use its name",
                          "%s is not in palette '%s'", color_hex(findings->arena, layer->color.value),
                          model->palette->name);
    }
    Box map = box_around(vec3_all(0), vec3(terrain->size.x / 2, 0, terrain->size.y / 2));
    for (int i = 0; lint_wants(model, RULE_W117) && i < terrain->shapes.count; i++) {
        const Landform *form = &terrain->shapes.items[i].form;
        if (!box_overlaps(map, landform_reach(form, as_written(terrain->cell))))
            source_report(findings, RULE_W117, form->source, NULL, "move it: the map is centred on the origin",
                          "it misses the map, which reaches %g m each way in x and %g m in z", map.max.x, map.max.z);
    }
}

// What a model without a mesh of its own is, or NULL.
static const char *scenery_kind(const Model *model)
{
    if (!model_is_scenery(model)) return model->animations_only ? "a carrier of clips" : NULL;
    return model_is_terrain(model) ? "a terrain" : model_is_scatter(model) ? "a scatter" : "only an effect";
}

static void check_choice(Findings *findings, const ScatterEntry *entry, ModelChoice choice, const Model *placed)
{
    const Project *project = placed->project;
    StrList variants = {0};
    for (int i = 0; i < placed->variants.count; i++)
        LIST_PUSH(findings->arena, variants, placed->variants.items[i].source.name);
    if (scenery_kind(placed))
        source_report(findings, RULE_E015, entry->source, "model", "name a model with parts",
                      "'%s' is %s, which cannot be placed", choice.model, scenery_kind(placed));
    else if (placed->skin != SKIN_NONE || source_has(placed->source, "fit_to"))
        source_report(findings, RULE_E015, entry->source, "model", "place a model without a rig, or with `skin: none`",
                      "'%s' is not one still mesh", choice.model);
    else if (choice.variant && str_list_find(variants, choice.variant) < 0)
        source_report(findings, RULE_E015, entry->source, "model",
                      names_advice(findings->arena, variants, choice.variant, "add it to that model's `variants`"),
                      "'%s' has no variant '%s'", choice.model, choice.variant);
    else if (choice.variant && project->exports_godot && project->vertex_colors && !project->variant_glbs)
        source_report(findings, RULE_E015, entry->source, "model", "set `variant_glbs = true` in kiln.toml",
                      "with `vertex_colors`, no file holds the colours of '%s.%s'", choice.model, choice.variant);
    else if (entry->lods.count > placed->lods.count)
        source_report(findings, RULE_E015, entry->source, "lod",
                      "add budgets to that model's `lod`, or list fewer distances",
                      "there are more distances than the %d LODs of '%s'", placed->lods.count, choice.model);
}

static void check_terrain_rules(Findings *findings, const ScatterEntry *entry, const Model *ground)
{
    bool is_on_terrain = ground && model_is_terrain(ground);
    if (!is_on_terrain && (entry->layers.count || entry->rules.path.is_set))
        source_report(findings, RULE_E015, entry->source, entry->layers.count ? "splat" : "path",
                      "remove the rule, or scatter onto a terrain", "only a terrain has layers and paths");
    if (!is_on_terrain) return;
    StrList names = {0};
    for (int i = 0; i < ground->terrain.layers.count; i++)
        LIST_PUSH(findings->arena, names, ground->terrain.layers.items[i].source.name);
    for (int i = 0; i < entry->layers.count; i++)
        if (str_list_find(names, entry->layers.items[i]) < 0)
            source_report(findings, RULE_E015, entry->source, "splat",
                          names_advice(findings->arena, names, entry->layers.items[i], NULL),
                          "'%s' has no layer '%.60s'", ground->name, entry->layers.items[i]);
}

bool lint_needs(Findings *findings, const Compiled *compiled)
{
    int errors = findings->errors_met;
    const Scatter *scatter = &compiled->model->scatter;
    const Model *ground =
        scatter->onto && !str_equal(scatter->onto, FLAT_GROUND) ? compiled_need(compiled, scatter->onto)->model : NULL;
    if (ground && scenery_kind(ground) && !model_is_terrain(ground))
        source_report(findings, RULE_E015, scatter->source, "onto", "name a terrain, a model with parts, or flat",
                      "'%s' is %s, which has no surface", ground->name, scenery_kind(ground));
    EACH_ITEM (entry, scatter->entries) {
        for (int c = 0; c < entry->choices.count; c++)
            check_choice(findings, entry, entry->choices.items[c],
                         compiled_need(compiled, entry->choices.items[c].model)->model);
        check_terrain_rules(findings, entry, ground);
    }
    const Effect *effect = &compiled->model->effect;
    for (int i = 0; i < effect->emitters.count; i++) {
        const Emitter *emitter = &effect->emitters.items[i];
        const Compiled *thrown = compiled_need(compiled, emitter->model);
        if (thrown && scenery_kind(thrown->model))
            source_report(findings, RULE_E011, emitter->source, "model", "name a model with parts",
                          "'%s' is %s, which cannot be thrown", emitter->model, scenery_kind(thrown->model));
    }
    return findings->errors_met == errors;
}

// Stops counting at `enough`.
static double mean_weight(const AssetTerrain *terrain, const float *weights, double enough)
{
    double sum = 0;
    double points = (double)terrain->columns * terrain->rows;
    for (int row = 0; row < terrain->rows && sum / points < enough; row++, weights += terrain->stride)
        for (int column = 0; column < terrain->columns; column++)
            sum += weights[column];
    return sum / points;
}

static void check_entry(Findings *findings, const Model *model, const AssetScatter *scatter, int index)
{
    Source source = model->scatter.entries.items[index].source;
    int count = 0;
    for (int i = 0; i < scatter->groups.count; i++)
        if (scatter->groups.items[i].entry == index) count += scatter->groups.items[i].count;
    if (count > VERY_MANY_INSTANCES && lint_wants(model, RULE_W118))
        source_report(findings, RULE_W118, source, "density", "lower it, or give the scatter a smaller `size`",
                      "the entry places %d instances", count);
    if (!count && lint_wants(model, RULE_W119))
        source_report(findings, RULE_W119, source, NULL, "raise `density`, or loosen the rules and `spacing`",
                      "the entry places nothing");
}

void lint_scenery(Findings *findings, const Model *model, const Asset *asset)
{
    for (int i = 0; asset->terrain && lint_wants(model, RULE_W116) && i < asset->terrain->layers.count; i++) {
        const TerrainLayer *layer = &asset->terrain->layers.items[i];
        double cover = mean_weight(asset->terrain, layer->weights, LEAST_COVER);
        if (cover < LEAST_COVER)
            source_report(findings, RULE_W116, model->terrain.layers.items[i].source, NULL,
                          i ? "loosen its rules, or remove it" : "give the later layers rules",
                          "layer '%.60s' covers %.2f%% of the map", layer->name, 100 * cover);
    }
    for (int i = 0; asset->scatter && i < model->scatter.entries.count; i++)
        check_entry(findings, model, asset->scatter, i);
}

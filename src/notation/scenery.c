#include "notation/scenery.h"

bool model_is_scenery(const Model *model)
{
    bool has_body = model->parts.count || source_has(model->source, "source") || source_has(model->source, "instances");
    return model_is_terrain(model) || model_is_scatter(model) || (model_has_effect(model) && !has_body);
}

static void refuse_other_fields(Arena *arena, Findings *findings, const Model *model, const char *kind)
{
    static const char *const COMMON[] = {"name",  "description", "tags",    "status", "style_version",
                                         "class", "style",       "palette", "lint",   NULL};
    static const char *const FAMILY[] = {"extends", "template", "remove", NULL};
    StrList keys = node_keys(arena, model->source.map);
    for (int i = 0; i < keys.count; i++) {
        const char *key = keys.items[i];
        bool fits = str_equal(key, kind) || str_list_find(str_list_of(COMMON), key) >= 0 ||
                    (str_equal(kind, "effect") && str_list_find(str_list_of(FAMILY), key) >= 0);
        if (!fits && source_has(model->source, key))
            source_report(findings, RULE_E002, model->source, key, "remove it, or move it to a model of its own",
                          "`%.60s` does not go with `%s`%s", key, kind, str_equal(kind, "effect") ? " alone" : "");
    }
}

static void add_needs(Arena *arena, Model *model)
{
    const Scatter *scatter = &model->scatter;
    if (scatter->onto && !str_equal(scatter->onto, FLAT_GROUND))
        LIST_PUSH(arena, model->needs, {scatter->onto, scatter->source, "onto", .rule = RULE_E015});
    for (int i = 0; i < scatter->entries.count; i++) {
        const ScatterEntry *entry = &scatter->entries.items[i];
        for (int c = 0; c < entry->choices.count; c++)
            LIST_PUSH(arena, model->needs, {entry->choices.items[c].model, entry->source, "model", .rule = RULE_E015});
    }
    for (int i = 0; i < model->effect.emitters.count; i++) {
        const Emitter *emitter = &model->effect.emitters.items[i];
        LIST_PUSH(arena, model->needs, {emitter->model, emitter->source, "model", RULE_E011, .is_emitted = true});
    }
}

void scenery_finish(Arena *arena, Findings *findings, Model *model)
{
    add_needs(arena, model);
    if (!model_is_scenery(model)) return;
    const char *kind = model_is_terrain(model) ? "terrain" : model_is_scatter(model) ? "scatter" : "effect";
    if (!source_has(model->source, "class")) model->size_class = kind;
    // A template may leave its parts to the models that extend it.
    if (!(model->is_template && str_equal(kind, "effect"))) refuse_other_fields(arena, findings, model, kind);
}

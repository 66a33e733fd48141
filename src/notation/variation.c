#include "notation/variation.h"

#include "notation/model.h"

enum { LEAST_BUDGET = 12 };

const Node *variation_of_document(Arena *arena, Findings *findings, Variation variation, const Node *document)
{
    if (variation.without_maps) {
        static const Node ZERO = {NODE_SCALAR, .text = "0", .size = 1};
        document = node_with(arena, node_with(arena, document, "relief", NULL), "normal_strength", NULL);
        if (!node_get(document, "source") && node_get(document, "parts"))
            document = node_with(arena, document, "normal_map", &ZERO);
    }
    if (!variation.params || !variation.params->count) return document;
    const Node *own = node_get(document, "params");
    int errors = findings->errors_met;
    for (int i = 0; i < variation.params->count; i++) {
        const NodeEntry *entry = &variation.params->entries[i];
        if (node_entry(own, entry->key)) continue;
        StrList names = own && own->kind == NODE_MAP ? node_keys(arena, own) : (StrList){0};
        findings_report(findings, RULE_E002, entry->at,
                        names_advice(arena, names, entry->key, "add it to its `params`"),
                        "the placed model has no parameter '%.60s'", entry->key);
    }
    if (findings->errors_met > errors) return NULL;
    return node_with(arena, document, "params", node_merge(arena, own, variation.params, 1));
}

void variation_of_model(Arena *arena, Variation variation, Model *model)
{
    model->lint.disabled[RULE_W121] |= variation.without_maps;
    model->lint.disabled[RULE_W134] |= variation.without_maps;
    if (variation.lods.count) model->lods = (IntList){0};
    for (int i = 0; i < variation.lods.count; i++) {
        double share = min_float((float)variation.lods.items[i] / (float)variation.budget, 1);
        LIST_PUSH(arena, model->lods, max_int((int)(share * model->budget), LEAST_BUDGET));
    }
}

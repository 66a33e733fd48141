// Warnings about options that had no effect on the maps, or too little room in them.
#include "check/lint.h"

enum { LEAST_DETAIL_TEXELS = 2, LEAST_PATCH_TEXELS = 4 };

static void check_part(Findings *findings, const Model *model, const Asset *asset, int p)
{
    const Part *part = &model->parts.items[p];
    const AssetMaps *maps = &asset->levels.items[0].maps;
    if (part->is_twin) return;
    if (part->detail && lint_wants(model, RULE_W121) &&
        (!maps->size || part_thickness(part) < LEAST_DETAIL_TEXELS * maps->texel))
        source_report(findings, RULE_W121, part->source, "detail",
                      maps->size ? "make it thicker, or raise `normal_map`" : "set `normal_map: 1024`", "%s %s",
                      part_label(findings->arena, part),
                      maps->size ? "is under two texels thick" : "has no normal map to show in");
    if (part->color_blend > 0 && !asset->parts.items[p].fades && lint_wants(model, RULE_W127))
        source_report(findings, RULE_W127, part->source, "color_blend",
                      "give the later of the two parts a `blend`, or remove it",
                      "%s meets no other colour across a blend", part_label(findings->arena, part));
    if (part->skin_falloff >= 0 && model->skin != SKIN_SOFT && lint_wants(model, RULE_W129))
        source_report(findings, RULE_W129, part->source, "skin_falloff", "remove it, or set `skin: soft`",
                      "only a soft skin has weights to fall off");
}

static void check_layer(Findings *findings, const Model *model, const AssetMaps *maps, int index)
{
    const ReliefLayer *layer = &model->relief.items[index];
    float texels = min_float(layer->width, layer->length) / maps->texel;
    if (!maps->patch_counts.items[index] && lint_wants(model, RULE_W126))
        source_report(findings, RULE_W126, layer->source, NULL,
                      "check `on` and `on_colors`, or make the patches smaller", "the layer gets no patch");
    else if (texels < LEAST_PATCH_TEXELS && lint_wants(model, RULE_W133))
        source_report(findings, RULE_W133, layer->source, NULL, "make them larger, or raise `normal_map`",
                      "its patches are %.1f texels across", texels);
}

void lint_maps(Findings *findings, const Model *model, const Asset *asset)
{
    const AssetMaps *maps = &asset->levels.items[0].maps;
    bool fades = false;
    for (int p = 0; p < min_int(asset->parts.count, model->parts.count); p++) {
        check_part(findings, model, asset, p);
        fades |= asset->parts.items[p].fades;
    }
    for (int i = 0; i < maps->patch_counts.count; i++)
        check_layer(findings, model, maps, i);
    if (maps->is_squeezed && lint_wants(model, RULE_W125))
        source_report(findings, RULE_W125, model->source, "normal_map", "raise it",
                      "there are too many UV charts for a map of %d, so they may bleed", maps->size);
    if (fades && !maps->size && !model->project->vertex_colors && lint_wants(model, RULE_W134))
        source_report(findings, RULE_W134, model->source, "normal_map",
                      "set vertex_colors = true in kiln.toml, or allow maps",
                      "without maps, colours can fade only in the vertices");
}

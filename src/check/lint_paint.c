// Warnings about colours, materials and patterns.
#include "check/lint.h"
#include "compile/paint/pattern.h"
#include "notation/family.h"

static const float NEAR_HUE = 15, LEAST_SATURATION = 0.15f;

static bool is_grey(Color color)
{
    return vec3_least(color_channels(color)) >= (1 - LEAST_SATURATION) * vec3_most(color_channels(color));
}

// In degrees, around the colour hexagon.
static float hue(Color color)
{
    Vec3 c = color_channels(color);
    float most = vec3_most(c), range = most - vec3_least(c);
    return 60 * (most == c.x ? (c.y - c.z) / range : most == c.y ? 2 + (c.z - c.x) / range : 4 + (c.x - c.y) / range);
}

static bool are_related(const Palette *palette, Color a, Color b)
{
    if (is_grey(a) || is_grey(b)) return false;
    for (int i = 0; palette && i < palette->ramps.count; i++)
        if (ramp_holds(palette, &palette->ramps.items[i], a) && ramp_holds(palette, &palette->ramps.items[i], b))
            return true;
    return fabsf(remainderf(hue(a) - hue(b), 360)) <= NEAR_HUE;
}

static void add_color(Arena *arena, SwatchList *colors, Swatch color)
{
    for (int i = 0; i < colors->count; i++)
        if (colors->items[i].value == color.value) return;
    if (color.name) LIST_PUSH(arena, *colors, {color.value, *color.name ? color.name : color_hex(arena, color.value)});
}

static SwatchList written_colors(Arena *arena, const Model *model)
{
    SwatchList colors = {0};
    EACH_ITEM (part, model->parts) {
        add_color(arena, &colors, part->color);
        add_color(arena, &colors, part->gradient.to);
        for (int i = 0; i < part->patterns.count; i++)
            if (!pattern_is_of_gradient(&part->patterns.items[i]))
                add_color(arena, &colors, part->patterns.items[i].color);
        for (int i = 0; i < part->texture.key.count; i++)
            add_color(arena, &colors, part->texture.key.items[i].color);
        for (int i = 0; i < part->texture.colors.count; i++)
            add_color(arena, &colors, part->texture.colors.items[i]);
    }
    return colors;
}

static bool names_color(const Variant *variant, Color color)
{
    for (int i = 0; i < variant->swaps.count; i++)
        if (variant->swaps.items[i].from == color) return true;
    return false;
}

static void check_variant(Findings *findings, const Model *model, const Variant *variant, SwatchList colors)
{
    EACH_ITEM (left, colors) {
        if (names_color(variant, left->value)) continue;
        EACH_ITEM (other, colors) {
            if (variant_color(variant, other->value) == other->value ||
                !are_related(model->palette, left->value, other->value))
                continue;
            source_report(
                findings, RULE_W130, variant->source, "swap",
                str_format(findings->arena, "swap it too, or write `%s: %s` to keep it", left->name, left->name),
                "variant '%s' swaps %s but not %s, which is like it", variant->source.name, other->name, left->name);
            break;
        }
    }
}

static void check_emission(Findings *findings, const Model *model, const Part *part)
{
    float most = look_glow_cap(&model->style->look) / vec3_most(color_linear(part->color.value));
    if (part->emission <= 1.005f * most) return;
    source_report(findings, RULE_W138, part->source, "emission",
                  str_format(findings->arena, "write `emission: %.3g` or less", most),
                  "a glow of %g would wash out to white, so it is held at %.3g", part->emission, most);
}

void lint_paint_text(Findings *findings, const Model *model)
{
    if (model->variants.count && lint_wants(model, RULE_W130)) {
        SwatchList colors = written_colors(findings->arena, model);
        for (int i = 0; i < model->variants.count; i++)
            check_variant(findings, model, &model->variants.items[i], colors);
    }
    EACH_ITEM (part, model->parts)
        if (part->emission > 0 && !part->is_twin && lint_wants(model, RULE_W138)) check_emission(findings, model, part);
}

static void check_alpha(Findings *findings, const Model *model, const Asset *asset)
{
    EACH_ITEM (material, asset->materials) {
        if (material->transparency == 0 || !material_is_plain(material)) continue;
        source_report(findings, RULE_W131, model->source, "parts", "use another material, or turn `atlas` off",
                      "material '%s' is clear, and the atlas draws it opaque", material->preset);
        return;
    }
}

// The middle of every triangle, by part.
static Points3 *face_centres(Arena *arena, const Asset *asset)
{
    Points3 *centres = ARENA_ARRAY(arena, Points3, asset->parts.count);
    const AssetLevel *level = &asset->levels.items[0];
    EACH_ITEM (surface, level->surfaces) {
        for (int t = 0; surface->parts && t < surface->triangle_count; t++) {
            Vec3 centre = {0};
            for (int i = 3 * t; i < 3 * t + 3; i++)
                centre = vec3_add_scaled(centre, surface->positions[surface->indices[i]], 1.f / 3);
            if (surface->parts[t] >= 0) LIST_PUSH(arena, centres[surface->parts[t]], centre);
        }
    }
    return centres;
}

static void check_patterns(Findings *findings, const Model *model, const Asset *asset)
{
    Arena scratch = {0};
    const Points3 *centres = NULL;
    for (int p = 0; p < asset->parts.count; p++) {
        const Part *part = &model->parts.items[p];
        EACH_ITEM (pattern, part->patterns) {
            bool can_miss = pattern->kind != PATTERN_CHECKER && pattern->kind != PATTERN_DOTS;
            if (!can_miss || part->is_twin || pattern_is_of_gradient(pattern) || pattern->paint == PAINT_MAP) continue;
            if (family_is_library(pattern->source.at)) continue; // other templates cover it, and users cannot edit it
            if (!centres) centres = face_centres(&scratch, asset);
            bool *covered = ARENA_RAW(&scratch, bool, centres[p].count);
            pattern_covers_points(part, pattern, centres[p].items, centres[p].count, covered);
            if (!centres[p].count || memchr(covered, true, (size_t)centres[p].count)) continue;
            source_report(findings, RULE_W136, pattern->source, NULL,
                          pattern->frame == FRAME_PART ? "check `at` and `axis`, which are in the part's own frame"
                                                       : "check `at` and `axis`, or write `frame: part`",
                          "the pattern misses all that shows of %s", part_label(findings->arena, part));
        }
    }
    arena_release(&scratch);
}

static void check_pixel_art(Findings *findings, const Model *model, const Asset *asset)
{
    bool *seen = ARENA_ARRAY(findings->arena, bool, asset->images.count);
    const AssetLevel *level = &asset->levels.items[0];
    EACH_ITEM (surface, level->surfaces) {
        const AssetMaterial *material = &asset->materials.items[surface->material];
        if (!material->is_recolored || !material->repeats || seen[material->decal]) continue;
        seen[material->decal] = true;
        const Tiling *tiling = &model->parts.items[surface->parts[0]].texture;
        Image image = asset->images.items[material->decal];
        for (int i = 0; tiling->kind == TILE_IMAGE && i < image.width * image.height; i++) {
            const uint8_t *pixel = &image.pixels[4 * i];
            Color color = (Color)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
            if (!pixel[3] || palette_holds(model->palette, color)) continue;
            source_report(findings, RULE_W137, tiling->source, "image", "paint it in the palette's exact colours",
                          "'%s' has %s, which is not in the palette, so variants leave it as it is", tiling->image,
                          color_hex(findings->arena, color));
            break;
        }
    }
}

void lint_paint(Findings *findings, const Model *model, const Asset *asset)
{
    if (model->project->atlas && !asset_has_maps(asset) && lint_wants(model, RULE_W131))
        check_alpha(findings, model, asset);
    if (lint_wants(model, RULE_W136)) check_patterns(findings, model, asset);
    if (model->variants.count && model->palette && lint_wants(model, RULE_W137))
        check_pixel_art(findings, model, asset);
}

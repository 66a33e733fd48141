#include "check/lint.h"
#include "check/lint_rig.h"

static const float OVER_BUDGET = 1.25f, LARGE_PART = 0.15f, THIN_BLADE = 0.1f, ALLOWED_DIP = 0.002f;

static const struct {
    const char *name;
    float least, most;
} SIZE_CLASSES[] = {
    {"character", 0.2f, 4}, {"hero", 0.2f, 6},     {"creature", 0.1f, 12}, {"prop", 0.02f, 6},
    {"vehicle", 0.5f, 30},  {"machine", 0.3f, 30}, {"building", 1, 200},   {"nature", 0.05f, 60},
};

// Names the visible parts whose boxes hold the most of this one's.
static const char *covering_parts(Arena *arena, const Model *model, const Asset *asset, const Part *hidden)
{
    StrList names = {0};
    for (int p = 0; p < model->parts.count && names.count < 3; p++) {
        const Part *part = &model->parts.items[p];
        bool matters = part_adds(part) ? asset->parts.items[p].area > 0 : part > hidden && part->cut.cuts;
        Box probe = hidden->copies.count == 1 && !hidden->mirror[0]
                        ? (Box){box_centre(hidden->box), box_centre(hidden->box)}
                        : hidden->box;
        if (matters && box_overlaps(part->box, probe)) LIST_PUSH(arena, names, part_label(arena, part));
    }
    return names.count ? str_format(arena, ": it lies in %s", str_join(arena, names, ", ")) : "";
}

static void check_part(Findings *findings, const Model *model, const Asset *asset, int p)
{
    Arena *arena = findings->arena;
    const Part *part = &model->parts.items[p];
    const AssetPart *measured = &asset->parts.items[p];
    if (part_thickness(part) < 1.75f * measured->cell) {
        if (lint_wants(model, RULE_W102))
            source_report(findings, RULE_W102, part->source, NULL,
                          str_format(arena, "make it %.2g m thick, or lower `resolution`", 2 * measured->cell),
                          "%s is %.2g m thick, too thin to mesh whole", part_label(arena, part), part_thickness(part));
    } else if (measured->area == 0 && lint_wants(model, RULE_W101)) {
        bool twin_is_hidden = part->is_twin && measured[-1].area == 0;
        if (!twin_is_hidden)
            source_report(findings, RULE_W101, part->source, NULL, "move it outwards, make it larger, or remove it",
                          "%s has no visible surface%s", part_label(arena, part),
                          covering_parts(arena, model, asset, part));
    }
    float across = vec3_most(vec3_mul(box_size(shape_box(&part->shape)), part->scale));
    bool is_large =
        across >= LARGE_PART * vec3_most(box_size(model->box)) && part_thickness(part) >= THIN_BLADE * across;
    Rule lost = is_large ? RULE_W141 : RULE_W111;
    for (int i = 0; i < asset->levels.count && lint_wants(model, lost); i++) {
        const AssetLevel *level = &asset->levels.items[i];
        if (level->part_shares[p] >= LINT_LOST_SHARE) continue;
        source_report(findings, lost, part->source, NULL, i ? "raise that `lod` budget" : "raise `budget`",
                      "%s is lost at %d triangles", part_label(arena, part), level->budget);
        break;
    }
}

static void check_islands(Findings *findings, const Model *model, const Asset *asset)
{
    const AssetIsland *smallest = NULL;
    int count = 0;
    EACH_ITEM (island, asset->islands) {
        if (island->part < 0) continue;
        count++;
        if (!smallest || island->area <= smallest->area) smallest = island;
    }
    if (count < 2) return;
    const Part *part = &model->parts.items[smallest->part];
    Vec3 at = box_centre(smallest->box);
    source_report(findings, RULE_W103, part->source, NULL, "make the parts overlap, or mark it `loose: true`",
                  "the model is in %d pieces; the smallest is of %s, near [%.3f, %.3f, %.3f]", count,
                  part_label(findings->arena, part), at.x, at.y, at.z);
}

static void check_dipping(Findings *findings, const Model *model, const Asset *asset)
{
    float allowed = -max_float(ALLOWED_DIP, asset->cell / 10), lowest = allowed;
    int p = -1;
    const AssetLevel *level = &asset->levels.items[0];
    EACH_ITEM (surface, level->surfaces) {
        for (int i = 0; surface->parts && i < 3 * surface->triangle_count; i++) {
            if (surface->positions[surface->indices[i]].y >= lowest) continue;
            lowest = surface->positions[surface->indices[i]].y;
            p = surface->parts[i / 3];
        }
    }
    // The corners of a coarse mesh stand a little outside its shape, which is no fault of the text.
    if (p < 0 || p >= model->parts.count || model->parts.items[p].box.min.y >= allowed) return;
    source_report(findings, RULE_W123, model->parts.items[p].source, NULL, "raise it, or set `origin: ground`",
                  "%s dips %.1f mm under the ground", part_label(findings->arena, &model->parts.items[p]),
                  -1000 * lowest);
}

// A model that is far from the ground gets one warning, not two.
static void check_standing(Findings *findings, const Model *model, const Asset *asset)
{
    float lowest = asset->bounds.min.y, tolerance = max_float(0.01f, 0.01f * vec3_most(box_size(asset->bounds)));
    bool rounded_off = fabsf(model->box.min.y) <= tolerance && lowest >= 0 && lowest <= 1.5f * asset->cell;
    if (fabsf(lowest) <= tolerance && lint_wants(model, RULE_W123)) check_dipping(findings, model, asset);
    if (fabsf(lowest) <= tolerance || rounded_off || !lint_wants(model, RULE_W106)) return;
    source_report(findings, RULE_W106, model->source, "parts", "move the parts, or set `origin: base`",
                  "the model's lowest point is at y = %.3f, not on the ground", lowest);
}

static void check_size(Findings *findings, const Model *model, const Asset *asset)
{
    float size = vec3_most(box_size(asset->bounds));
    for (int i = 0; i < COUNT_OF(SIZE_CLASSES); i++) {
        if (!str_equal(SIZE_CLASSES[i].name, model->size_class) ||
            (size >= SIZE_CLASSES[i].least && size <= SIZE_CLASSES[i].most))
            continue;
        source_report(findings, RULE_W108, model->source, "class", "lengths are in metres; or choose another `class`",
                      "%.3g m is unusual for a %s (%g to %g m)", size, model->size_class, SIZE_CLASSES[i].least,
                      SIZE_CLASSES[i].most);
    }
}

static void check_closed(Findings *findings, const Model *model, const AssetLevel *level)
{
    if (level->open_edges)
        source_report(findings, RULE_E013, model->source, "parts",
                      "this is a fault in Kiln: please report it with the model", "the mesh has %d open edges",
                      level->open_edges);
}

static void check_level(Findings *findings, const Model *model, const AssetLevel *level)
{
    check_closed(findings, model, level);
    if (model->import.file && !level->number) return;
    Rule rule = level->number ? RULE_W112 : RULE_W110;
    if ((float)level->triangle_count <= OVER_BUDGET * (float)level->budget || !lint_wants(model, rule)) return;
    source_report(findings, rule, model->source, level->number ? "lod" : "budget",
                  "raise it, or use fewer holes, loose pieces and pattern borders",
                  "the shape and its colour borders need %d triangles, against a budget of %d", level->triangle_count,
                  level->budget);
}

void lint_geometry(Findings *findings, const Model *model, const Asset *asset)
{
    for (int p = 0; p < asset->parts.count; p++)
        if (part_adds(&model->parts.items[p]) && !model->parts.items[p].detail) check_part(findings, model, asset, p);
    for (int i = 0; i < asset->levels.count; i++)
        check_level(findings, model, &asset->levels.items[i]);
    if (asset->bevel_budget && lint_wants(model, RULE_W139))
        source_report(findings, RULE_W139, model->source, "budget",
                      str_format(findings->arena, "write `budget: %d` to keep them", asset->bevel_budget),
                      "bevels or chamfers were simplified or removed to fit %d triangles", model->budget);
    for (int i = 0; i < asset->gibs.count; i++)
        check_closed(findings, model, &asset->gibs.items[i].level);
    if (asset->damaged.count) check_closed(findings, model, &asset->damaged.items[0]);
    lint_maps(findings, model, asset);
    lint_parts(findings, model, asset);
    lint_paint(findings, model, asset);
    if (lint_wants(model, RULE_W103)) check_islands(findings, model, asset);
    lint_shells(findings, model, asset);
    lint_fused_limbs(findings, model, asset);
    if (!asset->has_origin && !model->fit_to.file && !model->mount.to) check_standing(findings, model, asset);
    if (lint_wants(model, RULE_W108)) check_size(findings, model, asset);
}

#include "check/lint.h"
#include "check/lint_rig.h"
#include "check/lint_scenery.h"
#include "compile/animation/frames.h"

static void check_colors(Findings *findings, const Model *model)
{
    EACH_ITEM (part, model->parts) {
        if (!part_adds(part) || palette_holds(model->palette, part->color.value)) continue;
        source_report(findings, RULE_W104, part->source, "color", "add it to the palette and use its name",
                      "%s is not in palette '%s'", color_hex(findings->arena, part->color.value), model->palette->name);
    }
}

static void check_pivots(Findings *findings, const Model *model)
{
    Arena scratch = {0};
    BoneMotion *motions = ARENA_RAW(&scratch, BoneMotion, model->bones.count);
    bool *reported = ARENA_ARRAY(&scratch, bool, model->bones.count);
    EACH_ITEM (a, model->animations) {
        for (int frame = 0; frame < animation_frame_count(a); frame++) {
            animation_frame(model, a, frame, motions);
            for (int b = 1; b < model->bones.count; b++) {
                const Bone *bone = &model->bones.items[b];
                if (bone->has_pivot || reported[b] || vec3_is_zero(motions[b].rotate)) continue;
                reported[b] = true;
                source_report(findings, RULE_W109, a->source, NULL,
                              str_format(&scratch, "add `%s: { pivot: [x, y, z] }` to `rig`", bone->id),
                              "'%s' has no pivot, so it turns about its middle", bone->id);
            }
        }
    }
    arena_release(&scratch);
}

void lint_text(Findings *findings, const Model *model)
{
    lint_scenery_text(findings, model);
    lint_godot_names(findings, model);
    lint_paint_text(findings, model);
    lint_rig_text(findings, model);
    lint_parts_text(findings, model);
    if (model->palette && lint_wants(model, RULE_W104)) check_colors(findings, model);
    if (!model->is_template && lint_wants(model, RULE_W109)) check_pivots(findings, model);
    if (model->style_version && model->style_version < model->project->style_version && lint_wants(model, RULE_W107)) {
        source_report(findings, RULE_W107, model->source, "style_version", "look at it again, then raise the number",
                      "made under style version %d, and the project is at %d", model->style_version,
                      model->project->style_version);
    }
}

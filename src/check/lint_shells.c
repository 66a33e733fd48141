// W113: a part that pokes through a shell, or an attachment that sinks into its character.
#include "check/lint.h"
#include "check/lint_rig.h"
#include "compile/smooth/terms.h"
#include "field/probe.h"

enum { MOST_SAMPLES_ACROSS = 40 };

static const float *probe(Arena *arena, const Field *field, Points3 points)
{
    float *distances = ARENA_RAW(arena, float, points.count);
    field_probe_list(field, field_all_primitives(arena, field), points.items, points.count,
                     (Probe){.distances = distances});
    return distances;
}

static const float *probe_filled(Arena *arena, const Part *part, Points3 points)
{
    Field field = {0};
    field_add_filled_part(arena, &field, part);
    return probe(arena, &field, points);
}

// The corners of each part's triangles.
static Points3 *points_by_part(Arena *arena, const Asset *asset)
{
    Points3 *points = ARENA_ARRAY(arena, Points3, asset->parts.count);
    const AssetLevel *level = &asset->levels.items[0];
    EACH_ITEM (surface, level->surfaces) {
        int *last_part = ARENA_ARRAY(arena, int, surface->vertex_count); // plus one
        for (int i = 0; i < 3 * surface->triangle_count; i++) {
            int part = surface->parts[i / 3], *last = &last_part[surface->indices[i]];
            if (*last != part + 1) LIST_PUSH(arena, points[part], surface->positions[surface->indices[i]]);
            *last = part + 1;
        }
    }
    return points;
}

// Just outside the wall. Leaving through a shell's open side, or past the end of a fitted one, does not count.
static bool shows_outside(Arena *arena, const Model *model, const Part *shell, Points3 points)
{
    Part outline = *shell, extent = *shell;
    outline.shell.open = (Direction){0};
    extent.fit = (Fit){0};
    const float *outside = probe_filled(arena, &outline, points), *within = probe_filled(arena, &extent, points);
    float wall = part_swell(shell) - shell->noise.amount, reach = shell->shell.thickness + 2 * model->cell;
    for (int i = 0; i < points.count; i++)
        if (outside[i] > wall && outside[i] < wall + reach && (within[i] < 0 || !part_is_fitted(shell))) return true;
    return false;
}

static Field field_with_cuts(Arena *arena, const Model *model, const Part *part)
{
    Field field = field_of_part(arena, part);
    for (const Part *cut = part + 1; cut < model->parts.items + model->parts.count; cut++)
        if (!part_adds(cut) && part_cuts_id(cut, part->id)) field_add_part(arena, &field, cut, (Term){0}, 0);
    return field;
}

static float shared_volume(Arena *arena, const Model *model, const Part *shell, const Part *part)
{
    Box box = box_intersection(shell->box, part->box);
    float step = max_float(model->cell / 2, vec3_most(box_size(box)) / MOST_SAMPLES_ACROSS);
    Vec3 counts = vec3_scale(box_size(box), 1 / step);
    Points3 points = {0};
    for (int z = 0; z <= (int)counts.z; z++)
        for (int y = 0; y <= (int)counts.y; y++)
            for (int x = 0; x <= (int)counts.x; x++)
                LIST_PUSH(arena, points,
                          vec3_add_scaled(box.min, vec3((float)x + 0.5f, (float)y + 0.5f, (float)z + 0.5f), step));
    Field wall = field_with_cuts(arena, model, shell), solid = field_with_cuts(arena, model, part);
    const float *in_wall = probe(arena, &wall, points), *in_solid = probe(arena, &solid, points);
    int shared = 0;
    for (int i = 0; i < points.count; i++)
        shared += in_wall[i] < 0 && in_solid[i] < 0;
    return (float)shared * step * step * step;
}

static bool wraps(const Part *shell, int bone)
{
    for (int i = 0; i < shell->fit.targets.count; i++)
        if (shell->fit.targets.items[i]->bone == bone || wraps(shell->fit.targets.items[i], bone)) return true;
    return false;
}

// The shells of one id make one garment. What it is fitted to stays inside it, and a humanoid's limbs come out of it.
static bool is_worn_over(const Model *model, const Part *shell, const Part *under)
{
    EACH_ITEM (part, model->parts)
        if (part->bone == shell->bone && part_is_fitted(part) &&
            (wraps(part, under->bone) || model_humanoid_joint(model, under->id)))
            return true;
    return false;
}

static bool may_pass(const Model *model, const Part *shell, const Part *part, const bool *is_shell)
{
    return part->bone == shell->bone || part->shell.thickness > 0 || is_shell[part->bone] ||
           model->bones.items[part->bone].revealed.count || is_worn_over(model, shell, part);
}

static void check_shell(Findings *findings, const Model *model, const Part *shell, const Points3 *points,
                        const bool *is_shell)
{
    float least = 8 * model->cell * model->cell * model->cell;
    for (int p = 0; p < model->parts.count; p++) {
        const Part *part = &model->parts.items[p];
        if (!points[p].count || !box_overlaps(part->box, shell->box) || may_pass(model, shell, part, is_shell))
            continue;
        Arena scratch = {0};
        if (shows_outside(&scratch, model, shell, points[p]) && shared_volume(&scratch, model, shell, part) >= least)
            source_report(findings, RULE_W113, part->source, NULL,
                          "keep it inside or outside, or cut an opening for it", "%s pokes through the shell %s",
                          part_label(&scratch, part), part_label(&scratch, shell));
        arena_release(&scratch);
    }
}

static void check_sinking(Findings *findings, const Model *model, const Part *part, Points3 points)
{
    for (int i = 0; i < points.count; i++) {
        Vec3 at = points.items[i], gradient;
        if (grid_distance(model->fit_to.character->grid, at, &gradient) >= -2 * model->cell) continue;
        source_report(findings, RULE_W113, part->source, NULL, "move it out, or give it `shell` and `fit: target`",
                      "%s sinks into the character near [%.2f, %.2f, %.2f]", part_label(findings->arena, part), at.x,
                      at.y, at.z);
        return;
    }
}

void lint_shells(Findings *findings, const Model *model, const Asset *asset)
{
    Arena scratch = {0};
    bool *is_shell = ARENA_ARRAY(&scratch, bool, model->bones.count), has_shell = false;
    EACH_ITEM (part, model->parts) {
        has_shell |= part->shell.thickness > 0;
        is_shell[part->bone] |= part->bone && part_adds(part) && part->shell.thickness > 0 && !wraps(part, part->bone);
    }
    const Points3 *points =
        lint_wants(model, RULE_W113) && (has_shell || model->fit_to.file) ? points_by_part(&scratch, asset) : NULL;
    for (int p = 0; points && p < model->parts.count; p++) {
        const Part *part = &model->parts.items[p];
        if (part_adds(part) && part->shell.thickness > 0) check_shell(findings, model, part, points, is_shell);
        if (model->fit_to.file) check_sinking(findings, model, part, points[p]);
    }
    arena_release(&scratch);
}

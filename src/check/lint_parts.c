// Warnings about parts that cannot do what they were written to: blend, show, be round or be meshed finely.
#include "base/maths.h"
#include "check/lint.h"
#include "compile/pieces.h"
#include "compile/smooth/terms.h"
#include "field/probe.h"

enum { FEWEST_ROUND_TRIANGLES = 48, SURFACE_SAMPLES = 200, PROJECTION_STEPS = 4, MOST_CELLS = 1024 };

enum { LEAST_SMOOTH_BUDGET = 500 }; // a model with less is meant to be seen from afar

static const float NOTICED_COARSENING = 1.1f;
static const float NOTICED_THICKNESS = 0.05f; // of the model's size; the facets of a thinner part do not show
static const float BURIED_SHARE = 0.97f;
static const float SUSPECT_SHARE = 0.08f; // with more of it showing, a part is not worth sampling

static void check_cell(Findings *findings, const Model *model)
{
    bool has_smooth = false;
    for (int p = 0; p < model->parts.count; p++)
        has_smooth |= part_adds(&model->parts.items[p]) && !model->parts.items[p].hard;
    if (!has_smooth || model->cell <= NOTICED_COARSENING * model->wanted_cell) return;
    float needed = ceilf((float)model->max_cells * model->cell / model->wanted_cell - 0.01f);
    source_report(findings, RULE_W120, model->source, "resolution",
                  needed <= MOST_CELLS ? str_format(findings->arena, "write `max_cells: %.0f`", needed)
                                       : "raise `resolution`, and give the small parts one of their own",
                  "%d cells across make each %.2g m, not %.2g m, which needs %.0f", model->max_cells, model->cell,
                  model->wanted_cell, needed);
}

static void check_twin_targets(Findings *findings, const Model *model, const Part *part)
{
    for (int i = 0; i < part->blend_to.count; i++) {
        const char *id = part->blend_to.items[i], *twin = model_twin_id(model, id);
        if (str_list_find(part->blend_to, twin) < 0)
            source_report(findings, RULE_W140, part->source, "blend_to",
                          str_format(findings->arena, "add '%s', or give this part a `mirror_id`", twin),
                          "%s shows on both sides, but blends to '%s' alone", part_label(findings->arena, part), id);
    }
}

// One of an id that has no target in the part's own piece, or NULL.
static const Part *target_apart(const Model *model, const Plan *plan, int p)
{
    const Part *part = &model->parts.items[p];
    for (int i = 0; i < part->blend_targets.count; i++) {
        bool joins = false;
        for (int k = 0; !joins && !part->hard && k < part->blend_targets.count; k++) {
            const Part *other = part->blend_targets.items[k];
            joins = other->bone == part->blend_targets.items[i]->bone &&
                    plan->parts[other - model->parts.items].piece == plan->parts[p].piece;
        }
        if (!joins) return part->blend_targets.items[i];
    }
    return NULL;
}

static void check_blends(Findings *findings, const Model *model)
{
    Arena scratch = {0};
    Plan plan = {0};
    for (int p = 0; p < model->parts.count; p++) {
        const Part *part = &model->parts.items[p];
        if (!part->blend_to.count || part->is_twin) continue;
        if ((part->fold[0] || part->fold[1] || part->fold[2]) && lint_wants(model, RULE_W140))
            check_twin_targets(findings, model, part);
        if (!plan.parts) plan = plan_pieces(&scratch, model);
        const Part *apart = target_apart(model, &plan, p);
        if (apart && lint_wants(model, RULE_W122))
            source_report(findings, RULE_W122, part->source, "blend_to",
                          "make both smooth parts of one surface, or remove it",
                          "%s is meshed apart from %s, so they cannot blend", part_label(&scratch, apart),
                          part_label(&scratch, part));
    }
    arena_release(&scratch);
}

void lint_parts_text(Findings *findings, const Model *model)
{
    if (model->is_template) return;
    if (lint_wants(model, RULE_W120)) check_cell(findings, model);
    check_blends(findings, model);
}

static float copy_count(const Part *part)
{
    return (float)(part->copies.count << ((part->fold[0] != 0) + (part->fold[1] != 0) + (part->fold[2] != 0)));
}

// Of one copy, standing alone. It is near for round shapes, and too small for others.
static float rough_area(const Part *part)
{
    const Shape *shape = &part->shape;
    float stretch = vec3_least(part->scale) * vec3_most(part->scale), length = 0;
    if (shape->kind == SHAPE_TORUS) return stretch * (float)(4 * PI * PI) * shape->radius * shape->thickness;
    for (int i = 1; i < shape->path.count; i++)
        length += vec3_distance(shape->path.items[i - 1], shape->path.items[i]);
    float girth = shape->radius + shape->radius_to;
    if (shape->kind == SHAPE_LOCK) return stretch * 2 * girth * length;
    if (shape->path.count) return stretch * (float)PI * girth * (length + girth);
    Vec3 size = vec3_mul(box_size(shape_box(shape)), part->scale);
    return (float)PI / 3 * (size.x * size.y + size.y * size.z + size.z * size.x);
}

// A golden spiral over the shape's box or along its path, drawn onto the surface of its first copy.
static void sample_surface(Arena *arena, const Part *part, Vec3 *points)
{
    const Shape *shape = &part->shape;
    Box box = shape_box(shape);
    for (int i = 0; i < SURFACE_SAMPLES; i++) {
        float share = ((float)i + 0.5f) / SURFACE_SAMPLES, y = 1 - 2 * share, ring = sqrtf(1 - y * y);
        Vec3 unit = vec3(ring * (float)maths_sin_degrees(137.508 * i), y, ring * (float)maths_cos_degrees(137.508 * i));
        Vec3 local = vec3_add_scaled(box_centre(box), vec3_mul(unit, box_size(box)), 0.5f);
        if (shape->path.count) {
            float along = fmodf((float)i * 0.7548777f, 1) * (float)(shape->path.count - 1);
            const Vec3 *span = &shape->path.items[(int)along];
            local = vec3_add_scaled(vec3_lerp(span[0], span[1], along - floorf(along)), unit, shape->radius);
        }
        points[i] = affine_apply(part->copies.items[0], vec3_mul(local, part->scale));
    }
    Field field = field_of_part(arena, part);
    float distances[SURFACE_SAMPLES];
    Vec3 gradients[SURFACE_SAMPLES];
    for (int step = 0; step < PROJECTION_STEPS; step++) {
        field_probe_list(&field, field_all_primitives(arena, &field), points, SURFACE_SAMPLES,
                         (Probe){distances, .gradients = gradients});
        for (int i = 0; i < SURFACE_SAMPLES; i++)
            points[i] = vec3_add_scaled(points[i], vec3_unit(gradients[i]), -distances[i]);
    }
}

static float buried_share(const Model *model, const Part *part)
{
    Arena scratch = {0};
    Vec3 points[SURFACE_SAMPLES];
    sample_surface(&scratch, part, points);
    Field others = {0};
    EACH_ITEM (other, model->parts)
        if (other != part && !other->detail && box_overlaps(other->box, part->box) &&
            (others.terms.count || part_adds(other)))
            field_add_part(&scratch, &others, other, (Term){0}, 0);
    float distances[SURFACE_SAMPLES] = {0};
    if (others.terms.count)
        field_probe_list(&others, field_all_primitives(&scratch, &others), points, SURFACE_SAMPLES,
                         (Probe){.distances = distances});
    int buried = 0;
    for (int i = 0; i < SURFACE_SAMPLES; i++)
        buried += distances[i] < -part->blend;
    arena_release(&scratch);
    return (float)buried / SURFACE_SAMPLES;
}

static void check_part(Findings *findings, const Model *model, const Asset *asset, int p, int triangles)
{
    const Part *part = &model->parts.items[p];
    ShapeKind kind = part->shape.kind;
    float copies = copy_count(part), visible = asset->parts.items[p].area / (copies * rough_area(part));
    bool is_covered_on_purpose = part->shell.thickness > 0 || model->bones.items[part->bone].separate;
    if (visible > 0 && visible < SUSPECT_SHARE && !is_covered_on_purpose && lint_wants(model, RULE_W124) &&
        buried_share(model, part) >= BURIED_SHARE)
        source_report(findings, RULE_W124, part->source, NULL, "move it outwards, make it larger, or remove it",
                      "almost all of %s is buried in other parts", part_label(findings->arena, part));
    bool is_round = kind == SHAPE_SPHERE || kind == SHAPE_ELLIPSOID || kind == SHAPE_CAPSULE || kind == SHAPE_TORUS;
    bool is_lost = asset->levels.items[0].part_shares[p] < LINT_LOST_SHARE;
    bool is_noticed = model->style->shape.smooth && model->budget >= LEAST_SMOOTH_BUDGET && visible >= 0.5f &&
                      part_thickness(part) >= NOTICED_THICKNESS * vec3_most(box_size(model->box));
    bool is_coarse = (float)triangles < FEWEST_ROUND_TRIANGLES * copies * min_float(visible, 1);
    if (is_round && !is_lost && is_noticed && is_coarse && lint_wants(model, RULE_W128))
        source_report(findings, RULE_W128, part->source, NULL, "give it a `density` above 1, or raise `budget`",
                      "%s has %.0f triangles%s, too few to look round", part_label(findings->arena, part),
                      (float)triangles / copies, copies > 1 ? " a copy" : "");
}

void lint_parts(Findings *findings, const Model *model, const Asset *asset)
{
    Arena scratch = {0};
    int *triangles = ARENA_ARRAY(&scratch, int, asset->parts.count);
    const AssetLevel *level = &asset->levels.items[0];
    EACH_ITEM (surface, level->surfaces)
        for (int t = 0; surface->parts && t < surface->triangle_count; t++)
            triangles[surface->parts[t]]++;
    for (int p = 0; p < min_int(asset->parts.count, model->parts.count); p++) {
        const Part *part = &model->parts.items[p];
        if (part_adds(part) && !part->hard && !part->detail && !part->is_twin &&
            part->shape.hardware.kind == HARDWARE_NONE)
            check_part(findings, model, asset, p, triangles[p]);
    }
    arena_release(&scratch);
}

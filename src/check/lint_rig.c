#include "check/lint_rig.h"

#include "check/lint.h"
#include "compile/smooth/terms.h"
#include "field/probe.h"

static const float SAME_JOINT = 0.01f; // metres
static const float FREE_FROM = 0.55f;  // of a limb's reach
static const float SHARED = 0.35f;     // a weight that only a vertex on a seam has from both sides

static void check_reaches(Findings *findings, const Model *model, const Pose *pose)
{
    EACH_ITEM (posed, pose->bones)
        if (source_has(posed->source, "reach") &&
            model->bones.items[model_find_bone(model, posed->source.name)].next < 0)
            source_report(findings, RULE_W132, posed->source, "reach",
                          "put `reach` on the upper bone of a limb, or use `aim`",
                          "'%s' has not exactly one child to bend, so it only aims", posed->source.name);
}

void lint_rig_text(Findings *findings, const Model *model)
{
    if (model->is_template || !lint_wants(model, RULE_W132)) return;
    EACH_ITEM (a, model->animations) {
        for (int i = 0; i < a->poses.count; i++)
            check_reaches(findings, model, &a->poses.items[i]);
        for (int i = 0; i < a->keys.count; i++)
            check_reaches(findings, model, &a->keys.items[i].pose);
    }
}

void lint_shared_joints(Findings *findings, const Model *model, const Model *carrier)
{
    StrList apart = {0};
    float farthest = 0;
    for (int b = 1; lint_wants(model, RULE_W114) && b < model->bones.count; b++) {
        int other = model_find_bone(carrier, model->bones.items[b].id);
        if (other < 0) continue;
        const Bone *own = &model->bones.items[b], *carried = &carrier->bones.items[other];
        float distance = vec3_distance(own->pivot, carried->pivot);
        bool same_parent =
            other && str_equal(model->bones.items[own->parent].id, carrier->bones.items[carried->parent].id);
        if (distance <= SAME_JOINT && same_parent) continue;
        LIST_PUSH(findings->arena, apart, own->id);
        farthest = max_float(farthest, distance);
    }
    if (apart.count)
        source_report(findings, RULE_W114, model->source, "animation_library",
                      "give both the same pivots and parents in `rig`",
                      "clips put bones where '%s' has them, and these differ by up to %.3f m: %s", carrier->name,
                      farthest, str_join(findings->arena, apart, ", "));
}

// The length of the chain that starts at this bone, or 0 unless it starts a limb with a joint in it.
static float limb_reach(const Model *model, int first)
{
    const Bone *bones = model->bones.items, *bone = &bones[first];
    bool carries_on = bone->parent > 0 && bones[bone->parent].next == first;
    if (!bone->has_pivot || bone->next < 0 || !bones[bone->next].has_pivot || carries_on) return 0;
    float reach = 0;
    for (int b = first; b >= 0; b = bones[b].next)
        reach += vec3_distance(bones[b].pivot, bones[b].end);
    return reach;
}

typedef struct Seam {
    Vec3 sum;
    int count, own, other;
} Seam;

static void note_seam(const Model *model, int limb, const VertexWeights *weights, Vec3 position, Seam *seam)
{
    int first = weights->joints[0], second = weights->joints[1];
    bool first_is_own = model_bone_hangs_from(model, first, limb);
    if (first_is_own == model_bone_hangs_from(model, second, limb)) return;
    int own = first_is_own ? first : second, other = first + second - own;
    if (!seam->count) *seam = (Seam){.own = own, .other = other};
    if (own != seam->own || other != seam->other) return;
    seam->sum = vec3_add(seam->sum, position);
    seam->count++;
}

static Seam find_far_seam(const Model *model, const AssetLevel *level, int limb, float from)
{
    Seam seam = {0};
    EACH_ITEM (surface, level->surfaces) {
        for (int i = 0; surface->weights && i < 3 * surface->triangle_count; i++) {
            const VertexWeights *weights = &surface->weights[surface->indices[i]];
            Vec3 position = surface->positions[surface->indices[i]];
            if (weights->weights[1] < SHARED || part_is_fitted(&model->parts.items[surface->parts[i / 3]])) continue;
            if (vec3_distance(position, model->bones.items[limb].pivot) > from)
                note_seam(model, limb, weights, position, &seam);
        }
    }
    return seam;
}

// How far a point is outside a bone's parts, less half the gap that their blends can bridge.
static float clearance(const Model *model, int bone, Vec3 point)
{
    Arena scratch = {0};
    float least = FLT_MAX;
    EACH_ITEM (part, model->parts) {
        if (!part_adds(part) || part->bone != bone) continue;
        Field field = field_of_part(&scratch, part);
        float distance;
        field_probe_list(&field, field_all_primitives(&scratch, &field), &point, 1, (Probe){.distances = &distance});
        least = min_float(least, distance - part->blend / 2);
    }
    arena_release(&scratch);
    return least;
}

void lint_fused_limbs(Findings *findings, const Model *model, const Asset *asset)
{
    for (int b = 1; model->skin == SKIN_SOFT && lint_wants(model, RULE_W135) && b < model->bones.count; b++) {
        float reach = limb_reach(model, b);
        Seam seam = reach > 0 ? find_far_seam(model, &asset->levels.items[0], b, FREE_FROM * reach) : (Seam){0};
        if (!seam.count) continue;
        Vec3 at = vec3_scale(seam.sum, 1 / (float)seam.count);
        float overlap = max_float(-clearance(model, seam.own, at) - clearance(model, seam.other, at), 0);
        const Bone *bones = model->bones.items;
        source_report(
            findings, RULE_W135, bones[b].source.name ? bones[b].source : model->source, NULL,
            str_format(findings->arena, "move it about %.2g m away, or lower its `blend`", overlap + 2 * model->cell),
            "'%s' is fused to '%s' near [%.2f, %.2f, %.2f], and will drag it along", bones[seam.own].id,
            bones[seam.other].id, at.x, at.y, at.z);
    }
}

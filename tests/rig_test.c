#include "asset/pose.h"
#include "compile/animation/frames.h"
#include "support/soup.h"

// The arm hangs 1 cm from the belly, and joins it only at the shoulder.
static const char FIGURE[] =
    "class: character\n"
    "parts:\n"
    "  - { color: red, capsule: { from: [0, 0.2, 0], to: [0, 0.9, 0], radius: 0.2 } }\n"
    "  - { color: red, id: hand_l, mirror: x, mirror_id: hand_r, sphere: { at: [0.28, 0.2, 0], radius: 0.06 } }\n"
    "  - { color: red, id: arm_l, mirror: x, mirror_id: arm_r, tube: { points: [[0.1, 0.9, 0], [0.26, 0.9, 0], [0.26, "
    "0.25, 0]], radius: 0.05 } }\n"
    "  - { color: blue, id: hat, cone: { at: [0, 1.15, 0], radius: 0.2, height: 0.3 } }\n"
    "rig:\n"
    "  arm_l: { pivot: [0.2, 0.9, 0] }\n"
    "  hand_l: { parent: arm_l, sockets: { grip: [0.3, 0.2, 0.05] } }\n"
    "  hat: { separate: true }\n";

static Built figure(const char *more)
{
    return build_model(format("%s%s", FIGURE, more));
}

TEST(a_rig_entry_also_rigs_its_twin)
{
    const Model *model = figure("").model;
    assert_string_equal(str_join(test_arena, model->ids.names, " "), "root arm_l arm_r hat hand_l hand_r");
    const Bone *hand = &model->bones.items[model_find_bone(model, "hand_r")];
    assert_int_equal(model->skin, SKIN_RIGID);
    assert_string_equal(model->bones.items[hand->parent].id, "arm_r");
    assert_vec3_near(model->bones.items[hand->parent].pivot, vec3(-0.2f, 0.9f, 0), 0);
    assert_vec3_near(hand->pivot, vec3(-0.28f, 0.2f, 0), 1e-6f);
    assert_vec3_near(hand->sockets.items[0].position, vec3(-0.3f, 0.2f, 0.05f), 0);
}

TEST(a_separate_part_comes_off_without_a_hole)
{
    Built built = figure("skin: soft");
    Soup whole = soup_of(built.asset, 0), pieces[2] = {0};
    for (int t = 0; t < whole.count; t++)
        LIST_PUSH(test_arena, pieces[whole.items[t].surface->bone == SURFACE_SKINNED], whole.items[t]);
    assert_near(assert_solid(pieces[0]).volume, M_PI * 0.04 * 0.3 / 3, 1e-4);
    assert_near(assert_solid(pieces[1]).box.max.y, 1.1, 0.002);
}

TEST(soft_weights_follow_the_surface_not_nearness)
{
    Built built = figure("skin: soft");
    const AssetSurface *surface = &built.asset->levels.items[0].surfaces.items[0];
    int belly = 0, shared = 0;
    for (int v = 0; v < surface->vertex_count; v++) {
        Vec3 p = surface->positions[v];
        const VertexWeights *weights = &surface->weights[v];
        assert_near(weights->weights[0] + weights->weights[1] + weights->weights[2] + weights->weights[3], 1, 1e-6);
        shared += p.y > 0.8f && weights->weights[1] > 0.3f;
        if (p.y > 0.65f || hypotf(p.x, p.z) > 0.203f) continue;
        belly += p.x > 0.19f;
        assert_int_equal(weights->joints[0], 0);
        assert_near(weights->weights[0], 1, 0);
    }
    assert_true(belly > 0 && shared > 20);
}

TEST(each_cycle_follows_its_formula)
{
    const float half_root = sqrtf(0.5f);
    const struct {
        const char *animation, *id;
        int frame;
        BoneMotion motion;
    } cases[] = {
        {"cycle: { type: walk, legs: [hand_l, hand_r] }", "hand_r", 2, {.rotate = {{-30, 0, 0}}}},
        {"cycle: { type: walk }", "arm_l", 1, {.rotate = {{-25 * half_root, 0, 0}}}},
        {"cycle: { type: waddle }", "root", 6, {.offset = {{0, 0.02f, 0}}, .rotate = {{0, 0, -8}}}},
        {"cycle: { type: hop }", "root", 4, {.offset = {{0, 0.2f, 0}}}},
        {"cycle: { type: hop }", "root", 0, {.scale = {{1.05f, 0.9f, 1.05f}}}},
        {"cycle: { type: bob, part: hat, frames: 4 }", "hat", 3, {.offset = {{0, -0.05f, 0}}}},
        {"cycle: { type: spin, axis: z, direction: -1 }", "root", 3, {.rotate = {{0, 0, -135}}}},
        {"cycle: { type: swing }", "root", 2, {.rotate = {{0, 20, 0}}}},
        {"cycle: { type: breathe }", "root", 2, {.scale = {{0.985f, 1.03f, 0.985f}}}},
        {"cycle: { type: wave }", "arm_r", 2, {.rotate = {{0, 0, -170}}}},
        {"cycle: { type: chain, parts: [arm_l, hand_l], phase: 0.25 }", "hand_l", 0, {.rotate = {{0, -15, 0}}}},
        {"cycle: { type: waddle }, poses: [{}, { root: { offset: [1, 0, 0] } }]", "root", 3, {.offset = {{1, 0, 0}}}},
    };
    Buffer text = {.arena = test_arena};
    buffer_print(&text, "animations:\n");
    for (int i = 0; i < COUNT_OF(cases); i++)
        buffer_print(&text, "  a%d: { %s }\n", i, cases[i].animation);
    const Model *model = figure(buffer_text(&text)).model;
    for (int i = 0; i < COUNT_OF(cases); i++) {
        BoneMotion motions[6];
        animation_frame(model, &model->animations.items[i], cases[i].frame, motions);
        BoneMotion found = motions[model_find_bone(model, cases[i].id)], wanted = cases[i].motion;
        assert_vec3_near(found.offset, wanted.offset, 1e-5f);
        assert_vec3_near(found.rotate, wanted.rotate, 1e-4f);
        assert_vec3_near(found.scale, vec3_is_zero(wanted.scale) ? vec3_all(1) : wanted.scale, 1e-5f);
    }
}

TEST(a_pose_turns_children_about_the_pivot)
{
    Built built = figure("animations: { lift: { fps: 1, poses: [{}, { arm_l: { rotate: [0, 0, 90] } }] } }");
    const AssetClip *clip = &built.asset->clips.items[0];
    assert_int_equal(clip->tracks.items[0].key_count, 3);
    BoneTransform pose[6];
    Affine skinning[6];
    pose_from_clip(built.asset, clip, 2.5f, pose);
    pose_skinning(built.asset, pose, skinning);
    Vec3 below = affine_apply(skinning[model_find_bone(built.model, "hand_l")], vec3(0.2f, -0.1f, 0));
    assert_vec3_near(below, vec3(0.2f + sqrtf(0.5f), 0.9f - sqrtf(0.5f), 0), 1e-5f);
}

RUN_TESTS(CASE(a_rig_entry_also_rigs_its_twin), CASE(a_separate_part_comes_off_without_a_hole),
          CASE(soft_weights_follow_the_surface_not_nearness), CASE(each_cycle_follows_its_formula),
          CASE(a_pose_turns_children_about_the_pivot))

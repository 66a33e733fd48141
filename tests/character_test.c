// Humanoids, written motion, and parts that come off.
#include "asset/pose.h"
#include "compile/animation/frames.h"
#include "support/soup.h"

#define SIDE(id) "id: " id "_l, mirror: x, mirror_id: " id "_r, color: red, "
static const char HUMANOID[] =
    "class: character\nskeleton: humanoid\nbudget: 3000\nresolution: 0.015\nparts:\n"
    "  - { id: hips, color: red, box: { at: [0, 0.9, 0], size: [0.36, 0.2, 0.2] } }\n"
    "  - { id: spine, color: red, box: { at: [0, 1.08, 0], size: [0.3, 0.2, 0.18] } }\n"
    "  - { id: chest, color: red, box: { at: [0, 1.3, 0], size: [0.4, 0.3, 0.22] } }\n"
    "  - { id: head, color: skin, sphere: { at: [0, 1.58, 0], radius: 0.15 } }\n"
    "  - { " SIDE(
        "upperarm") "capsule: { from: [0.5, 1.38, 0], to: [0.2, 1.38, 0], radius: 0.05 } }\n"
                    "  - { " SIDE(
                        "lowerarm") "capsule: { from: [0.5, 1.38, 0], to: [0.75, 1.38, 0], radius: 0.045 } }\n"
                                    "  - { " SIDE(
                                        "hand") "sphere: { at: [0.82, 1.38, 0], radius: 0.06 } }\n"
                                                "  - { " SIDE(
                                                    "upperleg") "capsule: { from: [0.11, 0.85, 0], to: [0.11, 0.45, "
                                                                "0], radius: 0.065 } }\n"
                                                                "  - { " SIDE(
                                                                    "lowerleg") "capsule: { from: [0.11, 0.45, 0], to: "
                                                                                "[0.11, 0.1, 0], radius: 0.055 } }\n"
                                                                                "  - { " SIDE(
                                                                                    "foot") "box: { at: [0.11, 0.04, "
                                                                                            "0.05], size: [0.12, 0.08, "
                                                                                            "0.25] } }\n";

static Built humanoid(const char *more)
{
    return build_model(format("%s%s", HUMANOID, more));
}

static const Bone *bone(Built built, const char *id)
{
    return &built.model->bones.items[model_find_bone(built.model, id)];
}

// Where a point that follows an id is, in one of the clips.
static Vec3 played(Built built, int clip, float seconds, const char *id, Vec3 point)
{
    BoneTransform pose[32];
    Affine skinning[32];
    pose_from_clip(built.asset, &built.asset->clips.items[clip], seconds, pose);
    pose_skinning(built.asset, pose, skinning);
    return affine_apply(skinning[model_find_bone(built.model, id)], point);
}

static Vec3 joint(Built built, int clip, float seconds, const char *id)
{
    return played(built, clip, seconds, id, bone(built, id)->pivot);
}

static Soup soup_without(const Asset *asset, int gone)
{
    Soup whole = soup_of(asset, 0), left = {0};
    for (int t = 0; t < whole.count; t++)
        if (asset->parts.items[whole.items[t].part].bone != gone) LIST_PUSH(test_arena, left, whole.items[t]);
    return left;
}

TEST(default_pivots_are_on_the_joints)
{
    Built built = humanoid("");
    assert_string_equal(finding_codes(&built.findings), "");
    assert_int_equal(built.model->skin, SKIN_SOFT);
    const struct {
        const char *id, *parent;
        Vec3 pivot;
    } joints[] = {
        {"hips", "root", {{0, 0.9f, 0}}},
        {"head", "chest", {{0, 1.43f, 0}}},
        {"upperarm_r", "chest", {{-0.2f, 1.38f, 0}}},
        {"hand_l", "lowerarm_l", {{0.76f, 1.38f, 0}}},
        {"lowerleg_l", "upperleg_l", {{0.11f, 0.45f, 0}}},
        {"foot_r", "lowerleg_r", {{-0.11f, 0.08f, 0}}},
    };
    for (int i = 0; i < COUNT_OF(joints); i++) {
        assert_vec3_near(bone(built, joints[i].id)->pivot, joints[i].pivot, 1e-6f);
        assert_string_equal(built.model->bones.items[bone(built, joints[i].id)->parent].id, joints[i].parent);
    }
}

TEST(gaits_keep_the_lower_ankle_at_its_height_and_the_feet_level)
{
    Built built = humanoid("animations: { a: { cycle: { type: walk } }, b: { cycle: { type: run } }, c: { cycle: { "
                           "type: sneak } }, d: { cycle: { type: wave } }, e: { cycle: { type: idle } } }");
    for (int i = 0; i < 3 * 8; i++) {
        float seconds = (float)(i % 8) / 12;
        Vec3 left = joint(built, i / 8, seconds, "foot_l"), right = joint(built, i / 8, seconds, "foot_r");
        assert_near(fminf(left.y, right.y), 0.08, 1e-5);
        assert_near(played(built, i / 8, seconds, "foot_l", vec3(0.11f, 0.08f, 0.2f)).y, left.y, 1e-5);
    }
    const struct {
        int clip, frame;
        const char *id;
        Vec3 rotate;
    } turns[] = {
        {0, 4, "lowerleg_l", {{45, 0, 0}}},  {0, 4, "lowerleg_r", {{5, 0, 0}}},   {1, 2, "upperleg_l", {{45, 0, 0}}},
        {1, 0, "lowerarm_r", {{-85, 0, 0}}}, {2, 0, "upperleg_l", {{-15, 0, 0}}}, {2, 0, "spine", {{15, 0, 0}}},
        {3, 2, "upperarm_r", {{0, 0, -80}}}, {3, 2, "lowerarm_r", {{0, 0, -95}}}, {4, 2, "head", {{0, 10, 0}}},
    };
    for (int i = 0; i < COUNT_OF(turns); i++) {
        BoneMotion motions[32];
        animation_frame(built.model, &built.model->animations.items[turns[i].clip], turns[i].frame, motions);
        assert_vec3_near(motions[model_find_bone(built.model, turns[i].id)].rotate, turns[i].rotate, 1e-4f);
    }
}

TEST(aim_and_reach_find_their_points_under_a_moved_parent)
{
    Built built = humanoid("animations:\n  a:\n    fps: 1\n    poses:\n"
                           "      - { hips: { rotate: [10, 40, 0], scale: 1.1 }, upperarm_l: { reach: [0.3, 1.2, 0.2], "
                           "pole: [0.3, 3, 0] } }\n"
                           "      - { hips: { offset: [0, -0.2, 0] }, upperleg_l: { reach: [0.11, 0.08, 0] }, "
                           "upperarm_r: { aim: [-0.2, 1.18, 2] } }\n"
                           "      - { upperarm_l: { reach: [0.2, 9, 0] }, hand_l: { reach: [1, 1, 1] } }");
    assert_string_equal(finding_codes(&built.findings), "W132");
    assert_vec3_near(joint(built, 0, 0, "hand_l"), vec3(0.3f, 1.2f, 0.2f), 1e-4f);
    assert_true(joint(built, 0, 0, "lowerarm_l").y > 1.35f);
    assert_vec3_near(joint(built, 0, 1, "foot_l"), vec3(0.11f, 0.08f, 0), 1e-4f);
    assert_true(joint(built, 0, 1, "lowerleg_l").z > 0.2f);
    assert_vec3_near(joint(built, 0, 1, "lowerarm_r"), vec3(-0.2f, 1.18f, 0.3f), 1e-4f);
    assert_vec3_near(joint(built, 0, 2, "hand_l"), vec3(0.2f, 1.94f, 0), 1e-3f);
}

TEST(keys_ease_between_their_times_and_hold_a_shared_goal)
{
    Built built = humanoid(
        "animations:\n  a:\n    loop: false\n    fps: 20\n    events: { hit: 1.5, step: [2, 0.25] }\n    keys:\n"
        "      - { at: 0, pose: { upperleg_l: &planted { reach: [0.11, 0.08, 0] } } }\n"
        "      - { at: 1, ease: in, pose: { hips: { offset: [0, -0.2, 0] }, upperleg_l: *planted } }\n"
        "      - { at: 2, ease: linear, pose: { root: { rotate: [0, 360, 0] } } }\n"
        "      - { at: 3, ease: hold, pose: { root: { offset: [1, 0, 0] } } }");
    const AssetClip *clip = &built.asset->clips.items[0];
    assert_int_equal(clip->frames, 61);
    assert_near(joint(built, 0, 0.5f, "hips").y, 0.9 - 0.2 / 4, 1e-5);
    assert_vec3_near(joint(built, 0, 0.5f, "foot_l"), vec3(0.11f, 0.08f, 0), 1e-4f);
    assert_vec3_near(played(built, 0, 1.25f, "root", vec3(0, 0, 1)), vec3(1, 0, 0), 1e-5f);
    assert_near(joint(built, 0, 2.95f, "root").x, 0, 1e-4);
    assert_near(joint(built, 0, 3, "root").x, 1, 1e-4);
    assert_int_equal(clip->events.count, 3);
    assert_string_equal(clip->events.items[1].name, "hit");
}

TEST(faults_in_rigs_and_motions_are_found)
{
    static const char *const CASES[][2] = {
        {"animations: { a: { poses: [{ root: { aim: [0, 1, 0] } }] } }", "E008"},
        {"animations: { a: { poses: [{ head: { aim: [0, 1, 0], rotate: [1, 0, 0] } }] } }", "E008"},
        {"animations: { a: { keys: [{ at: 1 }, { at: 1 }] } }", "E008"},
        {"animations: { a: { keys: [{ at: 1 }], events: { hit: 12 } } }", "E008"},
        {"animations: { a: { import: imports/none.glb } }", "E008"},
        {"animations: { a: { import: kiln.toml } }", "E008"},
        {"animations: { a: { cycle: { type: walk, knees: [lowerleg_l] } } }", "E008"},
        {"animations: { a: { cycle: { type: walk }, speed: 2 } }", "E008"},
        {"animation_library: nobody", "E008"},
        {"rig: { head: { under: { color: hair } } }", "E007"},
        {"rig: { head: { revealed: [hat] } }", "E007"},
        {"rig: { head: { gib: [hat] } }", "E007"},
        {"rig: { head: { fold: true } }", "E007"},
        {"  - { id: lowerleg_l, color: red, sphere: { at: [0, 0.2, 0], radius: 0.09 } }", "W135 W135"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Built built = try_model(format("%s%s", HUMANOID, CASES[i][0]));
        if (!str_equal(finding_codes(&built.findings), CASES[i][1]))
            fail_msg("%s: %s", CASES[i][0], finding_codes(&built.findings));
    }
    static const char *const SKELETONS[] = {"humanoid", "{ map: { b: B } }", "{ map: { root: R } }",
                                            "{ map: { a: { joint: A, child: a } } }"};
    for (int i = 0; i < COUNT_OF(SKELETONS); i++) {
        Built built =
            try_model(format("skeleton: %s\nparts: [{ id: a, color: red, sphere: { radius: 1 } }]", SKELETONS[i]));
        assert_string_equal(finding_codes(&built.findings), "E007");
    }
}

TEST(per_bone_surfaces_are_each_closed)
{
    Built built = humanoid("skin: rigid\nunion: per_bone");
    assert_string_equal(finding_codes(&built.findings), "");
    for (int b = 1; b < built.asset->bones.count; b++)
        assert_int_equal(assert_solid(soup_without(built.asset, b)).pieces, built.asset->bones.count - 2);
}

static const char HAT[] =
    "  - { id: hat, color: gold, hard: false, box: { at: [0, 1.75, 0], size: [0.5, 0.2, 0.5] } }\n";

TEST(under_paints_what_a_separate_part_covers)
{
    static const char RIG[] = "rig: { hat: { separate: true, under: { color: hair, gap: 0.02 } } }";
    Built built = humanoid(format("%s%s", HAT, RIG));
    Soup bare = soup_without(built.asset, model_find_bone(built.model, "hat"));
    assert_solid(bare);
    assert_near(soup_area_of_color(bare, 0x5a3825), 2 * M_PI * 0.15 * 0.1, 0.002);

    Built hard = build_model(format(
        "parts:\n  - { color: red, hard: true, box: { at: [0, 0.85, 0], size: [0.2, 1.7, 0.2] } }\n%s%s", HAT, RIG));
    assert_solid(soup_of(hard.asset, 0));
    assert_near(soup_area_of_color(soup_of(hard.asset, 0), 0x5a3825), 0.04 + 0.8 * 0.07, 1e-4);
}

TEST(hair_folds_away_unless_a_helmet_can_reveal_it)
{
    static const char HAIR[] = "  - { id: hair, color: hair, sphere: { at: [0, 1.62, -0.02], radius: 0.15 } }\n"
                               "rig: { hair: { parent: head, revealed: [hat], fold: true } }";
    Built bare = humanoid(HAIR), covered = humanoid(format("%s%s", HAT, HAIR));
    assert_int_equal(model_find_bone(bare.model, "hair"), -1);
    assert_int_equal(assert_solid(soup_of(bare.asset, 0)).pieces, 1);
    assert_true(bone(covered, "hair")->separate);
    assert_int_equal(assert_solid(soup_of(covered.asset, 0)).pieces, 2);
}

TEST(a_part_through_a_shell_is_reported)
{
    static const char MODEL[] = "parts:\n  - { id: pot, color: grey, sphere: { at: [0, 0.3, 0], radius: 0.3 }, shell: "
                                "{ thickness: 0.04, open: +y } }\n"
                                "  - { id: pole, color: red, capsule: { from: [0, 0.05, 0], to: %s, radius: 0.03 } }";
    static const char *const CASES[][2] = {{"[0, 0.8, 0]", ""}, {"[0.5, 0.2, 0]", "W113"}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Built built = build_model(str_replace(test_arena, MODEL, "%s", CASES[i][0]));
        assert_string_equal(finding_codes(&built.findings), CASES[i][1]);
    }
}

TEST(worn_armour_bends_with_what_it_wraps)
{
    Built built = humanoid(
        "  - { id: coat, color: gold, box: { at: [0, 1.1, 0], size: [1, 0.3, 1] }, shell: 0.03, fit: [spine, chest] }\n"
        "rig: { coat: { parent: chest } }\n"
        "animations: { a: { poses: [{ chest: { offset: [0, 0, 1] } }] } }");
    BoneTransform pose[32];
    Affine skinning[32];
    pose_from_clip(built.asset, &built.asset->clips.items[0], 0, pose);
    pose_skinning(built.asset, pose, skinning);
    const AssetLevel *level = &built.asset->levels.items[0];
    const AssetSurface *coat = &level->surfaces.items[level->surfaces.count - 1];
    int still = 0, moved = 0;
    for (int v = 0; v < coat->vertex_count; v++) {
        float shift = pose_vertex_matrix(coat, v, skinning).move.z;
        still += coat->positions[v].y < 1 && shift < 0.05f;
        moved += coat->positions[v].y > 1.24f && shift > 0.9f;
    }
    assert_true(still > 10 && moved > 10);
}

TEST(gibs_are_closed_and_listed_with_what_they_reveal)
{
    const char *text = format("%s  - { " SIDE("stump") "sphere: { at: [0.2, 1.38, 0], radius: 0.06 } }\n"
                                                       "rig:\n  upperarm_l: { gib: true }\n  stump_l: { parent: chest, "
                                                       "revealed: upperarm_l }\n  head: { gib: [head] }\n",
                              HUMANOID);
    Asset asset = *build_model(text).asset;
    assert_int_equal(asset.gibs.count, 3);
    for (int i = 0; i < asset.gibs.count; i++) {
        asset.levels.items = &asset.gibs.items[i].level;
        SoupMeasure gib = assert_solid(soup_of(&asset, 0));
        assert_int_equal(gib.pieces, 1);
        assert_near(box_size(gib.box).x, i ? 0.73 : 0.3, 0.01);
    }
    const char *project = new_project("gibs");
    put_model(project, "doll", text);
    run_ok(project, "kiln build && kiln preview doll --detach");
    assert_true(has_file(project, "build/models/doll.gib.upperarm_r.glb") &&
                has_file(project, "previews/doll/detach.png"));
    json_t *entry = json_at(parse_json((const char *)get_file(project, "build/manifest.json").data), "models.doll");
    assert_string_equal(json_printed(entry, "gibs.upperarm_r.parts"), "[\"hand_r\",\"lowerarm_r\",\"upperarm_r\"]");
    assert_string_equal(json_printed(entry, "parts.stump_r.revealed_by"), "[\"upperarm_r\"]");
    assert_contains(json_printed(glb_json(get_file(project, "build/models/doll.glb")), "nodes"), "kiln_revealed_by");
}

TEST(merge_rigid_makes_one_skinned_mesh_of_whole_weights)
{
    const char *project = new_project("merged");
    put_file(project, "kiln.toml", "default_palette = \"main\"\nmerge_rigid = true\n");
    put_model(project, "doll", format("%s%sskin: rigid\nrig: { hat: { separate: true } }", HUMANOID, HAT));
    run_ok(project, "kiln build; grep -q '\"merged_rigid\": true' build/manifest.json");
    assert_int_equal(json_array_size(json_at(glb_json(get_file(project, "build/models/doll.glb")), "meshes")), 2);

    Findings findings = {.arena = test_arena};
    const Asset *asset = compile_model(test_arena, &findings, project_open(test_arena, &findings, project),
                                       format("%s/models/doll.kiln.yaml", project), (CompileOptions){0})
                             .asset;
    const AssetSurface *surface = &asset->levels.items[0].surfaces.items[0];
    for (int i = 0; i < 3 * surface->triangle_count; i++) {
        assert_int_equal(surface->weights[surface->indices[i]].joints[0],
                         asset->parts.items[surface->parts[i / 3]].bone);
        assert_near(surface->weights[surface->indices[i]].weights[0], 1, 0);
    }
}

TEST(a_carrier_lends_its_clips)
{
    const char *project = new_project("carrier");
    put_model(project, "moves",
              format("%s%srig: { hat: { parent: head } }\nanimations_only: true\nanimations: { walk: { cycle: { type: "
                     "walk }, events: { step: 0.25 } } }",
                     HUMANOID, HAT));
    put_model(project, "doll", format("%sanimation_library: moves", HUMANOID));
    assert_null(strstr(run_ok(project, "kiln build").out, ": warning"));
    json_t *entry = json_at(parse_json((const char *)get_file(project, "build/manifest.json").data), "models.doll");
    assert_string_equal(json_printed(entry, "animation_library"), "{\"glb\":\"models/moves.glb\",\"model\":\"moves\"}");
    assert_string_equal(json_printed(entry, "animations.walk.events"), "[{\"name\":\"step\",\"time\":0.25}]");
    assert_null(json_object_get(glb_json(get_file(project, "build/models/doll.glb")), "animations"));

    put_model(project, "doll", format("%sanimation_library: moves\nrig: { head: { pivot: [0, 1.5, 0] } }", HUMANOID));
    assert_contains(run_ok(project, "kiln build doll").out, "W114");
    put_model(
        project, "moves",
        format("%s%sanimations_only: true\nanimations: { a: { cycle: { type: bob, part: hat } } }", HUMANOID, HAT));
    assert_contains(run_in(project, "kiln build").out, "move 'hat', which this model lacks");
}

RUN_TESTS(CASE(default_pivots_are_on_the_joints), CASE(gaits_keep_the_lower_ankle_at_its_height_and_the_feet_level),
          CASE(aim_and_reach_find_their_points_under_a_moved_parent),
          CASE(keys_ease_between_their_times_and_hold_a_shared_goal), CASE(faults_in_rigs_and_motions_are_found),
          CASE(per_bone_surfaces_are_each_closed), CASE(under_paints_what_a_separate_part_covers),
          CASE(hair_folds_away_unless_a_helmet_can_reveal_it), CASE(a_part_through_a_shell_is_reported),
          CASE(worn_armour_bends_with_what_it_wraps), CASE(gibs_are_closed_and_listed_with_what_they_reveal),
          CASE(merge_rigid_makes_one_skinned_mesh_of_whole_weights), CASE(a_carrier_lends_its_clips))

// The shapes and options of close-up models, and parameters.
#include "support/soup.h"

static Soup soup_from_parts(const char *parts)
{
    return soup_of(build_model(format("budget: 6000\nparts: [%s]", parts)).asset, 0);
}

TEST(a_lock_is_a_flat_blade)
{
    SoupMeasure even = assert_solid(soup_from_parts(
        "{ color: red, lock: { points: [[0, 0, 0], [0, 0.5, 0]], width: 0.2, thickness: 0.04, facing: [1, 1, 0] } }"));
    assert_vec3_near(even.box.max, vec3(0.02f, 0.52f, 0.1f), 0.001f);
    assert_near(even.volume / (M_PI * 0.1 * 0.02 * (0.5 + 4 * 0.02 / 3)), 1, 0.005);

    SoupMeasure pointed = assert_solid(soup_from_parts(
        "{ color: red, lock: { points: [[0, 0, 0], [0, 0.5, 0]], width: 0.2, width_to: 0, thickness: 0.04 } }"));
    assert_int_equal(pointed.pieces, 1);
    assert_near(pointed.box.max.y, 0.5, 0.02);
    assert_near(pointed.volume / (M_PI * 0.1 * 0.02 * (0.25 + 2 * 0.02 / 3)), 1, 0.01);
}

TEST(a_smooth_path_curves_through_its_points)
{
    Soup loop = soup_from_parts("{ color: red, tube: { points: [[0.3, 0, 0], [0, 0, 0.3], [-0.3, 0, 0], [0, 0, -0.3], "
                                "[0.3, 0, 0]], radius: 0.02, smooth: true } }");
    assert_int_equal(assert_solid(loop).euler, 0);
    // Halfway along an even Catmull-Rom span lies (9 (a + b) - before - after) / 16.
    assert_true(soup_holds(loop, vec3(0.1875f, 0, 0.1875f)) && soup_holds(loop, vec3(0.1875f, 0, -0.1875f)));
    assert_false(soup_holds(loop, vec3(0.15f, 0, 0.15f)));
}

TEST(base_and_scale_follow_the_parts_own_axes)
{
    SoupMeasure measure = assert_solid(soup_from_parts("{ color: red, cylinder: { base: [1, 0, 0], radius: 0.1, "
                                                       "height: 0.2 }, rotate: [0, 0, -90], scale: [0.5, 2, 1] }"));
    assert_vec3_near(measure.box.min, vec3(1, -0.05f, -0.1f), 0.001f);
    assert_vec3_near(measure.box.max, vec3(1.4f, 0.05f, 0.1f), 0.001f);
}

TEST(blend_to_leaves_other_joins_crisp)
{
    Soup soup = soup_from_parts(
        "{ color: red, id: floor, box: { size: [1, 0.1, 0.4], at: [0, -0.05, 0] } }, { color: red, box: { size: [1, "
        "0.1, 0.4], at: [0, 0.55, 0] } },"
        "{ color: red, cylinder: { radius: 0.05, height: 0.6, at: [0, 0.25, 0] }, blend: 0.1, blend_to: floor }");
    assert_true(soup_holds(soup, vec3(0.065f, 0.015f, 0)));
    assert_false(soup_holds(soup, vec3(0.056f, 0.494f, 0)));
}

TEST(folds_follow_their_formula)
{
    Soup soup = soup_from_parts("{ color: red, cylinder: { radius: 0.3, height: 0.8 }, folds: { count: 6, depth: 0.04, "
                                "from_y: -0.4, to_y: 0.2, sharp: 0.25 } }");
    assert_solid(soup);
    for (int t = 0; t < soup.count; t++) {
        Vec3 p = soup.items[t].corners[0];
        double wave = (1 - cos(6 * atan2(p.x, p.z))) / 2, rest = fmax((0.2 - p.y) / 0.6, 0);
        if (fabsf(p.y) < 0.33f) assert_near(hypotf(p.x, p.z), 0.3 - 0.04 * pow(wave, 1 / 1.5) * pow(rest, 1.5), 0.002);
    }
}

TEST(a_part_can_ask_for_finer_cells)
{
    const Asset *asset = build_model("parts: [{ color: red, box: { size: [1, 1, 1] } }, { color: red, sphere: { "
                                     "radius: 0.1, at: [0, 0.5, 0] }, resolution: 0.002 }]")
                             .asset;
    assert_near(asset->parts.items[1].cell, 0.002, 2e-4);
}

TEST(origin_ground_is_under_the_lowest_point)
{
    assert_vec3_near(
        build_model("origin: ground\nparts: [{ color: red, box: { size: [1, 1, 1], at: [3, 2, 1] } }]").asset->origin,
        vec3(0, 1.5f, 0), 1e-4f);
}

TEST(parameters_are_inherited_overridden_and_counted)
{
    put_model(shared_project(), "fence",
              "template: true\nparams: { posts: 2, gap: 0.5, length: gap * (posts - 1) }\nparts:\n"
              "  - repeat: posts\n    parts:\n      - { repeat: 2, index: k, parts: [{ color: red, sphere: { radius: "
              "0.1 + k / 10, at: [i * gap - length / 2, -k, \"max(i % 2, cos(60)) ^ 2\"] } }] }\n");
    const Model *model = build_model("extends: fence\nparams: { posts: 3 }").model;
    assert_int_equal(model->parts.count, 6);
    assert_vec3_near(model->parts.items[0].shape.placement.at, vec3(-0.5f, 0, 0.25f), 1e-6f);
    assert_vec3_near(model->parts.items[3].shape.placement.at, vec3(0, -1, 1), 1e-6f);
    assert_near(model->parts.items[5].shape.radius, 0.2, 1e-6);
}

TEST(bad_arithmetic_is_one_finding_at_its_line)
{
    static const char *const CASES[][2] = {
        {"hieght", "'height'"}, {"1 / (i - 2)^2", "finite"}, {"2 * (height", "')'"}, {"height - i", "too small"}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Built built = try_model(format(
            "params: { height: 1 }\nparts:\n  - repeat: 5\n    parts:\n      - { color: red, sphere: { radius: %s } }",
            CASES[i][0]));
        assert_string_equal(finding_codes(&built.findings), "E003");
        const Finding *finding = &built.findings.list.items[0];
        assert_int_equal(finding->at.line, 5);
        assert_contains(format("%s; %s", finding->cause, finding->fix), CASES[i][1]);
    }
    Built endless =
        try_model("parts: [{ repeat: 9999, parts: [{ repeat: 9999, parts: [{ repeat: 9999, parts: [] }] }] }]");
    assert_contains(endless.findings.list.items[0].cause, "repeats make over");
}

RUN_TESTS(CASE(a_lock_is_a_flat_blade), CASE(a_smooth_path_curves_through_its_points),
          CASE(base_and_scale_follow_the_parts_own_axes), CASE(blend_to_leaves_other_joins_crisp),
          CASE(folds_follow_their_formula), CASE(a_part_can_ask_for_finer_cells),
          CASE(origin_ground_is_under_the_lowest_point), CASE(parameters_are_inherited_overridden_and_counted),
          CASE(bad_arithmetic_is_one_finding_at_its_line))

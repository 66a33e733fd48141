#include "compile/dress.h"
#include "export/glb.h"
#include "support/soup.h"

static const char BALL[] = "parts:\n  - { id: ball, color: red, sphere: { at: [0, 0.3, 0], radius: 0.3 } }\n";

static Soup parts_from(Built built, int first, int last)
{
    Soup whole = soup_of(built.asset, 0), chosen = {0};
    for (int t = 0; t < whole.count; t++)
        if (whole.items[t].part >= first && whole.items[t].part <= last) LIST_PUSH(test_arena, chosen, whole.items[t]);
    return chosen;
}

static double half_shell_volume(double inner, double outer)
{
    return 2 * M_PI / 3 * (pow(outer, 3) - pow(inner, 3));
}

TEST(a_fitted_shell_lies_at_its_gap_within_its_own_shape)
{
    Built built = build_model(format("%s  - { id: cap, color: blue, sphere: { at: [0, 0.3, 0], radius: 0.5 }, "
                                     "shell: { thickness: 0.04, open: -y }, fit: { to: ball, gap: 0.02 } }",
                                     BALL));
    assert_string_equal(finding_codes(&built.findings), "");
    SoupMeasure cap = assert_solid(parts_from(built, 1, 1));
    assert_near(cap.volume, half_shell_volume(0.32, 0.36), 3e-4);
    assert_near(cap.box.min.y, 0.3, 0.001);
    assert_near(assert_solid(parts_from(built, 0, 0)).volume, 2 * half_shell_volume(0, 0.3), 0.001);
}

TEST(a_shell_wraps_an_earlier_shell_from_outside_only)
{
    Built built = build_model(format(
        "%s  - &cap { id: cap, color: blue, box: { at: [0, 0.6, 0], size: [1, 0.6, 1] }, shell: 0.03, fit: ball }\n"
        "  - { <<: *cap, id: hat, color: gold, fit: cap }",
        BALL));
    assert_near(assert_solid(parts_from(built, 2, 2)).volume, half_shell_volume(0.35, 0.38), 3e-4);
}

TEST(a_twin_wraps_the_twin_and_a_part_may_wrap_its_own_id)
{
    Built built = build_model("parts:\n"
                              "  - { id: a_l, mirror: x, mirror_id: a_r, color: red, loose: true, sphere: { at: [0.5, "
                              "0.24, 0], radius: 0.2 } }\n"
                              "  - { id: a_l, mirror: x, mirror_id: a_r, color: blue, box: { at: [0, 0.54, 0], size: "
                              "[2, 0.6, 1] }, shell: 0.03, fit: a_l }");
    SoupMeasure right = assert_solid(parts_from(built, 3, 3));
    assert_near(right.volume, half_shell_volume(0.21, 0.24), 2e-4);
    assert_near(right.box.max.x, -0.26, 0.003);
}

TEST(a_fit_needs_a_shell_and_a_target)
{
    static const char *const FAULTS[] = {"fit: ball", "shell: 0.02, fit: bal", "shell: 0.02, fit: cap",
                                         "shell: 0.02, fit: target", "shell: 0.02, fit: []"};
    for (int i = 0; i < COUNT_OF(FAULTS); i++) {
        Built built = try_model(format("%s  - { id: cap, color: blue, sphere: { radius: 1 }, %s }", BALL, FAULTS[i]));
        assert_string_equal(finding_codes(&built.findings), "E003");
    }
}

TEST(pruning_changes_no_byte_of_a_fitted_shell)
{
    Built built = build_model(format(
        "%s  - { id: ball, color: red, mirror: x, ellipsoid: { at: [0.3, 0.4, 0], radii: [0.2, 0.05, 0.1] }, "
        "noise: { amount: 0.02, scale: 0.05 } }\n"
        "  - { id: ball, color: red, tube: { points: [[0, 0.5, 0], [0, 0.7, 0.1], [0, 0.7, 0.3]], radius: 0.04 } }\n"
        "  - { id: cap, color: blue, sphere: { at: [0, 0.3, 0], radius: 0.5 }, shell: { thickness: 0.03, open: -y }, "
        "fit: ball }\n"
        "  - { id: cap, color: gold, blend: 0.03, sphere: { at: [0, 0.6, -0.2], radius: 0.06 } }\n"
        "  - { id: cap, color: green, mirror: x, box: { at: [0.2, 0.5, 0], size: [0.1, 0.6, 1] }, shell: 0.02, "
        "fit: [ball, cap] }\n"
        "  - { cut: cap, sphere: { at: [0, 0.35, 0.35], radius: 0.1 } }",
        BALL));
    Geometry unpruned = geometry_build(test_arena, built.model, (GeometryOptions){.keep_all_primitives = true});
    const Asset *slow = geometry_dress(test_arena, &built.findings, built.model, &unpruned);
    assert_solid(soup_of(slow, 0));
    assert_true(same_bytes(glb_export(test_arena, built.asset, (GlbOptions){0}),
                           glb_export(test_arena, slow, (GlbOptions){0})));
}

RUN_TESTS(CASE(a_fitted_shell_lies_at_its_gap_within_its_own_shape),
          CASE(a_shell_wraps_an_earlier_shell_from_outside_only),
          CASE(a_twin_wraps_the_twin_and_a_part_may_wrap_its_own_id), CASE(a_fit_needs_a_shell_and_a_target),
          CASE(pruning_changes_no_byte_of_a_fitted_shell))

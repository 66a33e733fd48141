// Lofts, hard and smooth, against the volumes that geometry gives.
#include "base/maths.h"
#include "base/random.h"
#include "support/soup.h"

static Soup loft_soup(const char *loft, const char *options)
{
    return soup_of(build_model(format("parts: [{ loft: { %s }, color: red, %s }]", loft, options)).asset, 0);
}

static const char SQUARE[] = "points: [[-1, -1], [1, -1], [1, 1], [-1, 1]]";

TEST(a_hard_loft_is_exact)
{
    const char *frustum = "sections: [{ at: [0, 1, 0], size: [2, 2] }, { at: [0.5, 1, 3], size: [1, 1] }]";
    SoupMeasure measure = assert_solid(loft_soup(format("%s, %s", SQUARE, frustum), "hard: true"));
    assert_near(measure.volume, 4 + 2 + 1, 1e-5);
    assert_near(assert_solid(loft_soup(format("sides: 4, %s", frustum), "")).volume, 3.5, 1e-5);

    // A pyramid, and a wedge whose ridge is as long as its base.
    const char *tip = "%s, sections: [{ at: [0, 1, 0], size: [2, 1] }, { at: [0, 1, 3], size: [%d, 0] }]";
    assert_near(assert_solid(loft_soup(format(tip, SQUARE, 0), "hard: true")).volume, 2, 1e-5);
    assert_near(assert_solid(loft_soup(format(tip, SQUARE, 2), "hard: true")).volume, 3, 1e-5);
}

TEST(sizes_follow_the_other_axes_in_order_whichever_way_the_sections_run)
{
    static const Vec3 SIZES[] = {{{3, 1, 2}}, {{1, 3, 2}}, {{1, 2, 3}}};
    for (int axis = 0; axis < 3; axis++) {
        for (int hard = 0; hard < 2; hard++) {
            Vec3 end = vec3_scale(vec3_axis(axis), hard ? -3 : 3);
            Soup soup = loft_soup(format("axis: %c, sections: [{ at: [0, 0, 0], size: [1, 2] }, "
                                         "{ at: [%g, %g, %g], size: [1, 2] }]",
                                         'x' + axis, end.x, end.y, end.z),
                                  hard ? "hard: true" : "hard: false");
            SoupMeasure measure = assert_solid(soup);
            assert_vec3_near(box_size(measure.box), SIZES[axis], 0.04f);
            assert_near(measure.volume, PI * 0.5 * 3, 0.08);
        }
    }
}

TEST(an_airfoil_is_thickest_towards_its_nose)
{
    Soup soup = loft_soup("axis: x, profile: airfoil, sections: [{ at: [0, 0, 0], size: [0.4, 2] }, "
                          "{ at: [3, 0, 0], size: [0.4, 2] }]",
                          "hard: true");
    assert_vec3_near(box_size(assert_solid(soup).box), vec3(3, 0.4f, 2), 0.005f);
    assert_true(soup_holds(soup, vec3(1, 0.18f, 0.4f)));
    assert_false(soup_holds(soup, vec3(1, 0.18f, -0.4f)));
}

TEST(a_curved_loft_bulges_between_its_sections_but_not_past_them)
{
    const char *spindle = "smooth: %s, sections: [{ at: [0, 0, 0], size: [0, 0] }, { at: [0, 0, 2], size: [2, 2] }, "
                          "{ at: [0, 0, 4], size: [0, 0] }]";
    for (int hard = 0; hard < 2; hard++) {
        const char *options = hard ? "hard: true" : "";
        Soup straight = loft_soup(format(spindle, "false"), options);
        Soup curved = loft_soup(format(spindle, "true"), options);
        assert_near(assert_solid(straight).volume, PI * 4 / 3, 0.1);
        assert_near(assert_solid(curved).box.max.x, 1, 0.02);
        assert_false(soup_holds(straight, vec3(0.56f, 0, 1)));
        assert_true(soup_holds(curved, vec3(0.56f, 0, 1)));
    }
}

TEST(a_smooth_loft_blends_and_takes_a_shell)
{
    const char *rod = "sections: [{ at: [0, 0, 0], size: [0.6, 0.6] }, { at: [0, 0, 1], size: [0.6, 0.6] }]";
    Soup hollow = loft_soup(rod, "shell: { thickness: 0.05 }");
    assert_near(assert_solid(hollow).volume, PI * (0.3 * 0.3 - 0.25 * 0.25 * 0.9), 0.005);
    const char *pair = "parts: [{ loft: { %s }, color: red }, "
                       "{ sphere: { at: [0.55, 0, 0.5], radius: 0.2 }, color: red, blend: %g }]";
    assert_int_equal(assert_solid(soup_of(build_model(format(pair, rod, 0.0)).asset, 0)).pieces, 2);
    assert_int_equal(assert_solid(soup_of(build_model(format(pair, rod, 0.2)).asset, 0)).pieces, 1);
}

TEST(any_hard_loft_is_one_closed_piece)
{
    NumpyRandom random = numpy_random_seeded(12);
    for (int i = 0; i < 24; i++) {
        Buffer sections = {.arena = test_arena};
        for (int s = 0; s < 2 + i % 4; s++) {
            double draws[5];
            for (int k = 0; k < 5; k++)
                draws[k] = numpy_random_uniform(&random);
            buffer_print(&sections, "{ at: [%.2f, %.2f, %d], size: [%.2f, %.2f], square: %.1f }, ", draws[0], draws[1],
                         s, 0.1 + draws[2], 0.1 + draws[3], 2 * draws[4] - 1);
        }
        const char *loft = format("smooth: %s, profile: %s, sections: [%s]", i % 3 ? "true" : "false",
                                  i % 5 ? "oval" : "airfoil", buffer_text(&sections));
        SoupMeasure measure = assert_solid(loft_soup(loft, "hard: true"));
        assert_int_equal(measure.pieces, 1);
        assert_int_equal(measure.euler, 2);
    }
}

TEST(a_bad_loft_is_told_why)
{
#define AT(z, size) "{ at: [0, 0, " #z "], size: [" #size ", 1] }"
    static const char *const CASES[][2] = {
        {"sections: [" AT(0, 1) "]", "cannot have 1 sections"},
        {"sections: [" AT(0, 1) ", " AT(2, 1) ", " AT(1, 1) "]", "do not follow each other along z"},
        {"axis: x, sections: [" AT(0, 1) ", " AT(1, 1) "]", "do not follow each other along x"},
        {"sections: [" AT(0, 1) ", " AT(1, 0) ", " AT(2, 1) "]", "only an end"},
        {"points: [[-1, -1], [1, -1], [0, -0.5], [0, 1]], sections: [" AT(0, 1) ", " AT(1, 1) "]", "not convex"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Built built = try_model(format("parts: [{ loft: { %s }, color: red }]", CASES[i][0]));
        assert_string_equal(finding_codes(&built.findings), "E003");
        assert_contains(built.findings.list.items[0].cause, CASES[i][1]);
    }
}

RUN_TESTS(CASE(a_hard_loft_is_exact), CASE(sizes_follow_the_other_axes_in_order_whichever_way_the_sections_run),
          CASE(an_airfoil_is_thickest_towards_its_nose),
          CASE(a_curved_loft_bulges_between_its_sections_but_not_past_them),
          CASE(a_smooth_loft_blends_and_takes_a_shell), CASE(any_hard_loft_is_one_closed_piece),
          CASE(a_bad_loft_is_told_why))

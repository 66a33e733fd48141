// Shapes and part options, against volumes and boxes from geometry.
#include "support/soup.h"

static const double TAU = 2 * M_PI;

static Soup soup_from_parts(const char *parts)
{
    return soup_of(build_model(format("budget: 4000\nparts: [%s]", parts)).asset, 0);
}

static SoupMeasure measure_parts(const char *parts)
{
    return assert_solid(soup_from_parts(parts));
}

TEST(each_shape_has_its_volume)
{
    const struct {
        const char *text;
        double volume;
        int euler;
    } shapes[] = {
        {"sphere: { radius: 0.3 }", TAU * 2 / 3 * 0.027, 2},
        {"ellipsoid: { radii: [0.1, 0.2, 0.4] }", TAU * 2 / 3 * 0.008, 2},
        {"box: { size: [0.2, 0.3, 0.5] }", 0.03, 2},
        {"box: { size: [0.4, 0.4, 0.4], round: 0.2 }", TAU * 2 / 3 * 0.008, 2},
        {"wedge: { size: [0.2, 0.3, 0.5] }", 0.015, 2},
        {"cylinder: { radius: 0.2, height: 0.5 }", M_PI * 0.02, 2},
        {"cylinder: { radius: 0.2, height: 0.5, sides: 4 }, hard: false", 0.04, 2},
        {"cone: { radius: 0.3, height: 0.5, radius_top: 0.1 }", M_PI * 0.5 / 3 * 0.13, 2},
        {"torus: { radius: 0.3, thickness: 0.1 }", TAU * 0.3 * M_PI * 0.01, 0},
        {"capsule: { from: [0, 0, 0], to: [0.3, 0.4, 0], radius: 0.1 }", M_PI * 0.005 + TAU * 2 / 3 * 0.001, 2},
        {"tube: { points: [[0, 0, 0], [0, 0.2, 0], [0, 0.5, 0]], radius: 0.1 }", M_PI * 0.005 + TAU * 2 / 3 * 0.001, 2},
        {"lathe: { profile: [[0, 0], [0.3, 0], [0.3, 0], [0, 0.4], [0, 0]], smooth: false }", M_PI * 0.09 * 0.4 / 3, 2},
        {"extrude: { points: [[0, 0], [0.4, 0], [0.4, 0.4], [0, 0.4]], holes: [[[0.1, 0.1], [0.3, 0.1], [0.3, 0.3]]], "
         "height: 0.2 }",
         0.028, 0},
        {"box: { size: [0.2, 0.6, 0.1] }, twist: 200", 0.012, 2},
        {"sphere: { radius: 0.3 }, shell: 0.05", TAU * 2 / 3 * (pow(0.35, 3) - pow(0.25, 3)), 4},
        {"sphere: { radius: 0.3 }, shell: { thickness: 0.05, open: -y }", TAU / 3 * (pow(0.3, 3) - pow(0.25, 3)), 2},
        {"lathe: { profile: [[0, 0], [0.2, 0], [0.2, 0.4], [0, 0.4]], smooth: false }, shell: { thickness: 0.05, open: "
         "y }",
         M_PI * (0.04 * 0.35 - 0.0225 * 0.3), 2},
    };
    for (int i = 0; i < COUNT_OF(shapes); i++) {
        SoupMeasure measure = measure_parts(format("{ color: red, %s }", shapes[i].text));
        if (fabs(measure.volume / shapes[i].volume - 1) > 0.005 || measure.euler != shapes[i].euler)
            fail_msg("%s: volume %g, not %g; Euler number %d", shapes[i].text, measure.volume, shapes[i].volume,
                     measure.euler);
    }
}

TEST(a_turned_box_is_twelve_flat_triangles)
{
    Soup soup = soup_from_parts("{ color: red, box: { size: [0.3, 0.4, 0.5], rotate: [10, 25, 40] } }");
    assert_int_equal(soup.count, 12);
    assert_near(assert_solid(soup).volume, 0.06, 2e-5);
    for (int t = 0; t < soup.count; t++)
        for (int k = 0; k < 3; k++)
            assert_vec3_near(soup.items[t].normals[k], soup_normal(&soup.items[t]), 1e-3f);
}

TEST(normals_follow_the_surface_across_a_blend_and_a_border)
{
    Soup soup =
        soup_from_parts("{ color: red, sphere: { radius: 0.3 }, pattern: { type: stripes, color: blue, size: 0.2 } }");
    for (int t = 0; t < soup.count; t++)
        for (int k = 0; k < 3; k++)
            assert_vec3_near(soup.items[t].normals[k], vec3_unit(soup.items[t].corners[k]), 0.01f);

    soup = soup_from_parts("{ color: red, sphere: { radius: 0.3, at: [-0.25, 0, 0] } }, { color: blue, sphere: { "
                           "radius: 0.3, at: [0.25, 0, 0] }, blend: 0.2 }");
    for (int t = 0; t < soup.count; t++)
        for (int k = 0; k < 3; k++)
            if (fabsf(soup.items[t].corners[k].x) < 1e-3f) assert_near(soup.items[t].normals[k].x, 0, 0.08);
}

TEST(parts_stand_where_they_are_put)
{
    const struct {
        const char *text;
        Box box;
    } cases[] = {
        {"box: { size: [0.2, 0.4, 0.6], at: [1, 0, 0] }, at: [5, 5, 5], rotate: [90, 90, 0]",
         {{{0.8f, -0.3f, -0.1f}}, {{1.2f, 0.3f, 0.1f}}}},
        {"cone: { radius: 0.1, radius_top: 0.1 }, aim: [[0, 0, 0], [0.6, 0, 0]]",
         {{{0, -0.1f, -0.1f}}, {{0.6f, 0.1f, 0.1f}}}},
        {"sphere: { radius: 0.1, at: [-0.4, 0, 0] }, mirror: x", {{{-0.5f, -0.1f, -0.1f}}, {{0.5f, 0.1f, 0.1f}}}},
        {"sphere: { radius: 0.1 }, array: { count: 3, step: [0, 0.3, 0] }",
         {{{-0.1f, -0.1f, -0.1f}}, {{0.1f, 0.7f, 0.1f}}}},
        {"sphere: { radius: 0.1, at: [0, 0, 0.5] }, array: { count: 2, around: y, angle: 90 }",
         {{{-0.1f, -0.1f, -0.1f}}, {{0.6f, 0.1f, 0.6f}}}},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Box box = measure_parts(format("{ color: red, %s }", cases[i].text)).box;
        assert_vec3_near(box.min, cases[i].box.min, 0.003f);
        assert_vec3_near(box.max, cases[i].box.max, 0.003f);
    }
}

TEST(a_twist_turns_anticlockwise_seen_from_above)
{
    Soup soup = soup_from_parts("{ color: red, box: { size: [0.6, 1, 0.1] }, twist: 100 }");
    assert_true(soup_holds(soup, vec3(0.18f, 0.45f, -0.18f)));
    assert_false(soup_holds(soup, vec3(0.18f, 0.45f, 0.18f)));
}

TEST(a_cut_that_names_an_id_spares_the_rest)
{
    Soup soup = soup_from_parts("{ color: red, box: { size: [0.4, 0.2, 0.4] } }, { color: blue, id: lid, box: { size: "
                                "[0.5, 0.2, 0.5], at: [0, 0.19, 0] } },"
                                "{ cut: lid, cylinder: { radius: 0.1, height: 1 } }");
    assert_true(soup_holds(soup, vec3(0, 0, 0)));
    assert_false(soup_holds(soup, vec3(0, 0.2f, 0)));
}

TEST(cuts_and_intersects_apply_in_order)
{
    assert_near(
        measure_parts("{ color: red, box: { size: [0.4, 0.4, 0.4] } }, { cut: true, box: { size: [0.2, 0.2, 0.2] } }")
            .volume,
        0.056, 1e-4);
    assert_near(
        measure_parts("{ color: red, box: { size: [0.4, 0.4, 0.4] } }, { intersect: true, box: { size: [1, 0.1, 1] } },"
                      "{ color: red, box: { size: [0.1, 0.3, 0.1] } }")
            .volume,
        0.018, 1e-4);
}

TEST(many_blends_at_one_spot_stay_inside_the_grid)
{
    Buffer parts = {.arena = test_arena};
    for (int i = 0; i < 40; i++)
        buffer_print(&parts, "{ color: red, sphere: { radius: 0.1 }, blend: 0.2 },");
    SoupMeasure measure = measure_parts(buffer_text(&parts));
    assert_true(measure.box.max.y > 0.27f);
    assert_near(measure.volume, TAU * 2 / 3 * pow(measure.box.max.y, 3), 0.001);
}

TEST(ropes_and_walls_under_a_cell_thick_come_out_whole)
{
    const char *post = "{ color: wood, box: { size: [0.1, 1, 0.1] } },";
    SoupMeasure rope = measure_parts(format(
        "%s { color: rope, tube: { points: [[0, 0.4, 0], [0.4, 0.1, 0.2], [0.9, 0.3, 0.3]], radius: 0.002 } }", post));
    assert_int_equal(rope.pieces, 1);
    assert_int_equal(rope.euler, 2);
    assert_near(rope.box.max.x, 0.902, 0.002);

    SoupMeasure sheet =
        measure_parts(format("%s { color: white, box: { size: [0.6, 0.4, 0.003], rotate: [20, 30, 0] } }", post));
    assert_int_equal(sheet.euler, 2);

    SoupMeasure cup = measure_parts("{ color: red, cylinder: { radius: 0.2, height: 1 } }, { cut: true, cylinder: { "
                                    "radius: 0.194, height: 1, at: [0, 0.1, 0] } }");
    assert_int_equal(cup.pieces, 1);
    assert_int_equal(cup.euler, 2);
}

TEST(thin_and_small_parts_survive_a_low_budget)
{
    Built built = build_model(
        "budget: 2000\nlod: [300, 5000, 600]\nparts:\n- { color: red, sphere: { radius: 0.4, at: [0, 0.4, 0] } }\n"
        "- { color: red, box: { size: [0.02, 0.5, 0.1], at: [0, 1, 0] } }\n"
        "- { color: black, sphere: { radius: 0.008, at: [0, 0.4, 0.4] } }");
    assert_string_equal(finding_codes(&built.findings), "");
    assert_int_equal(built.asset->levels.count, 3);
    for (int level = 0; level < 3; level++) {
        static const int NUMBERS[] = {0, 1, 3}, BUDGETS[] = {2000, 300, 600};
        Soup soup = soup_of(built.asset, level);
        assert_int_equal(built.asset->levels.items[level].number, NUMBERS[level]);
        assert_in_range(soup.count, BUDGETS[level] - 2, BUDGETS[level]);
        assert_near(assert_solid(soup).box.max.y, 1.25, 0.005);
        assert_near(soup_area_of_color(soup, 0x141414), 2 * TAU * 0.008 * 0.008, 5e-4);
    }
}

RUN_TESTS(CASE(each_shape_has_its_volume), CASE(a_turned_box_is_twelve_flat_triangles),
          CASE(normals_follow_the_surface_across_a_blend_and_a_border), CASE(parts_stand_where_they_are_put),
          CASE(a_twist_turns_anticlockwise_seen_from_above), CASE(a_cut_that_names_an_id_spares_the_rest),
          CASE(cuts_and_intersects_apply_in_order), CASE(many_blends_at_one_spot_stay_inside_the_grid),
          CASE(ropes_and_walls_under_a_cell_thick_come_out_whole), CASE(thin_and_small_parts_survive_a_low_budget))

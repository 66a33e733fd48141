// Parts on surfaces, transforms, garments and anatomy, and the warnings about parts.
#include "support/soup.h"

#define BALL "{ id: ball, color: red, sphere: { radius: 0.5, at: [0, 0.5, 0] } }"
#define TRUNK "{ id: body, color: red, cylinder: { radius: 0.2, height: 1, at: [0, 0.5, 0] } }"

static Soup soup_from_parts(const char *parts)
{
    return soup_of(build_model(format("budget: 12000\nparts: [%s]", parts)).asset, 0);
}

// The codes of a model's findings.
static const char *codes_of(const char *text)
{
    Built built = try_model(text);
    return finding_codes(&built.findings);
}

TEST(on_finds_the_surface_and_its_normal)
{
    Built built = build_model("parts: [" BALL ", { id: a, mirror: x, mirror_id: b, color: blue, cylinder: { radius: "
                              "0.05, height: 0.2 }, on: { part: ball, near: [3, 4.5, 0], offset: 0.08 } }]");
    Affine frame = built.model->parts.items[1].copies.items[0];
    assert_vec3_near(frame.move, vec3(0.6f * 0.58f, 0.5f + 0.8f * 0.58f, 0), 1e-4f);
    assert_vec3_near(mat3_apply(frame.linear, vec3_axis(1)), vec3(0.6f, 0.8f, 0), 1e-4f);
    Soup soup = soup_of(built.asset, 0);
    assert_true(soup_holds(soup, vec3(-0.6f * 0.66f, 0.5f + 0.8f * 0.66f, 0)));
    assert_false(soup_holds(soup, vec3(-0.6f * 0.7f, 0.5f + 0.8f * 0.7f, 0)));

    built = build_model("parts: [" BALL ", { cut: true, box: { size: [2, 1, 2], at: [0, 1.3, 0] } }, { color: blue, "
                        "box: { size: [0.2, 0.1, 0.1] }, on: { part: ball, near: [0.1, 2, 0], roll: 90 } }]");
    frame = built.model->parts.items[2].copies.items[0];
    assert_near(frame.move.y, 0.8, 1e-4);
    assert_vec3_near(mat3_apply(frame.linear, vec3_axis(0)), vec3(0, 0, -1), 1e-4f);
    assert_string_equal(
        codes_of("parts: [{ color: red, sphere: { radius: 1 }, on: { part: ball, near: [0, 0, 0] } }, " BALL "]"),
        "E003");
}

TEST(a_transform_gives_the_mesh_of_parts_placed_by_hand)
{
    static const char *const HEAD = "parts:\n - { id: head, color: red, box: { size: [1, 0.5, 0.5], %s } }\n"
                                    " - { id: head, color: blue, sphere: { radius: 0.008, %s } }\n%s";
    Built moved =
        build_model(format(HEAD, "at: [0, 0.25, 0]", "at: [0.25, 0.25, 0.25]",
                           "rig: { head: { pivot: [0.5, 0, 0], sockets: { hat: [0, 0.5, 0] } } }\n"
                           "transforms: [{ ids: head, rotate: [0, 90, 0], pivot: [1, 0, 0], move: [0, 0, 1] }]"));
    Built by_hand = build_model(format(HEAD, "at: [1, 0.25, 2], rotate: [0, 90, 0]",
                                       "at: [1.25, 0.25, 1.75], rotate: [0, 90, 0]", "skin: rigid"));
    SoupMeasure got = assert_solid(soup_of(moved.asset, 0)), wanted = assert_solid(soup_of(by_hand.asset, 0));
    assert_int_equal(moved.asset->levels.items[0].triangle_count, by_hand.asset->levels.items[0].triangle_count);
    assert_near(got.area, wanted.area, 1e-6);
    assert_vec3_near(got.box.max, vec3(1.258f, 0.5f, 2.5f), 0.001f);
    assert_vec3_near(moved.asset->bones.items[1].pivot, vec3(1, 0, 1.5f), 1e-6f);
    assert_vec3_near(moved.asset->sockets.items[0].position, vec3(1, 0.5f, 2), 1e-6f);
    assert_string_equal(codes_of("parts: [{ id: a, color: red, mirror: x, sphere: { radius: 1 } }]\n"
                                 "transforms: [{ ids: a, rotate: [0, 10, 0] }]"),
                        "E003");
}

TEST(a_garment_is_a_shell_with_a_hem_openings_and_buttons)
{
    Soup soup = soup_from_parts(TRUNK ", { id: coat, color: blue, garment: { fit: body, from_y: 0.2, to_y: 0.8, "
                                      "openings: [{ at: [0, 0.6, -0.2], size: [0.2, 0.2, 0.2], shape: v }], "
                                      "placket: { buttons: 2, width: 0.05 } } }");
    assert_int_equal(soup_measure(soup).open_edges, 0);
    assert_true(soup_holds(soup, vec3(0.218f, 0.5f, 0)));
    assert_false(soup_holds(soup, vec3(0.204f, 0.5f, 0)) || soup_holds(soup, vec3(0.236f, 0.5f, 0)));
    assert_false(soup_holds(soup, vec3(0.218f, 0.19f, 0)) || soup_holds(soup, vec3(0.218f, 0.81f, 0)));
    assert_true(soup_holds(soup, vec3(0.236f, 0.215f, 0)));                                                     // hem
    assert_true(soup_holds(soup, vec3(0.06f, 0.53f, -0.21f)) && !soup_holds(soup, vec3(0.06f, 0.68f, -0.21f))); // V
    assert_true(soup_holds(soup, vec3(0, 0.68f, -0.19f)));
    assert_true(soup_holds(soup, vec3(0, 0.35f, 0.24f)) && !soup_holds(soup, vec3(0, 0.5f, 0.24f))); // buttons
}

TEST(a_sleeve_covers_a_share_of_its_limb)
{
    Soup soup = soup_from_parts(TRUNK ", { id: arm_l, mirror: x, mirror_id: arm_r, color: red, capsule: { from: [0.9, "
                                      "0.8, 0], to: [0.2, 0.8, 0], radius: 0.05 } }, { id: sleeve_l, mirror: x, "
                                      "mirror_id: sleeve_r, color: blue, garment: { fit: arm_l, length: 0.5 } }");
    for (int side = -1; side <= 1; side += 2) {
        assert_true(soup_holds(soup, vec3((float)side * 0.54f, 0.868f, 0)));
        assert_false(soup_holds(soup, vec3((float)side * 0.56f, 0.868f, 0)));
    }
}

// How many separate runs of solid a line meets.
static int runs_along(Soup soup, Vec3 from, Vec3 to)
{
    int runs = 0;
    bool was_inside = false;
    for (int i = 0; i <= 80; i++) {
        bool inside = soup_holds(soup, vec3_lerp(from, to, (float)i / 80));
        runs += inside && !was_inside;
        was_inside = inside;
    }
    return runs;
}

TEST(hands_and_feet_have_their_digits)
{
    Soup hand = soup_from_parts("{ color: red, hand: { at: [0, 1, 0], curl: 0, fingers: 3, spread: 15 } }");
    SoupMeasure measure = assert_solid(hand);
    assert_int_equal(measure.pieces, 1);
    assert_near(measure.box.max.y, 1, 0.003);
    assert_near(measure.box.min.y, 0.8, 0.006);
    assert_true(measure.box.max.z > 0.02f - measure.box.min.z); // the thumb
    assert_int_equal(runs_along(hand, vec3(0, 0.85f, -0.1f), vec3(0, 0.85f, 0.1f)), 3);
    assert_true(assert_solid(soup_from_parts("{ color: red, hand: { curl: 120 } }")).box.min.x < -0.07f);

    Soup foot = soup_from_parts("{ color: red, foot: { toes: 4, curl: 0, spread: 15 } }");
    measure = assert_solid(foot);
    assert_near(measure.box.min.y, 0, 0.002);
    assert_near(box_size(measure.box).z, 0.26, 0.01);
    assert_int_equal(runs_along(foot, vec3(-0.12f, 0.022f, 0.17f), vec3(0.12f, 0.022f, 0.17f)), 4);
}

TEST(an_eye_lies_in_its_socket)
{
    Soup soup = soup_from_parts("{ color: red, box: { size: [1, 1, 1], at: [0, 0.5, 0] } }, { color: blue, eye: { at: "
                                "[0.5, 0.5, 0], facing: [1, 0, 0], radius: 0.1, depth: 0.5, rim: 0.4 } }");
    assert_true(soup_holds(soup, vec3(0.44f, 0.5f, 0)) && !soup_holds(soup, vec3(0.46f, 0.5f, 0)));
    assert_false(soup_holds(soup, vec3(0.44f, 0.58f, 0)));
    assert_true(soup_holds(soup, vec3(0.512f, 0.6f, 0)) && !soup_holds(soup, vec3(0.525f, 0.6f, 0)));
}

TEST(a_band_follows_an_oval_waist)
{
    Soup soup = soup_from_parts("{ id: body, color: red, ellipsoid: { radii: [0.3, 0.5, 0.15], at: [0, 0.5, 0] } }, "
                                "{ color: blue, band: { fit: body, width: 0.06, thickness: 0.02, at: [0, 0.5, 0] } }");
    assert_true(soup_holds(soup, vec3(0, 0.5f, -0.16f)) && soup_holds(soup, vec3(0.31f, 0.5f, 0)));
    assert_false(soup_holds(soup, vec3(0, 0.5f, -0.19f)));
}

TEST(parts_that_cannot_do_their_job_get_warnings)
{
    static const char *const CASES[][2] = {
        {"W120", "resolution: 0.002\nmax_cells: 64\nparts: [" BALL "]"},
        {"W122", "rig: { ball: { separate: true } }\nparts: [" BALL ", { color: red, blend: 0.05, blend_to: ball, "
                 "sphere: { radius: 0.2, at: [0, 1, 0] } }]"},
        {"W123", "parts: [{ color: red, box: { size: [1, 1, 1], at: [0, 0.495, 0] } }]"},
        {"W124", "parts: [" BALL ", { color: blue, sphere: { radius: 0.2, at: [0, 0.803, 0] } }]"},
        {"W128", "budget: 600\norigin: base\nparts: [{ color: red, loose: true, sphere: { radius: 0.1, at: [0.8, 0, 0] "
                 "}, array: { count: 20, around: y } }]"},
        {"W140", "parts: [{ id: a, mirror: x, mirror_id: b, color: red, sphere: { radius: 0.5, at: [0.3, 0.5, 0] } }, "
                 "{ color: red, mirror: x, blend: 0.05, blend_to: a, sphere: { radius: 0.2, at: [0.3, 1, 0] } }]"},
        {"W141", "budget: 12\norigin: base\nparts: [{ color: red, box: { size: [1, 1, 1] } }, { color: red, capsule: { "
                 "from: [0, 0.5, 0], to: [0, 0.7, 0], radius: 0.03 } }]"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++)
        assert_string_equal(codes_of(CASES[i][1]), CASES[i][0]);
    assert_contains(try_model(CASES[0][1]).findings.list.items[0].fix, "max_cells: 500");
    assert_string_equal(codes_of("parts: [" BALL ", { color: blue, sphere: { radius: 0.2, at: [0, 0.82, 0] } }]"), "");
}

TEST(many_warnings_of_a_kind_fold)
{
    const char *project = new_project("fold"),
               *hidden = " - { color: blue, box: { size: [0.1, 0.1, 0.1], at: [0, 0.5, 0] } }\n";
    put_model(project, "m", format("parts:\n - " BALL "\n%s%s%s%s%s", hidden, hidden, hidden, hidden, hidden));
    const char *text = run_ok(project, "kiln lint").out;
    assert_contains(text, "W101: 2 more like it, at lines 6, 7");
    assert_null(strstr(text, "box 5"));
    assert_int_equal(json_array_size(json_at(parse_json(run_ok(project, "kiln lint --json").out), "findings")), 5);
}

RUN_TESTS(CASE(on_finds_the_surface_and_its_normal), CASE(a_transform_gives_the_mesh_of_parts_placed_by_hand),
          CASE(a_garment_is_a_shell_with_a_hem_openings_and_buttons), CASE(a_sleeve_covers_a_share_of_its_limb),
          CASE(hands_and_feet_have_their_digits), CASE(an_eye_lies_in_its_socket), CASE(a_band_follows_an_oval_waist),
          CASE(parts_that_cannot_do_their_job_get_warnings), CASE(many_warnings_of_a_kind_fold))

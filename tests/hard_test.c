// Hard parts, against volumes, areas and counts worked out by hand.
#include "base/files.h"
#include "support/soup.h"

enum { BLUE = 0x2f6fd0 };

static Built build_parts(const char *parts)
{
    return build_model(format("budget: 100000\nparts:\n%s", parts));
}

static Soup soup_of_parts(const char *parts)
{
    return soup_of(build_parts(parts).asset, 0);
}

static Soup soup_of_part(const char *part)
{
    return soup_of_parts(format("  - { %s, color: red, hard: true }\n", part));
}

static const char *codes_of(const char *text)
{
    Built built = try_model(format("origin: base\n%s", text));
    return finding_codes(&built.findings);
}

static double polygon_area(int sides, double radius)
{
    return sides * radius * radius * sin(2 * M_PI / sides) / 2;
}

TEST(each_shape_has_its_exact_volume_and_no_spare_triangle)
{
    double hexagon = polygon_area(6, 1), leg = 0.1 * (2 - sqrt(2));
    const struct {
        const char *part;
        double volume;
        int triangles;
    } SHAPES[] = {
        {"box: { size: [1, 2, 3] }", 6, 12},
        {"wedge: { size: [1, 2, 3] }", 3, 8},
        {"cylinder: { radius: 1, height: 2 }", 2 * polygon_area(12, 1), 44},
        {"cone: { radius: 1, height: 3, sides: 6 }", hexagon, 10},
        {"cone: { radius: 2, radius_top: 1, height: 3, sides: 6 }", 7 * hexagon, 20},
        {"sphere: { radius: 1, sides: 4 }", 4 / 3.0, 8},
        {"ellipsoid: { radii: [1, 2, 3], sides: 4 }", 8, 8},
        {"capsule: { from: [0, 0, 0], to: [1, 2, 2], radius: 1, sides: 4 }", 6 + 4 / 3.0, 16},
        {"tube: { points: [[0, 0, 0], [0, 1, 0], [0, 3, 0]], radius: 1, sides: 4 }", 6 + 4 / 3.0, 16},
        {"torus: { radius: 2, thickness: 1, sides: 6 }", 8 * hexagon, 48},
        {"lathe: { profile: [[0, 0], [2, 0], [2, 2], [1, 2], [1, 1], [0, 1]], sides: 6 }", 7 * hexagon, 44},
        {"extrude: { points: [[0, 0], [3, 0], [3, 3], [0, 3]], holes: [[[1, 1], [2, 1], [2, 2], [1, 2]]], height: 1 }",
         8, 32},
        {"extrude: { points: [[0, 0], [2, 0], [2, 1], [1, 1], [1, 2], [0, 2]], offset: 0.5, height: 1 }", 8, 20},
        {"box: { size: [1, 1, 1] }, shell: { thickness: 0.1 }", 1 - 0.512, 24},
        {"box: { size: [1, 1, 1] }, shell: 0.1", 1.728 - 0.512, 24},
        {"box: { size: [1, 1, 1] }, shell: { thickness: 0.1, open: y }", (1 - 0.512) / 2, 28},
        {"lathe: { profile: [[0, 0], [2, 0], [2, 4], [0, 4]], sides: 6 }, shell: { thickness: 1, open: y }",
         (4 * 2.999 - 1.999) * hexagon, 44},
        {"box: { size: [1, 1, 1] }, chamfer: 0.1, bevel_edges: vertical", 1 - 2 * leg * leg, 28},
        {"extrude: { points: [[0, 0], [1, 0], [1, 1], [0, 1]], height: 1 }, chamfer: 0.1, bevel_edges: top",
         0.9 + 0.1 * (1 + 0.8 + 0.64) / 3, 20},
        {"extrude: { points: [[0, 0], [1, 0], [1, 1], [0, 1]], height: 1 }, chamfer: 0.1, bevel_edges: vertical", 0.98,
         28},
        {"lathe: { profile: [[0, 0], [1, 0], [1, 1], [0, 1]], sides: 6 }, chamfer: 0.1",
         (0.8 + 0.2 * (1 + 0.9 + 0.81) / 3) * hexagon, 44},
    };
    for (int i = 0; i < COUNT_OF(SHAPES); i++) {
        Soup soup = soup_of_part(SHAPES[i].part);
        double volume = assert_solid(soup).volume;
        if (fabs(volume / SHAPES[i].volume - 1) > 1e-5 || soup.count != SHAPES[i].triangles)
            fail_msg("%s: volume %.7g, not %.7g; %d triangles", SHAPES[i].part, volume, SHAPES[i].volume, soup.count);
    }
}

TEST(a_flat_faces_forwards_and_the_radius_reaches_the_corners)
{
    Box box = assert_solid(soup_of_part("cylinder: { radius: 1, height: 1, sides: 3 }")).box;
    assert_near(box.max.z, 0.5, 1e-6);
    assert_near(box.min.z, -1, 1e-6);
}

TEST(flush_and_nearly_flush_boxes_become_one_in_any_order)
{
    const char *boxes[] = {"at: [0, 0, 0], size: [1, 1, 1]", "at: [1.0000001, 0, 0], size: [1, 1, 1]",
                           "at: [0, 0, 0], size: [1, 1, 1]", "at: [0.5, 0.000001, 0], size: [0.5, 1, 0.5]"};
    for (int first = 0; first < 8; first++) {
        Buffer parts = {.arena = test_arena};
        for (int i = 0; i < 4; i++)
            buffer_print(&parts, "  - { box: { %s }, color: red, blend: none }\n",
                         boxes[(first + (first < 4 ? i : 3 * i)) % 4]);
        Soup soup = soup_of_parts(buffer_text(&parts));
        assert_near(assert_solid(soup).area, 10, 1e-4);
        assert_int_equal(soup.count, 12);
    }
}

TEST(boxes_that_are_flush_at_an_angle_become_one)
{
    Soup soup =
        soup_of_part("box: { size: [1, 1, 1], rotate: [0, 0, 30] }, array: { count: 5, step: [0.86603, 0.5, 0] }");
    assert_near(assert_solid(soup).area, 22, 1e-3);
    assert_int_equal(soup.count, 12);
}

TEST(solids_that_only_touch_stay_manifold_and_count_as_one_piece)
{
    for (int corner = 0; corner < 2; corner++) {
        const char *part = format("box: { size: [1, 1, 1] }, array: { count: 2, step: [1, 1, %d] }", corner);
        SoupMeasure measure = assert_solid(soup_of_part(part));
        assert_int_equal(measure.pieces, 2);
        assert_near(measure.volume, 2, 1e-4);
        assert_string_equal(codes_of(format("parts: [{ %s, color: red, hard: true }]", part)), "");
    }
    assert_string_equal(codes_of("parts: [{ planks: { size: [1, 1, 0.1], count: 3 }, color: red }]"), "W103");
}

TEST(what_lies_wholly_inside_vanishes_or_leaves_a_hollow)
{
    const char *outer = "  - { box: { size: [2, 2, 2] }, color: red, hard: true }\n";
    Built hidden = build_parts(format("%s  - { sphere: { radius: 0.5 }, color: blue, hard: true }\n", outer));
    assert_int_equal(hidden.asset->levels.items[0].triangle_count, 12);
    assert_contains(finding_codes(&hidden.findings), "W101");
    assert_near(assert_solid(soup_of_parts(format("%s  - { box: { size: [1, 1, 1] }, cut: true }\n", outer))).volume, 7,
                1e-5);
    assert_near(
        assert_solid(soup_of_parts(format("%s  - { box: { size: [900, 900, 900] }, intersect: true }\n", outer)))
            .volume,
        8, 1e-5);
    assert_string_equal(codes_of(format("parts:\n%s  - { box: { size: [2, 2, 2] }, cut: true }\n", outer)), "E009");
}

TEST(order_decides_and_a_later_part_keeps_its_own_colour)
{
    Soup soup = soup_of_parts("  - { box: { size: [3, 3, 1] }, color: red, hard: true }\n"
                              "  - { box: { size: [1, 1, 2] }, cut: true }\n"
                              "  - { box: { size: [1, 1, 0.5] }, color: blue, hard: true }\n"
                              "  - { box: { at: [0, -1, 0], size: [9, 2, 9] }, intersect: true }\n");
    assert_near(assert_solid(soup).volume, 4.25, 1e-5);
    assert_near(soup_area_of_color(soup, BLUE), 1.5, 1e-5);
}

TEST(a_cut_with_a_colour_paints_its_walls_and_one_with_an_id_cuts_only_that)
{
    Soup soup = soup_of_parts("  - { box: { size: [2, 2, 2] }, color: red, hard: true, id: lid }\n"
                              "  - { box: { size: [0.5, 4, 0.5] }, color: red, hard: true }\n"
                              "  - { box: { size: [1, 9, 1] }, cut: lid, color: blue }\n");
    assert_near(assert_solid(soup).volume, 7, 1e-5);
    assert_near(soup_area_of_color(soup, BLUE), 8, 1e-5);
}

TEST(a_mirror_shows_both_sides_whichever_is_written)
{
    for (int side = -1; side <= 1; side += 2) {
        SoupMeasure measure =
            assert_solid(soup_of_part(format("wedge: { at: [%d, 0, 0], size: [1, 1, 1] }, mirror: x", side)));
        assert_near(measure.volume, 1, 1e-5);
        assert_near(measure.box.min.x, -1.5, 1e-6);
    }
    assert_int_equal(soup_of_part("box: { at: [0.2, 0, 0], size: [1, 1, 1] }, mirror: x").count, 12);
}

TEST(noisy_and_twisted_cuts_apply)
{
    const char *block = "  - { box: { size: [1, 1, 1] }, color: red, hard: true }\n";
    Soup twisted = soup_of_parts(format("%s  - { box: { size: [0.5, 2, 0.3] }, twist: 90, cut: true }\n", block));
    assert_near(assert_solid(twisted).volume, 0.85, 0.003);
    assert_int_equal(assert_solid(twisted).euler, 0);

    const char *rock = "sphere: { radius: 0.35 }, noise: { amount: 0.08, scale: 0.1, seed: 3 }";
    double alone = assert_solid(soup_of_parts(format("  - { %s, color: red }\n", rock))).volume;
    assert_near(assert_solid(soup_of_parts(format("%s  - { %s, cut: true }\n", block, rock))).volume, 1 - alone, 0.003);
    assert_near(assert_solid(soup_of_parts(format("%s  - { %s, intersect: true }\n", block, rock))).volume, alone,
                0.003);
}

TEST(patterns_are_cut_exactly_and_cheaply)
{
    const struct {
        const char *pattern;
        double blue;
        int most_triangles;
    } PATTERNS[] = {
        {"type: band, size: 0.2, at: 0.1", 0.8, 28},
        {"type: band, size: 0.5, at: 0.75", 0, 12}, // it ends just where the top is
        {"type: stripes, size: 0.4, width: 0.25", 1.2, 60},
        {"type: checker, size: 0.5", 3, 48},
        {"type: dots, size: 0.5, width: 0.4, frame: part", 24 * M_PI * 0.01, 800},
    };
    for (int i = 0; i < COUNT_OF(PATTERNS); i++) {
        Soup soup = soup_of_part(format("box: { size: [1, 1, 1] }, pattern: { %s, color: blue }", PATTERNS[i].pattern));
        assert_near(assert_solid(soup).volume, 1, 1e-5);
        assert_near(soup_area_of_color(soup, BLUE), PATTERNS[i].blue, 1e-4);
        assert_in_range(soup.count, 12, PATTERNS[i].most_triangles);
    }
    Soup turned = soup_of_part("box: { size: [1, 3, 1], at: [1, 2, 3], rotate: [20, 30, 40] }, mirror: x, "
                               "pattern: { type: band, size: 0.5, color: blue, frame: part }");
    assert_near(soup_area_of_color(turned, BLUE), 4, 1e-4);
}

TEST(a_gradient_runs_along_a_capsule_that_only_its_sides_make_hard)
{
    Soup soup = soup_of_parts("  - { capsule: { from: [0, 1, 0], to: [0, 5, 0], radius: 0.5, sides: 4 }, color: red,\n"
                              "      gradient: { to: blue, steps: 2 } }\n");
    assert_near(soup_area_of_color(soup, BLUE), assert_solid(soup).area / 2, 1e-4);
}

TEST(a_decal_covers_its_rectangle_on_one_side)
{
    uint8_t pixel[] = {255, 255, 255, 255};
    assert_true(file_write(format("%s/dot.png", shared_project()), png_encode(test_arena, (Image){1, 1, 4, pixel})));
    Built built = build_parts("  - { box: { size: [1, 1, 0.1] }, color: red, hard: true,\n"
                              "      decal: { image: dot.png, at: [0.1, 0, 0.05], size: [0.4, 0.2] } }\n");
    Soup soup = soup_of(built.asset, 0);
    double covered = 0;
    for (const SoupTriangle *t = soup.items; t < soup.items + soup.count; t++)
        covered += t->surface->uvs ? soup_area(t) * soup_normal(t).z : 0;
    assert_near(covered, 0.08, 1e-6);
    assert_int_equal(soup.count, 20);
}

TEST(under_paints_what_a_separate_part_covers)
{
    Soup soup = soup_of(build_model("rig: { hat: { separate: true, under: { color: blue, gap: 0.05 } } }\nparts:\n"
                                    "  - { box: { at: [0, 0.5, 0], size: [2, 1, 2] }, color: red, hard: true }\n"
                                    "  - { sphere: { at: [0, 1, 0], radius: 0.45 }, color: red, id: hat }\n")
                            .asset,
                        0);
    assert_solid(soup);
    assert_near(soup_area_of_color(soup, BLUE), M_PI / 4, 0.04);
}

static int count_rounded(Soup soup)
{
    int rounded = 0;
    for (const SoupTriangle *t = soup.items; t < soup.items + soup.count; t++) {
        bool is_flat = true;
        for (int k = 0; k < 3; k++)
            is_flat &= vec3_distance(t->normals[k], soup_normal(t)) < 1e-4f;
        assert_true(is_flat || vec3_most(vec3_abs(soup_normal(t))) < 0.999f);
        rounded += !is_flat;
    }
    return rounded;
}

TEST(flats_keep_their_normal_and_bevels_shade_round_in_smooth_styles)
{
    const char *bevelled = "parts: [{ box: { size: [1, 1, 1] }, bevel: 0.1, color: red }]";
    const Asset *asset = build_model(bevelled).asset;
    Soup soup = soup_of(asset, 0);
    assert_int_equal(count_rounded(soup), soup.count - 12);
    assert_int_equal(asset->levels.items[0].surfaces.items[0].vertex_count, soup.count / 2 + 2); // none is split
    assert_int_equal(count_rounded(soup_of(build_model(format("style: low_poly\n%s", bevelled)).asset, 0)), 0);
    assert_int_equal(count_rounded(soup_of_part("box: { size: [1, 1, 1] }, chamfer: 0.1")), 0);
}

TEST(a_rivet_leaves_no_streak_on_a_bevel)
{
    Soup soup = soup_of_parts("  - { box: { size: [1, 1, 1] }, bevel: 0.2, color: red }\n"
                              "  - { sphere: { at: [0.42, 0, 0.42], radius: 0.08, sides: 7 }, color: blue }\n");
    for (const SoupTriangle *t = soup.items; t < soup.items + soup.count; t++)
        for (int k = 0; k < 3; k++)
            if (t->color != BLUE && fabsf(t->corners[k].y) < 0.2f) assert_near(t->normals[k].y, 0, 1e-6);
}

TEST(the_ladder_gives_up_bevels_and_then_default_sides)
{
    const char *parts =
        "parts:\n  - { box: { size: [1, 1, 1] }, bevel: 0.1, color: red }\n"
        "  - { cylinder: { at: [2, 0, 0], radius: 0.4, height: 1 }, hard: true, color: red, loose: true }\n"
        "  - { cylinder: { at: [4, 0, 0], radius: 0.4, height: 1, sides: 10 }, color: red, loose: true }\n";
    const Asset *asset = build_model(format("lod: [200, 100, 70, 50]\n%s", parts)).asset;
    const int TRIANGLES[] = {92 + 44 + 36, 12 + 44 + 36, 12 + 20 + 36, 50};
    assert_int_equal(asset->bevel_budget, 0);
    for (int i = 0; i < COUNT_OF(TRIANGLES); i++)
        assert_int_equal(asset->levels.items[i + 1].triangle_count, TRIANGLES[i]);

    int whole = asset->levels.items[0].triangle_count;
    Built tight = build_model(format("origin: base\nbudget: 100\n%s", parts));
    assert_string_equal(finding_codes(&tight.findings), "W139");
    assert_contains(tight.findings.list.items[0].fix, format("budget: %d", whole));
    assert_string_equal(codes_of(format("budget: %d\n%s", whole, parts)), "");
}

TEST(smooth_parts_get_the_rest_of_the_budget_and_hard_ones_their_own_bone)
{
    Built built =
        build_model("budget: 500\norigin: base\nskin: soft\nparts:\n"
                    "  - { sphere: { radius: 0.5 }, color: red, id: body }\n"
                    "  - { box: { at: [0, 0.5, 0], size: [0.3, 0.3, 0.3] }, chamfer: 0.05, color: blue, id: hat }\n");
    Soup soup = soup_of(built.asset, 0);
    assert_int_equal(assert_solid(soup).pieces, 2);
    assert_in_range(soup.count, 480, 500);
    assert_string_equal(finding_codes(&built.findings), "");
    for (const SoupTriangle *t = soup.items; t < soup.items + soup.count; t++) {
        if (t->color != BLUE) continue;
        for (int v = 0; v < t->surface->vertex_count; v++)
            assert_true(t->surface->weights[v].joints[0] == 2 && t->surface->weights[v].weights[0] == 1);
    }
}

TEST(the_style_and_the_part_decide_what_is_hard)
{
    const struct {
        const char *model, *options;
        bool is_hard;
    } CASES[] = {
        {"style: soft_toy", "blend: 0", false},
        {"style: soft_toy", "blend: none", true},
        {"style: low_poly", "blend: 0.1", true},
        {"style: low_poly", "hard: false", false},
        {"style: low_poly", "twist: 10", false},
        {"style: low_poly\nskin: soft", "id: a", false},
        {"style: never", "chamfer: 0.1", false},
        {"style: never", "hard: true", true},
        {"style: low_poly\nskin: soft\nrig: { a: { separate: true } }", "id: a", true},
    };
    put_file(shared_project(), "styles/never.style.toml",
             "extends = \"soft_toy\"\n[shape]\nhard_surface = \"never\"\n");
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Built built = build_model(
            format("%s\nparts: [{ box: { size: [1, 1, 1] }, color: red, %s }]", CASES[i].model, CASES[i].options));
        assert_int_equal(built.model->parts.items[0].hard, CASES[i].is_hard);
    }
}

TEST(hardware_stands_for_ordinary_parts)
{
    const Model *model =
        build_parts(
            "  - { rivets: { count: 3, along: [[0, 0, 0], [1, 0, 0], [1, 3, 0]] }, color: red }\n"
            "  - { rivets: { count: 4, size: 0.1, around: { center: [0, 0, 5], radius: 2, axis: z } }, color: red }\n")
            .model;
    assert_int_equal(model->parts.count, 7);
    assert_vec3_near(model->parts.items[1].shape.placement.at, vec3(1, 1, 0), 1e-6f);
    assert_vec3_near(model->parts.items[2].shape.placement.at, vec3(1, 3, 0), 1e-6f);
    assert_vec3_near(model->parts.items[4].shape.placement.at, vec3(2, 0, 5), 1e-6f);
    assert_near(model->parts.items[4].shape.radius, 0.05, 1e-7);

    // numpy.random.default_rng(0).random(4) is 0.63696169, 0.26978671, 0.04097352, 0.01652764.
    model = build_parts("  - { planks: { size: [2.1, 4, 0.5], count: 2, gap: 0.1, jitter: 0.5 }, color: red }\n").model;
    assert_vec3_near(model->parts.items[0].shape.size, vec3(1, 4 - 1.27392338f, 0.5f), 1e-6f);
    assert_vec3_near(model->parts.items[1].shape.placement.at, vec3(0.55f, 0.04097352f, 0), 1e-6f);
    assert_near(model->parts.items[0].chamfer, 0.04, 1e-7);

    Soup soup = soup_of_parts(
        "  - { bolt: { radius: 1, length: 2 }, color: red }\n  - { slit: { size: [0.5, 3, 0.5] }, color: blue }\n");
    assert_near(assert_solid(soup).volume, 2 * polygon_area(6, 1) - 0.5, 1e-5);
    assert_near(soup_area_of_color(soup, BLUE), 0, 0);
}

TEST(a_band_takes_its_radius_from_a_round_body_and_follows_any_other)
{
    const char *band = "  - { band: { fit: body, width: 0.2, thickness: 0.03, at: [0, 0.1, 0] }, color: blue }\n";
    Built round =
        build_parts(format("  - { cone: { radius: 1, height: 2 }, color: red, id: body, hard: true }\n%s", band));
    assert_near(round.model->parts.items[1].shape.radius, 0.53, 1e-4);
    assert_true(round.model->parts.items[1].hard);

    Soup oval = soup_of(
        build_model(format("parts:\n  - { ellipsoid: { radii: [0.5, 2, 0.2] }, color: red, id: body }\n%s", band))
            .asset,
        0);
    Box box = assert_solid(oval).box;
    assert_near(box.max.x, 0.53, 0.01);
    assert_near(box.max.z, 0.23, 0.01);
}

TEST(what_cannot_be_hard_is_one_clear_error)
{
    const char *const FAULTS[][2] = {
        {"box: { size: [1, 1, 1] }, bevel: 0.1, chamfer: 0.1", "both"},
        {"box: { size: [1, 0.2, 1] }, bevel: 0.1", "room"},
        {"sphere: { radius: 1 }, chamfer: 0.1", "no edges"},
        {"box: { size: [1, 1, 1] }, hard: true, twist: 10", "`twist`"},
        {"sphere: { radius: 1, sides: 6 }, noise: { amount: 0.1 }", "`noise`"},
        {"planks: { size: [1, 1, 1], count: 2 }, bevel: 0.01", "chamfered"},
        {"planks: { size: [1, 1, 1], count: 3, gap: 0.5 }", "no room"},
        {"planks: { size: [1, 1, 1], count: 10 }, chamfer: 0.1", "a plank"},
        {"box: { size: [9, 9, 9] }, hard: true, pattern: { type: checker, size: 0.001, color: blue }", "too fine"},
        {"rivets: { count: 2 }", "either"},
        {"band: { width: 0.1 }", "nothing to go round"},
        {"band: { width: 0.1, fit: bdy }", "bdy"},
        {"band: { width: 0.1, fit: body, at: [5, 0, 0] }", "does not pass"},
    };
    for (int i = 0; i < COUNT_OF(FAULTS); i++) {
        Built built = try_model(format(
            "parts:\n  - { sphere: { radius: 1 }, color: red, id: body }\n  - { %s, color: red }\n", FAULTS[i][0]));
        assert_string_equal(finding_codes(&built.findings), "E003");
        assert_int_equal(built.findings.list.items[0].at.line, 3);
        assert_contains(built.findings.list.items[0].cause, FAULTS[i][1]);
    }
}

// On a cut's wall every part that was cut is equally deep, so the later one shows, as it does on smooth parts.
TEST(a_window_cut_through_a_frame_is_lined_with_the_frame)
{
    for (int is_hard = 0; is_hard < 2; is_hard++) {
        const char *hard = is_hard ? "true" : "false";
        Soup soup = soup_of(build_model(format("budget: 300\nresolution: 0.02\nparts:\n"
                                               "  - { box: { size: [1.2, 1, 0.4] }, color: red, hard: %s }\n"
                                               "  - { box: { size: [0.7, 0.7, 0.6] }, color: blue, hard: %s }\n"
                                               "  - { box: { size: [0.5, 0.5, 2] }, cut: true }\n",
                                               hard, hard))
                                .asset,
                            0);
        assert_near(soup_area_of_color(soup, BLUE), 4 * 0.5 * 0.6 + 2 * 0.24 + 8 * 0.07, 0.03);
    }
}

RUN_TESTS(CASE(each_shape_has_its_exact_volume_and_no_spare_triangle),
          CASE(a_flat_faces_forwards_and_the_radius_reaches_the_corners),
          CASE(flush_and_nearly_flush_boxes_become_one_in_any_order), CASE(boxes_that_are_flush_at_an_angle_become_one),
          CASE(solids_that_only_touch_stay_manifold_and_count_as_one_piece),
          CASE(what_lies_wholly_inside_vanishes_or_leaves_a_hollow),
          CASE(order_decides_and_a_later_part_keeps_its_own_colour),
          CASE(a_cut_with_a_colour_paints_its_walls_and_one_with_an_id_cuts_only_that),
          CASE(a_mirror_shows_both_sides_whichever_is_written), CASE(noisy_and_twisted_cuts_apply),
          CASE(patterns_are_cut_exactly_and_cheaply),
          CASE(a_gradient_runs_along_a_capsule_that_only_its_sides_make_hard),
          CASE(a_decal_covers_its_rectangle_on_one_side), CASE(under_paints_what_a_separate_part_covers),
          CASE(flats_keep_their_normal_and_bevels_shade_round_in_smooth_styles),
          CASE(a_rivet_leaves_no_streak_on_a_bevel), CASE(the_ladder_gives_up_bevels_and_then_default_sides),
          CASE(smooth_parts_get_the_rest_of_the_budget_and_hard_ones_their_own_bone),
          CASE(the_style_and_the_part_decide_what_is_hard), CASE(hardware_stands_for_ordinary_parts),
          CASE(a_band_takes_its_radius_from_a_round_body_and_follows_any_other),
          CASE(what_cannot_be_hard_is_one_clear_error), CASE(a_window_cut_through_a_frame_is_lined_with_the_frame))

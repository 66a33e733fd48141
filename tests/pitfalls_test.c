// Faults that tools of this kind are known for, where no test of one feature would show them.
#include "compile/smooth/terms.h"
#include "field/tree.h"
#include "support/made_glb.h"
#include "support/soup.h"

enum { RED = 0xe8413c, BLUE = 0x2f6fd0 };

static Soup soup_from_parts(const char *parts)
{
    return soup_of(build_model(format("budget: 2000\nresolution: 0.015\nparts: [%s]", parts)).asset, 0);
}

static const char *hairy_ball(int locks)
{
    return format("resolution: 0.015\norigin: base\nparts:\n- { id: head, color: red, sphere: { radius: 0.4 } }\n"
                  "- repeat: %d\n  parts:\n  - color: blue\n    blend: 0.01\n    blend_to: head\n"
                  "    lock: { points: [[0.38, 0, 0], [0.55, 0, 0]], width: 0.05, thickness: 0.03 }\n"
                  "    rotate: [0, i * 137.5, 120 * i / %d - 60]\n",
                  locks, locks);
}

TEST(many_locks_keep_to_a_low_budget)
{
    Built built = build_model(format("budget: 3000\nlod: [1500]\n%s", hairy_ball(120)));
    for (int level = 0; level < 2; level++) {
        Soup soup = soup_of(built.asset, level);
        assert_solid(soup);
        assert_in_range(soup.count, 1000, level ? 1500 : 3000);
    }
    Soup soup = soup_of(built.asset, 0);
    for (const Part *lock = built.model->parts.items + 1; lock < built.model->parts.items + 121; lock++)
        assert_true(soup_holds(soup, vec3_scale(vec3_unit(box_centre(lock->box)), 0.45f)));
    assert_null(strstr(finding_codes(&built.findings), "W101"));
}

TEST(a_level_of_hard_parts_keeps_to_its_budget_and_names_what_it_lost)
{
    Built built = build_model("origin: base\nlod: [400, 60]\nparts:\n"
                              "- { cylinder: { radius: 0.5, height: 1, sides: 48 }, color: red }\n"
                              "- { rivets: { count: 30, around: { center: [0, 0.5, 0], radius: 0.4 } }, color: blue }");
    for (int level = 1; level < 3; level++) {
        Soup soup = soup_of(built.asset, level);
        assert_in_range(soup.count, 12, level == 1 ? 400 : 60);
        assert_near(assert_solid(soup).volume, M_PI / 4, level == 1 ? 0.03 : 0.12);
    }
    assert_contains(finding_codes(&built.findings), "W111");
    for (int i = 0; i < built.findings.list.count; i++)
        assert_contains(built.findings.list.items[i].cause, "rivets");
}

TEST(noise_does_not_move_a_border)
{
    Soup soup = soup_from_parts(
        "{ color: red, sphere: { radius: 0.3, at: [-0.2, 0, 0] }, noise: { amount: 0.03, scale: 0.1 } },"
        "{ color: blue, sphere: { radius: 0.3, at: [0.2, 0, 0] }, blend: 0.1 }");
    assert_solid(soup);
    double worst = 0;
    for (int t = 0; t < soup.count; t++)
        for (int k = 0; k < 3; k++)
            worst = fmax(worst, soup.items[t].corners[k].x * (soup.items[t].color == RED ? 1 : -1));
    assert_near(worst, 0, 0.005);
}

TEST(a_gap_of_about_a_cell_stays_open)
{
    SoupMeasure measure =
        assert_solid(soup_from_parts("{ color: red, box: { size: [0.5, 0.5, 0.5] } },"
                                     "{ cut: true, box: { size: [0.018, 0.3, 1], rotate: [0, 17, 11] } }"));
    assert_int_equal(measure.pieces, 1);
    assert_int_equal(measure.euler, 0);
}

// How many primitives a brick of the surface has to ask.
static double primitives_per_brick(int beads)
{
    Model *model = (Model *)build_model(
                       format("budget: 12\nmax_cells: 64\nparts: [{ repeat: %d, parts: [{ color: red, blend: 0.02, "
                              "sphere: { radius: 0.1, at: [i * 0.15, 0, 0] } }] }]",
                              beads))
                       .model;
    Field field = {.bounds = box_grow(model->box, 0.05f), .cell = 0.02f};
    for (int p = 0; p < model->parts.count; p++)
        field_add_part(test_arena, &field, &model->parts.items[p], (Term){.part = p}, 0);
    const FieldTree *tree = field_tree_build(test_arena, &field, (TreeOptions){0});
    double sum = 0;
    for (int i = 0; i < tree->bricks.count; i++)
        sum += tree->bricks.items[i]->list.count;
    assert_true(tree->bricks.count >= beads);
    return sum / tree->bricks.count;
}

TEST(cost_follows_nearby_parts_only)
{
    assert_true(primitives_per_brick(200) < 1.5 * primitives_per_brick(10));
}

TEST(slow_work_shows_progress)
{
    const char *project = new_project("progress");
    put_file(project, "slow", "#!/bin/sh\nsleep 1.5\n");
    put_file(project, "a.obj", "");
    put_model(project, "patient", "source: { file: a.obj, licence: x }");
    assert_contains(run_in(project, "chmod +x slow && BLENDER=./slow kiln build").err, "patient (import)");
}

TEST(an_outline_may_repeat_a_point_and_close_itself)
{
    for (int hard = 0; hard < 2; hard++) {
        Soup soup = soup_from_parts(
            format("{ color: red, hard: %s, extrude: { height: 0.2, points: [[0, 0], [0.4, 0], [0.4, 0], "
                   "[0.4, 0.3], [0, 0]] } }",
                   hard ? "true" : "false"));
        assert_near(assert_solid(soup).volume, 0.012, 1e-4);
    }
}

TEST(axes_tips_and_faces_on_the_grid_have_true_normals)
{
    static const char *const SHAPES[] = {"box: { size: [0.48, 0.48, 0.48] }", "cone: { radius: 0.24, height: 0.48 }",
                                         "cylinder: { radius: 0.24, height: 0.48 }",
                                         "lathe: { profile: [[0, -0.24], [0.24, -0.24], [0, 0.24]], smooth: false }"};
    for (int i = 0; i < COUNT_OF(SHAPES); i++) {
        Soup soup = soup_from_parts(format("{ color: red, %s }", SHAPES[i]));
        assert_near(assert_solid(soup).box.max.y, 0.24, 0.005);
        for (const SoupTriangle *triangle = soup.items; triangle < soup.items + soup.count; triangle++) {
            for (int k = 0; k < 3; k++) {
                assert_near(vec3_length(triangle->normals[k]), 1, 1e-4);
                if (soup_centre(triangle).y < -0.2395f && soup_area(triangle) > 1e-4f)
                    assert_vec3_near(triangle->normals[k], vec3(0, -1, 0), 1e-3f);
            }
        }
    }
}

TEST(a_shell_fitted_to_a_mesh_with_an_inner_piece_has_no_wall_inside)
{
    MadePrimitive boxes[] = {made_box(vec3_all(-0.3f), vec3_all(0.3f), RED),
                             made_box(vec3_all(-0.1f), vec3_all(0.1f), BLUE)};
    put_glb(shared_project(), "imports/skull.glb", boxes, 2, "[{\"name\": \"head\"}]");
    Soup soup = soup_of(
        build_model(
            "budget: 1000\nresolution: 0.02\nfit_to: { file: imports/skull.glb, bone: head }\n"
            "parts: [{ sphere: { radius: 0.7 }, color: red, shell: { thickness: 0.04, open: -y }, fit: target }]")
            .asset,
        0);
    assert_int_equal(assert_solid(soup).pieces, 1);
    for (int t = 0; t < soup.count; t++)
        assert_true(vec3_most(vec3_abs(soup_centre(&soup.items[t]))) > 0.28f);
}

TEST(a_hard_tube_is_closed_round_any_bend)
{
    for (int degrees = 1; degrees < 180; degrees += 22) {
        Soup soup =
            soup_from_parts(format("{ color: red, tube: { radius: 0.1, sides: 8, points: [[0.4, 0, 0], [0, 0, 0], "
                                   "[0.12 * cos(%d), 0.12 * sin(%d), 0], [0.3, 0.1, 0.05]] } }",
                                   degrees, degrees));
        assert_solid(soup);
        assert_true(soup_holds(soup, vec3(0, 0, 0)));
    }
}

RUN_TESTS(CASE(many_locks_keep_to_a_low_budget), CASE(a_level_of_hard_parts_keeps_to_its_budget_and_names_what_it_lost),
          CASE(noise_does_not_move_a_border), CASE(a_gap_of_about_a_cell_stays_open),
          CASE(cost_follows_nearby_parts_only), CASE(slow_work_shows_progress),
          CASE(an_outline_may_repeat_a_point_and_close_itself), CASE(axes_tips_and_faces_on_the_grid_have_true_normals),
          CASE(a_shell_fitted_to_a_mesh_with_an_inner_piece_has_no_wall_inside),
          CASE(a_hard_tube_is_closed_round_any_bend))

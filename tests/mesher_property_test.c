// Random part lists against a plain scalar field. KILN_CASES=N runs more of them.
#include <stdlib.h>

#include "compile/dress.h"
#include "export/glb.h"
#include "support/plain_field.h"
#include "support/random_model.h"
#include "support/soup.h"

static int case_count(int usual)
{
    return getenv("KILN_CASES") ? (int)strtol(getenv("KILN_CASES"), NULL, 10) : usual;
}

// How far the surface is from the field's, and how much of it faces the wrong way, as shares of its area.
// A sample of the triangles is enough to pass; it takes all of them to fail.
static void compare_with_field(const Model *model, Soup soup, int stride, const char *text)
{
    double area = 0, error = 0, flipped = 0, worst = 0;
    for (int t = 0; t < soup.count; t += stride) {
        Vec3 centre = soup_centre(&soup.items[t]), step = vec3_scale(soup_normal(&soup.items[t]), 0.001f);
        double above = plain_model_distance(model, vec3_add(centre, step)),
               below = plain_model_distance(model, vec3_sub(centre, step));
        double own = soup_area(&soup.items[t]), distance = fabs(above + below) / 2;
        area += own;
        error += own * distance;
        worst = fmax(worst, distance);
        if (above - below < -0.001) flipped += own;
    }
    if (error / area <= 0.25 * model->cell && worst <= 2.5 * model->cell && flipped / area <= 0.01) return;
    if (stride > 1)
        compare_with_field(model, soup, 1, text);
    else
        fail_msg("mean error %g, worst %g, %g flipped:\n%s", error / area, worst, flipped / area, text);
}

// Points that are well inside or outside the field must be so in the mesh: nothing is missing, and nothing added.
static void compare_interiors(const Model *model, Soup soup, uint32_t seed, const char *text)
{
    NumpyRandom random = numpy_random_seeded(seed);
    for (int i = 0; i < 24; i++) {
        Vec3 point;
        for (int axis = 0; axis < 3; axis++)
            point.axis[axis] = (float)random_between(&random, model->box.min.axis[axis], model->box.max.axis[axis]);
        double d = plain_model_distance(model, point);
        if (fabs(d) > 1.5 * model->cell && soup_holds(soup, point) != (d < 0))
            fail_msg("a point at %g is on the wrong side:\n%s", d, text);
    }
}

static void check_level(const Asset *asset, int level, const char *text)
{
    Soup soup = soup_of(asset, level);
    SoupMeasure measure = soup_measure(soup);
    if (measure.open_edges || measure.crowded_edges || measure.pinched_vertices || measure.flat_triangles ||
        measure.volume <= 0)
        fail_msg("level %d: %d open, %d crowded, %d pinched, %d flat, volume %g:\n%s", level, measure.open_edges,
                 measure.crowded_edges, measure.pinched_vertices, measure.flat_triangles, measure.volume, text);
    // Only a pattern's many borders may need more than these budgets.
    int budget = asset->levels.items[level].budget;
    if (soup.count > budget && !strstr(text, "pattern"))
        fail_msg("%d triangles for a budget of %d:\n%s", soup.count, budget, text);
}

TEST(random_models_are_solid_and_true_to_their_field)
{
    shared_project();
    int meshed = 0, cases = case_count(300);
    for (int seed = 0; seed < cases; seed++) {
        Arena kept = *test_arena;
        *test_arena = (Arena){0};
        const char *text = format("# seed %d\n%s", seed, random_model_text(test_arena, (uint32_t)seed));
        Built built = try_model(text);
        if (built.asset) {
            meshed++;
            for (int level = 0; level < built.asset->levels.count; level++)
                check_level(built.asset, level, text);
            compare_with_field(built.model, soup_of(built.asset, 0), 5, text);
            compare_interiors(built.model, soup_of(built.asset, 0), (uint32_t)seed, text);
        } else {
            assert_string_equal(finding_codes(&built.findings), "E009");
        }
        arena_release(test_arena);
        *test_arena = kept;
    }
    assert_true(meshed > cases * 0.9);
}

static void compare_with_unpruned(const char *text)
{
    Built built = try_model(text);
    if (!built.asset) return;
    check_level(built.asset, 0, text);
    Geometry unpruned = geometry_build(test_arena, built.model, (GeometryOptions){.keep_all_primitives = true});
    const Asset *slow = geometry_dress(test_arena, &built.findings, built.model, &unpruned);
    if (!same_bytes(glb_export(test_arena, built.asset, (GlbOptions){0}),
                    glb_export(test_arena, slow, (GlbOptions){0})))
        fail_msg("%s", text);
}

TEST(pruning_changes_no_byte)
{
    for (int seed = 1000; seed < 1000 + case_count(400) / 10; seed++) {
        const char *text = (seed % 4 < 2 ? random_model_text : random_sculpted_text)(test_arena, (uint32_t)seed);
        compare_with_unpruned(format("# seed %d\n%s", seed, text));
    }
}

TEST(pruning_changes_no_byte_of_layered_locks)
{
    const char *text = "budget: 8000\n"
                       "resolution: 0.005\n"
                       "parts:\n"
                       "  - { sphere: { at: [0, 0, 0], radius: 0.05 }, id: head, color: '#aa8866' }\n"
                       "  - repeat: 24\n"
                       "    parts:\n"
                       "      - lock: { points: [[0, 0.04, 0], [0, 0.08, 0.03], [0, 0.08, 0.08]], width: 0.04,\n"
                       "                thickness: 0.014, facing: [0, 1, 0] }\n"
                       "        rotate: [14 * sqrt(i), 137.5 * i, 0]\n"
                       "        id: hair\n"
                       "        color: '#442200'\n"
                       "        blend: 0.012\n"
                       "        blend_to: head\n";
    assert_non_null(try_model(text).asset);
    compare_with_unpruned(text);
}

TEST(threads_and_vector_widths_change_no_byte)
{
    const char *project = copy_examples("same_bytes");
    for (int seed = 2000; seed < 2016; seed++)
        put_model(project, format("random_%d", seed),
                  format("palette: main\n%s", random_sculpted_text(test_arena, (uint32_t)seed)));
    run_in(project, "KILN_JOBS=1 KILN_LANES=16 kiln build; mv build first");
    assert_true(has_file(project, "first/models/random_2000.glb"));
    static const int SETTINGS[][2] = {{2, 8}, {7, 4}};
    for (int i = 0; i < COUNT_OF(SETTINGS); i++)
        run_ok(project, "rm -rf build .kiln-cache; KILN_JOBS=%d KILN_LANES=%d kiln build; diff -r first build",
               SETTINGS[i][0], SETTINGS[i][1]);
}

RUN_TESTS(CASE(random_models_are_solid_and_true_to_their_field), CASE(pruning_changes_no_byte),
          CASE(pruning_changes_no_byte_of_layered_locks), CASE(threads_and_vector_widths_change_no_byte))

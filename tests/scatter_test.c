// Scatters and effects, which are both made of other models. python/tests rolls both again with Python's own stream.
#include "base/mersenne.h"
#include "support/support.h"

#define CUBE "parts: [{ box: { at: [0, 0.5, 0], size: [1, 1, 1] }, color: red }]\n"

static Built try_with_models(const char *text)
{
    const char *project = shared_project();
    put_model(project, "cube", CUBE "variants: { blue: { swap: { red: blue } } }");
    put_model(
        project, "ball",
        "budget: 200\nlod: [300, 50]\norigin: center\nparts: [{ sphere: { at: [0, 1, 0], radius: 1 }, color: red }]");
    put_model(project, "table",
              "origin: [5, 1, 0]\nparts:\n  - { box: { at: [5, 0.5, 0], size: [4, 1, 2] }, color: red }\n"
              "  - { box: { at: [6, 2, 0], size: [1, 2, 1] }, color: red }");
    put_model(project, "rigged", CUBE "rig: { root: {} }");
    put_model(project, "base", CUBE "template: true");
    put_model(project, "broken", "parts: [{ cube: {} }]");
    put_model(project, "land", "terrain: { size: 32, base: 3, splat: [grass: green] }");
    put_model(project, "loop", "scatter: { onto: loop, place: { model: cube, density: 1 } }");
    put_model(project, "field", "scatter: { onto: land, place: { model: cube, density: 0.1 } }");
    return try_model(text);
}

static const AssetScatter *scatter_of(const char *fields)
{
    Built built = try_with_models(format("scatter: { %s }", fields));
    assert_string_equal(finding_codes(&built.findings), "");
    return built.asset->scatter;
}

TEST(the_streams_give_their_check_values)
{
    Mersenne random;
    mersenne_seed(&random, 3);
    assert_near(mersenne_uniform(&random), 0.23796462709189137, 0);
    mersenne_seed_text(&random, "kiln-scatter:7:0");
    assert_near(mersenne_uniform(&random), 0.5883828169745658, 0);
}

static bool same_instances(const ScatterGroup *a, const ScatterGroup *b)
{
    return a->count == b->count && memcmp(a->transforms, b->transforms, (size_t)a->count * sizeof(Affine)) == 0;
}

TEST(editing_an_entry_leaves_the_earlier_ones_and_unspaced_later_ones)
{
    static const char TEXT[] = "onto: land, place: [{ model: cube, density: 0.2, spacing: 2, tilt: 9 }, "
                               "{ model: ball, density: %g, spacing: %g }, { model: cube, density: 0.1 }]";
    const ScatterGroup *before = scatter_of(format(TEXT, 1.0, 1.0))->groups.items;
    const ScatterGroup *after = scatter_of(format(TEXT, 2.0, 0.5))->groups.items;
    assert_true(before[0].count > 50 && same_instances(&before[0], &after[0]));
    assert_false(same_instances(&before[1], &after[1]));
    assert_true(same_instances(&before[2], &after[2]));
}

TEST(instances_stand_on_the_top_of_a_model_in_its_exported_frame)
{
    const ScatterGroup *group =
        scatter_of("onto: table, size: [8, 4], place: { model: cube, density: 50, slope: { below: 1, fade: 0 } }")
            ->groups.items;
    assert_near(group->count, 50 * 4 * 2, 60);
    for (int i = 0; i < group->count; i++) {
        Vec3 at = group->transforms[i].move;
        assert_true(fabsf(at.x) <= 2 && fabsf(at.z) <= 1);
        assert_near(at.y, fabsf(at.x - 1) <= 0.5f && fabsf(at.z) <= 0.5f ? 2 : 0, 0.01);
    }
}

TEST(an_area_wider_than_its_terrain_is_empty_beyond_it)
{
    const ScatterGroup *group =
        scatter_of("onto: land, size: 64, place: { model: cube, density: 0.5, sink: 1 }")->groups.items;
    assert_near(group->count, 0.5 * 32 * 32, 70);
    for (int i = 0; i < group->count; i++)
        assert_true(vec3_most(vec3_abs(group->transforms[i].move)) <= 16 && group->transforms[i].move.y == 2);
}

TEST(a_model_listed_twice_is_one_group_and_a_lod_that_was_not_made_is_skipped)
{
    const AssetScatter *scatter = scatter_of("onto: flat, size: 30, place: [{ model: [cube, cube.blue, cube], density: "
                                             "1 }, { model: ball, density: 0.1, lod: [10, 20] }]");
    const ScatterGroup *groups = scatter->groups.items;
    assert_int_equal(scatter->groups.count, 3);
    assert_int_equal(groups[0].count + groups[1].count, 900);
    assert_near(groups[0].count, 600, 45);
    assert_string_equal(groups[1].node, "p0_cube_blue");
    assert_true(groups[2].lods.count == 1 && groups[2].lods.items[0].number == 2 &&
                groups[2].lods.items[0].distance == 20);
}

#define PLACE(onto, entry) "scatter: { onto: " onto ", size: 40, place: { density: 1, model: " entry " } }"

TEST(faults_say_what_is_wrong)
{
    static const struct {
        const char *text, *codes, *words;
    } CASES[] = {
        {PLACE("flat", "cueb"), "E015", "no model 'cueb'"},
        {PLACE("flat", "cube.green"), "E015", "no variant 'green'"},
        {PLACE("flat", "../cube"), "E003", "cannot name a model"},
        {PLACE("flat", "rigged"), "E015", "not one still mesh"},
        {PLACE("flat", "base"), "E015", "is a template"},
        {PLACE("flat", "land"), "E015", "is a terrain"},
        {PLACE("flat", "broken"), "E002 E015", "'broken' has errors"},
        {PLACE("field", "cube"), "E015", "is a scatter"},
        {PLACE("loop", "cube"), "E015 E015", "'loop' has errors"},
        {PLACE("flat", "cube, lod: [9]"), "E015", "more distances"},
        {PLACE("flat", "cube, splat: grass"), "E015", "only a terrain"},
        {PLACE("table", "cube, path: { beyond: 1 }"), "E015", "only a terrain"},
        {PLACE("land", "cube, splat: gras"), "E015", "no layer 'gras'"},
        {PLACE("flat", "cube, scale: [2, 1]"), "E003", "low to high"},
        {PLACE("flat", "cube, height: { above: 5 }"), "W119", "places nothing"},
        {"scatter: { onto: flat, place: { model: cube, density: 1 } }", "E003", "needs a size"},
        {"scatter: { onto: flat, size: 1e6, place: { model: cube, density: 1000 } }", "E015", "candidates"},
        {"scatter: { onto: flat, size: 100, place: { model: cube, density: 20.01 } }", "E015", "over 200000"},
        {"scatter: { onto: flat, size: 100, place: { model: cube, density: 5.01 } }", "W118", "50100 instances"},
        {CUBE PLACE("flat", "cube"), "E002", "does not go with"},
        {"effect: { emit: { model: spark } }", "E011", "no model 'spark'"},
        {"effect: { emit: { model: land } }", "E011", "cannot be thrown"},
        {"effect: { emit: [] }", "E003", "emits nothing"},
        {"effect: { emit: { model: cube, count: 1001 } }", "E003", "too large"},
        {"effect: { emit: { model: cube, life: 0 } }", "E003", "too small"},
        {"effect: { emit: { model: cube, fade: { 2: 1 } } }", "E003", "too large"},
        {"effect: { emit: { model: cube, fade: { 1: 1, 1.0: 0 } } }", "E003", "two values"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Built built = try_with_models(CASES[i].text);
        const char *codes = finding_codes(&built.findings);
        if (!str_equal(codes, CASES[i].codes)) fail_msg("%s\ngave '%s'", CASES[i].text, codes);
        assert_contains(built.findings.list.items[built.findings.list.count - 1].cause, CASES[i].words);
    }
    assert_contains(run_in(shared_project(), "kiln lint loop --fast").out, "loop -> loop");
}

TEST(a_scatter_builds_what_it_needs_and_follows_it)
{
    const char *project = new_project("needs");
    put_model(project, "cube", CUBE);
    put_model(project, "other", CUBE);
    put_model(project, "land", "terrain: { size: 32, base: 3, splat: [grass: green] }");
    put_model(project, "field", "scatter: { onto: land, place: { model: cube, density: 0.1 } }");
    run_ok(project, "kiln build field");
    assert_true(has_file(project, "build/models/land.glb") && has_file(project, "build/models/cube.glb"));
    assert_false(has_file(project, "build/models/other.glb") || has_file(project, "build/models/field.glb"));

    run_ok(project, "sed -i 's/base: 3/base: 7/' models/land.kiln.yaml && kiln build");
    const json_t *scatter = parse_json((const char *)get_file(project, "build/models/field.scatter.json").data);
    assert_string_equal(json_printed(scatter, "groups.0.instances.0.1"), "7");
    assert_string_equal(
        json_printed(parse_json(run_ok(project, "kiln preview field --size 64 --json").out), "instances"), "102");
}

static const AssetEffect *effect_of(const char *fields)
{
    Built built = try_with_models(format("effect: { %s }", fields));
    assert_string_equal(finding_codes(&built.findings), "");
    return built.asset->effect;
}

static ParticleState state_at(const AssetEffect *effect, double seconds)
{
    ParticleState state;
    assert_true(particle_at(effect, &effect->particles.items[0], seconds, &state));
    return state;
}

// Dropped from 5 m under a gravity of 10, it lands after 1 s at 10 m/s.
TEST(a_dropped_particle_bounces_as_on_paper_and_comes_to_rest)
{
    const AssetEffect *effect =
        effect_of("floor: 1, emit: { model: cube, at: [0, 6, 0], velocity: [2, 0, 0], gravity: 10, "
                  "life: 9, delay: 1, bounce: 0.5, friction: 0.5, spin: 30 }");
    const Particle *particle = &effect->particles.items[0];
    assert_near(particle->hits.items[0].age, 1, 1e-6);
    assert_near(particle->hits.items[1].age, 2, 1e-6);
    assert_int_equal(particle->hits.count, 6); // sqrt(104) / 2^6 is the first speed under 0.2
    assert_vec3_near(state_at(effect, 1.5).position, vec3(1, 4.75f, 0), 1e-5f);
    assert_vec3_near(state_at(effect, 2.5).position, vec3(2.5f, 2.25f, 0), 1e-5f);
    assert_vec3_near(state_at(effect, 9).position, vec3(3.33203f, 1, 0), 1e-4f);
    assert_near(state_at(effect, 9).rotation.w, cos(30 * 2.9375 / 2 * M_PI / 180), 1e-5);
    assert_false(particle_at(effect, particle, 0.99, &(ParticleState){0}) ||
                 particle_at(effect, particle, 10.01, &(ParticleState){0}));

    assert_int_equal(effect_of("floor: 0, emit: { model: cube, at: [0, 0.1, 0], gravity: 10, life: 9, bounce: 1 }")
                         ->particles.items[0]
                         .hits.count,
                     16);
    assert_int_equal(
        effect_of("floor: 0, emit: { model: cube, at: [0, -1, 0], gravity: 10 }")->particles.items[0].hits.count, 0);
}

TEST(drag_envelopes_and_loops_follow_their_formulas)
{
    const AssetEffect *effect =
        effect_of("loop: true, emit: { model: cube, velocity: [4, 0, 0], gravity: [0, 0, 6], drag: 2, life: 2, "
                  "scale: { 1: 0, 0.25: 3 }, heat: 0.5 }");
    ParticleState later = state_at(effect, 1);
    float lost = 1 - expf(-2);
    assert_vec3_near(later.position, vec3(2 * lost, 0, 3 - 1.5f * lost), 1e-6f);
    assert_true(later.scale == 2 && later.heat == 0.5f && later.fade == 1 && state_at(effect, 0.1).scale == 3);
    assert_vec3_near(state_at(effect, 7).position, later.position, 0);
    assert_vec3_near(state_at(effect_of("emit: { model: cube, gravity: 10, drag: 0.000001 }"), 1).position,
                     vec3(0, -5, 0), 1e-5f);
}

TEST(the_explosion_example_builds_and_previews_and_an_effect_may_throw_its_own_model)
{
    const char *project = copy_project("explosion", KILN_SOURCE "/examples/explosion");
    run_ok(project, "echo 'effect: { emit: [model: ember, model: keg] }' >> models/ember.kiln.yaml");
    assert_string_equal(json_printed(parse_json(run_ok(project, "kiln build keg --json").out), "findings"), "[]");
    const json_t *effect = parse_json((const char *)get_file(project, "build/models/keg.effect.json").data);
    assert_int_equal(json_array_size(json_at(effect, "particles")), 104);
    assert_vec3_near(json_vec3(effect, "emitters.2.origin"), vec3(0, 0.18f, 0), 1e-3f);
    assert_true(has_file(project, "build/models/smoke.glb"));

    Image sheet;
    run_ok(project, "kiln preview keg --effect --at 0,0.2,0.5,1,9 --size 140 --bg none");
    assert_null(png_decode(test_arena, get_file(project, "previews/keg/effect.png"), &sheet));
    assert_true(sheet.width == 5 * 140 && sheet.height == 2 * 140);
    assert_contains(run_ok(project, "kiln preview keg --effect --animate --size 32").out, "animated_effect.png");
    assert_contains(run_in(project, "kiln preview smoke --effect").out, "nothing to show");
}

RUN_TESTS(CASE(the_streams_give_their_check_values),
          CASE(editing_an_entry_leaves_the_earlier_ones_and_unspaced_later_ones),
          CASE(instances_stand_on_the_top_of_a_model_in_its_exported_frame),
          CASE(an_area_wider_than_its_terrain_is_empty_beyond_it),
          CASE(a_model_listed_twice_is_one_group_and_a_lod_that_was_not_made_is_skipped),
          CASE(faults_say_what_is_wrong), CASE(a_scatter_builds_what_it_needs_and_follows_it),
          CASE(a_dropped_particle_bounces_as_on_paper_and_comes_to_rest),
          CASE(drag_envelopes_and_loops_follow_their_formulas),
          CASE(the_explosion_example_builds_and_previews_and_an_effect_may_throw_its_own_model))

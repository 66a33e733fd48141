// `kiln run`: its options, plugins, and swapping them live.
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/files.h"
#include "support/support.h"

static const char POST[] = "extends: [base]\n"
                           "animations: { hop: { fps: 1, poses: [{}, { root: { offset: [0, 2, 0] } }],\n"
                           "                     events: { top: 0.99 } } }\n";
static const char BASE[] = "template: true\nskin: rigid\n"
                           "parts: [{ color: red, id: pole, box: { size: [0.2, 1, 0.2], at: [0, 0.5, 0] } }]\n"
                           "rig: { pole: { pivot: [0, 0, 0], sockets: { tip: [0, 1, 0] } } }\n";

// Moves each part along x by SPEED a step, and draws one random number at the start.
static const char PLUGIN[] =
    "#include <kiln/world.h>\n"
    "typedef struct { double roll; } Dice;\n"
    "static void roll(KilnWorld *world, KilnQuery *const *queries, void *user) {\n"
    "    ((Dice *)kiln_res_mut(world, kiln_trait(world, \"Dice\")))->roll = kiln_random(world);\n"
    "}\n"
    "static void slide(KilnWorld *world, KilnQuery *const *queries, void *user) {\n"
    "    KILN_EACH (i, queries[0]) KILN_WRITE(world, KILN_TRANSFORM, KilnTransform, x)[i] += SPEED;\n"
    "}\n"
    "void kiln_plugin(KilnWorld *world) {\n"
    "    kiln_define(world, &(KilnTraitInfo){\"Dice\", KILN_RESOURCE,\n"
    "                                        KILN_FIELDS(Dice, KILN_FIELD(Dice, roll, KILN_DOUBLE))});\n"
    "    kiln_add_system(world, &(KilnSystem){\"roll\", KILN_STARTUP, .run = roll});\n"
    "    kiln_add_system(world, &(KilnSystem){\"slide\", .run = slide, .after = {AFTER},\n"
    "        .queries = {KILN_TERMS(ACCESS(KILN_TRANSFORM), KILN_WITH(KILN_PART))}});\n"
    "}\n";

static const char *post_project(const char *name)
{
    const char *project = new_project(name);
    put_model(project, "post", POST);
    put_model(project, "base", BASE);
    put_file(project, "game.c", PLUGIN);
    return project;
}

static void make_plugin(const char *project, int speed, const char *access, const char *after)
{
    run_ok(project,
           "cc -shared -fPIC -I'%s/include' -DSPEED=%d -DACCESS=%s -DAFTER='%s' game.c -o new.so && "
           "mv new.so game.so",
           KILN_SOURCE, speed, access, after);
}

static void assert_refuses(const char *project, const char *words, const char *message)
{
    Run run = run_in(project, "kiln run %s", words);
    assert_int_equal(run.status, 1);
    assert_contains(format("%s%s", run.out, run.err), message);
}

TEST(its_options_choose_what_is_printed)
{
    const char *project = post_project("options");
    json_t *line = parse_json(run_ok(project, "kiln run post").out);
    assert_string_equal(json_printed(line, "tick"), "60");
    assert_string_equal(json_printed(line, "entities.3.traits.ChildOf"), "[2]");

    json_t *all = parse_json(
        run_ok(project, "kiln run post --play hop --steps 70 --every 30 --snapshot Socket --events --json").out);
    assert_int_equal(json_array_size(json_at(all, "snapshots")), 3);
    assert_vec3_near(json_vec3(all, "snapshots.0.entities.0.world"), vec3(0, 2, 0), 0);
    assert_string_equal(
        json_printed(all, "snapshots.1.events"),
        "[{\"data\":{\"clip\":\"hop\",\"entity\":0,\"name\":\"top\"},\"event\":\"ClipEvent\",\"tick\":60}]");
    assert_string_equal(json_printed(all, "snapshots.2.events"), "[]");
    assert_string_equal(json_printed(all, "snapshots.2.tick"), "70");
    assert_contains(run_ok(project, "kiln run post --play hop --steps 1 --precision 2 --full").out,
                    "\"y\":0.03,\"z\":0.0");

    assert_refuses(project, "post --play hip", "did you mean 'hop'");
    assert_refuses(project, "post --channel gear=1", "no channel 'gear'");
    assert_refuses(project, "post --channel gear", "NAME=0.5");
    assert_refuses(project, "post --snapshot Transfrom", "did you mean 'Transform'");
    assert_refuses(project, "post --every 0", "--every takes a whole number");
    assert_refuses(project, "post --shot post.jpg", ".png");
    assert_refuses(project, "base", "is a template");
}

static int blue_pixels(const char *project, const char *words)
{
    Image shot;
    run_ok(project, "kiln run %s --shot shot.png", words);
    assert_null(png_decode(test_arena, get_file(project, "shot.png"), &shot));
    assert_true(shot.width == 800 && shot.height == 600);
    int count = 0;
    for (int i = 0; i < shot.width * shot.height * shot.channels; i += shot.channels)
        count += shot.pixels[i + 2] > shot.pixels[i] + 80;
    return count;
}

TEST(it_fits_a_limited_address_space)
{
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    skip(); // a sanitizer cannot start in one
#endif
    const char *project = post_project("limited");
    assert_contains(run_ok(project, "ulimit -v 1000000; KILN_JOBS=2 kiln run post").out, "pole_tip");
    assert_contains(run_ok(project, "ulimit -d 300000; KILN_JOBS=2 kiln run post").out, "pole_tip");
}

TEST(a_shot_has_the_particles_of_its_moment)
{
    const char *project = post_project("shot");
    put_model(project, "drop", "parts: [{ color: blue, box: { size: [0.3, 0.3, 0.3] } }]");
    put_model(project, "spout",
              "extends: [base]\neffect: { emit: [{ model: drop, at: [0, 1.5, 0], life: 1 },\n"
              "                                  { model: spout, life: 1 }] }");
    assert_true(blue_pixels(project, "spout --steps 6") > 500);
    assert_int_equal(blue_pixels(project, "spout --steps 90"), 0);
}

TEST(a_plugin_adds_systems_and_a_bad_one_is_explained)
{
    const char *project = post_project("plugin");
    make_plugin(project, 1, "KILN_MUT", "0");
    json_t *line = parse_json(run_ok(project, "kiln run post --plugin game.so --steps 5 --seed 7 --resources").out);
    assert_vec3_near(json_vec3(line, "entities.3.world"), vec3(10, 1, 0), 0);
    assert_near(json_number_value(json_at(line, "resources.Dice.roll")), 0.6251, 0); // NumPy's default_rng(7)

    run_ok(project, "head -c 5000 game.so > cut.so && cc -shared -x c /dev/null -o empty.so");
    assert_refuses(project, "post --plugin cut.so", "not a whole shared library");
    assert_refuses(project, "post --plugin empty.so", "kiln_plugin");
    assert_refuses(project, "post --plugin absent.so", "cannot read absent.so");
    make_plugin(project, 1, "KILN_WITH", "0");
    assert_refuses(project, "post --plugin game.so", "KILN_MUT(Transform)");
}

TEST(plugins_find_every_function_in_the_program)
{
    run_ok(
        new_folder("symbols"),
        "nm -D --defined-only --format=just-symbols '%s' | sort > exported && "
        "cat '%s'/include/kiln/world.h '%s'/include/kiln/content.h | sed 's|//.*||' | grep -o '\\bkiln_[a-z0-9_]*' | "
        "sort -u | comm -23 - exported | diff /dev/null - >&2",
        KILN_PROGRAM, KILN_SOURCE, KILN_SOURCE);
}

static pid_t watcher;

static int stop_watching(void **state)
{
    (void)state;
    return watcher > 0 ? kill(watcher, SIGTERM) : 0; // fails if it has died
}

static void await(const char *project, const char *text)
{
    for (int tries = 0; !strstr((const char *)get_file(project, "log").data, text); tries++) {
        if (tries == 3000) fail_msg("%s never came:\n%s", text, get_file(project, "log").data);
        usleep(10000);
    }
}

TEST(watching_swaps_plugins_and_models_and_keeps_the_world)
{
    const char *project = post_project("watch");
    make_plugin(project, 1, "KILN_MUT", "0");
    const char *started = run_ok(project, "touch log; kiln run post --plugin game.so --watch --steps 2 "
                                          "--snapshot Socket > log 2>&1 & echo $!")
                              .out;
    watcher = (pid_t)strtol(started, NULL, 10);
    await(project, "\"world\":[4.0,1.0,0.0]");
    make_plugin(project, 100, "KILN_MUT", "\"absent\"");
    await(project, "not in its phase");
    make_plugin(project, 10, "KILN_MUT", "0");
    await(project, "\"world\":[44.0,1.0,0.0]");
    put_model(project, "post", "parts: [");
    await(project, "E001");
    put_model(project, "base", str_replace(test_arena, BASE, "tip: [0, 1, 0]", "tip: [0, 3, 0]"));
    put_model(project, "post", POST);
    await(project, "\"id\":3,\"gen\":1,\"name\":\"pole_tip\",\"world\":[40.0,3.0,0.0]");
    put_model(project, "base", str_replace(test_arena, BASE, "tip: [0, 1, 0]", "tip: [0, 5, 0]"));
    await(project, ",5.0,0.0]");
}

RUN_TESTS(CASE(its_options_choose_what_is_printed), CASE(it_fits_a_limited_address_space),
          CASE(a_shot_has_the_particles_of_its_moment), CASE(a_plugin_adds_systems_and_a_bad_one_is_explained),
          CASE(plugins_find_every_function_in_the_program),
          cmocka_unit_test_teardown(watching_swaps_plugins_and_models_and_keeps_the_world, stop_watching))

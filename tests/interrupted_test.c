// Builds that are killed, refused or raced leave the last good output whole, and the next build right.
#include <unistd.h>

#include "base/files.h"
#include "support/random_model.h"
#include "support/support.h"

enum { MODELS = 6 };

// Two states of one project, each with its finished output.
static const char *states[2];

static void write_state(const char *project, int state)
{
    put_file(project, "kiln.toml", "export = [\"vault\"]\n");
    for (int i = 0; i < MODELS; i++)
        put_model(project, format("m%d", i),
                  format("budget: 300\nresolution: 0.05\nparts: [{ color: \"#aa0000\", sphere: { radius: 0.%d%d } }]\n"
                         "variants: { v%d: { swap: { \"#aa0000\": \"#0000aa\" } } }\n",
                         3 + state, i, state));
}

static const char *built_project(const char *name)
{
    for (int state = 0; state < 2 && !states[state]; state++) {
        states[state] = new_folder(format("state%d", state));
        write_state(states[state], state);
        run_ok(states[state], "kiln build");
    }
    const char *project = new_folder(name);
    write_state(project, 0);
    run_ok(project, "kiln build");
    return project;
}

static void assert_output_is(const char *project, int state)
{
    run_ok(project, "diff -r build '%s/build'", states[state]);
}

static void assert_each_file_is_whole(const char *project)
{
    StrList files = folder_walk(test_arena, format("%s/build", project));
    for (int i = 0; i < files.count; i++) {
        Bytes content = get_file(project, format("build/%s", files.items[i]));
        if (!file_holds(format("%s/build/%s", states[0], files.items[i]), content) &&
            !file_holds(format("%s/build/%s", states[1], files.items[i]), content) &&
            !(str_ends_with(files.items[i], ".vault") && !run_in(project, "kiln vault verify build/*.vault").status))
            fail_msg("%s is neither the old file nor the new", files.items[i]);
    }
    for (int i = 0; i < MODELS; i++)
        assert_true(has_file(project, format("build/models/m%d.glb", i)));
    assert_true(has_file(project, "build/manifest.json") && has_file(project, "build/content.vault"));
}

TEST(a_build_killed_at_any_moment_does_no_harm)
{
    const char *project = built_project("killed");
    NumpyRandom random = numpy_random_seeded(1);
    double patience = 0.01; // follows the length of a build, so that kills fall all through one
    int killed = 0;
    for (int round = 0, current = 0; round < 40; round++) {
        write_state(project, !current);
        Run run = run_in(project, "%s timeout --foreground -s KILL %f kiln build",
                         round % 2 ? "rm -rf .kiln-cache;" : "", random_between(&random, 0.3, 1) * patience);
        killed += run.status != 0;
        patience *= run.status ? 1.15 : 0.7;
        assert_each_file_is_whole(project);
        current = random_below(&random, 2);
        write_state(project, current);
        run_ok(project, "kiln build");
        assert_output_is(project, current);
    }
    assert_true(killed >= 10);
}

TEST(files_placed_just_before_a_kill_are_not_left_behind)
{
    const char *project = built_project("half_placed");
    run_ok(project,
           "cp '%s'/build/models/m[012].* build/models && sh -c 'cp \"$0\" build/.kiln-staged-$$-0-manifest.json' "
           "'%s/build/manifest.json'",
           states[1], states[1]);
    run_ok(project, "kiln build");
    assert_output_is(project, 0);
}

TEST(a_full_disk_changes_nothing)
{
    const char *project = built_project("full");
    if (run_in(project, "mkdir disk && unshare -rm mount -t tmpfs none disk").status) {
        print_message("skipped: this user may not mount a small disk in a namespace of its own\n");
        skip();
    }
    write_state(project, 1);
    for (int free_kb = 0; free_kb < 500; free_kb += 44) {
        put_file(
            project, "run.sh",
            format(
                "mount -t tmpfs -o size=2m none disk && cd disk && cp -r ../kiln.toml ../models '%s/build' . || exit\n"
                "cat /dev/zero > filler; truncate -s -%dK filler; kiln build\n"
                "rm -rf ../build; cp -r build ..; rm filler; kiln build && diff -r build '%s/build'\n",
                states[0], free_kb, states[1]));
        const char *said = run_ok(project, "unshare -rm sh run.sh").out;
        if (free_kb == 0) {
            assert_contains(said, "No space left on device");
            assert_output_is(project, 0);
        }
        run_ok(project, "python3 -m json.tool build/manifest.json && cp '%s/build/manifest.json' build", states[0]);
        assert_each_file_is_whole(project);
    }
}

TEST(a_read_only_folder_changes_nothing)
{
    const char *project = built_project("read_only");
    const char *unprivileged = geteuid() == 0 ? "setpriv --bounding-set=-dac_override" : "";
    for (int all = 0; all < 2; all++) { // the second time, only the manifest cannot be written
        write_state(project, 1);
        Run run =
            run_in(project, "chmod %s a-w build .kiln-cache; %s kiln build; status=$?; chmod -R u+w .; exit $status",
                   all ? "" : "-R", unprivileged);
        assert_int_equal(run.status, 1);
        assert_contains(run.out, "Permission denied");
        assert_output_is(project, 0);
    }
    run_ok(project, "chmod a-w .kiln-cache; %s kiln build; status=$?; chmod u+w .kiln-cache; exit $status",
           unprivileged);
    assert_output_is(project, 1);
}

TEST(builds_at_once_agree)
{
    const char *project = built_project("raced");
    for (int round = 1; round <= 12; round++) {
        write_state(project, round % 2);
        if (round % 3 == 0) run_ok(project, "rm -rf .kiln-cache build");
        run_ok(project, "echo %s | xargs -P 6 -n 1 kiln build", round > 6 ? "m0 m1 m2 m3 m4 m5" : "-j1 -j2 --force");
        assert_output_is(project, round % 2);
        assert_contains(run_ok(project, "kiln build").out, " 0 files written");
    }
}

RUN_TESTS(CASE(a_build_killed_at_any_moment_does_no_harm), CASE(files_placed_just_before_a_kill_are_not_left_behind),
          CASE(a_full_disk_changes_nothing), CASE(a_read_only_folder_changes_nothing), CASE(builds_at_once_agree))

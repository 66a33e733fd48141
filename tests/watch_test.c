// `kiln watch`, driven as editors drive it.
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/files.h"
#include "support/support.h"

static const char BALL[] = "parts: [{ color: red, sphere: { radius: 0.5, at: [0, 0.5, 0] } }]\n";

static pid_t watcher;

static const char *start_watching(const char *name, const char *options)
{
    const char *project = new_project(name);
    put_model(project, "a", BALL);
    watcher = (pid_t)strtol(run_ok(project, "kiln watch %s > log 2>&1 & echo $!", options).out, NULL, 10);
    return project;
}

static int stop_watching(void **state)
{
    (void)state;
    return watcher > 0 ? kill(watcher, SIGTERM) : 0; // fails if it has died
}

static void await(const char *project, const char *condition)
{
    for (int tries = 0; run_in(project, "%s", condition).status; tries++) {
        if (tries == 1500) fail_msg("`%s` never came true:\n%s", condition, get_file(project, "log").data);
        usleep(10000);
    }
}

TEST(edits_additions_and_deletions_are_followed)
{
    const char *project = start_watching("following", "--explain");
    await(project, "grep Watching log");
    run_ok(project, "sed s/red/blue/ models/a.kiln.yaml > models/.a.swp && mv models/.a.swp models/a.kiln.yaml");
    await(project, "grep '#2f6fd0' build/models/a.glb");
    run_ok(project, "mv models/a.kiln.yaml models/a.kiln.yaml~ && sed s/blue/gold/ models/*~ > models/a.kiln.yaml");
    await(project, "grep '#f2c14e' build/models/a.glb");
    run_ok(project, "cp -r palettes new && sed -i s/f2c14e/123456/ new/* && rm -r palettes && mv new palettes");
    await(project, "grep '#123456' build/models/a.glb");
    run_ok(project, "sed -i s/123456/654321/ palettes/*");
    await(project, "grep '#654321' build/models/a.glb");
    put_model(project, "b", BALL);
    await(project, "test -e build/models/b.glb");
    run_ok(project, "rm models/a.kiln.yaml");
    await(project, "test ! -e build/models/a.glb");
    run_ok(project, "sed -i 's/\"glb\"/\"vault\"/' kiln.toml");
    await(project, "test -e build/content.vault");
    assert_true(file_write(format("%s/textures/deep/t.png", project),
                           png_encode(test_arena, image_create(test_arena, 2, 2, 3))));
    await(project, "kiln vault list build/content.vault | grep textures/deep/t.ktex");
    run_ok(project, "sleep 0.3; cp log before; sleep 0.3; cmp log before"); // its own writing does not wake it
}

TEST(it_survives_errors_and_notices_their_mending)
{
    const char *project = start_watching("surviving", "--preview");
    await(project, "grep Watching log && ls previews/a/*.png");
    put_model(project, "a", "parts: [");
    await(project, "grep E001 log");
    run_ok(project, "cp kiln.toml good && echo 'nonsense' >> kiln.toml");
    await(project, "grep E000 log");
    const char *elsewhere = new_folder("elsewhere");
    put_model(project, "b",
              "parts: [{ color: red, box: { size: [1, 1, 1] },\n"
              "  decal: { image: ../elsewhere/art/d.png, at: [0, 0, 0.5], size: [0.5, 0.5] } }]");
    run_ok(project, "cat good > kiln.toml");
    await(project, "grep E011 log");
    assert_true(
        file_write(format("%s/art/d.png", elsewhere), png_encode(test_arena, image_create(test_arena, 2, 2, 4))));
    await(project, "ls build/models/a.glb build/models/b.glb previews/b/*.png");
}

TEST(it_needs_a_project)
{
    assert_int_equal(run_in("/", "timeout 20 kiln watch").status, 1);
}

RUN_TESTS(cmocka_unit_test_teardown(edits_additions_and_deletions_are_followed, stop_watching),
          cmocka_unit_test_teardown(it_survives_errors_and_notices_their_mending, stop_watching),
          CASE(it_needs_a_project))

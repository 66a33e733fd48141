// kiln.h, as a C program uses it. python/tests checks the heightfield's numbers, and engine_install_test.c the library.
#include <malloc.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "kiln/kiln.h"
#include "support/support.h"

static double volume_of(KilnMeshes meshes)
{
    double volume = 0;
    for (const KilnMesh *mesh = meshes.items; mesh < meshes.items + meshes.count; mesh++) {
        const Vec3 *points = (const Vec3 *)mesh->positions;
        for (const uint32_t *at = mesh->indices; at < mesh->indices + 3 * mesh->triangle_count; at += 3)
            volume += vec3_dot(points[at[0]], vec3_cross(points[at[1]], points[at[2]])) / 6;
    }
    return volume;
}

static KilnModel *compile(const char *text)
{
    put_model(shared_project(), "thing", text);
    KilnProject *project = kiln_project_open(shared_project());
    KilnModel *model = kiln_model_compile(project, "thing", 2);
    kiln_project_release(project);
    return model;
}

TEST(a_project_lists_its_models_or_says_why_not)
{
    const char *folder = new_project("api");
    put_model(folder, "b", "");
    put_model(folder, "a", "");
    KilnProject *project = kiln_project_open(format("%s/models", folder));
    assert_int_equal(kiln_project_findings(project).count, 0);
    assert_int_equal(kiln_project_model_count(project), 2);
    assert_string_equal(kiln_project_model_name(project, 1), "b");
    assert_null(kiln_project_model_name(project, 2));
    kiln_project_release(project);

    put_file(folder, "kiln.toml", "\nexprot = 1\n");
    project = kiln_project_open(folder);
    assert_true(kiln_project_findings(project).error_count == 1 && kiln_project_findings(project).items[0].line == 2);
    KilnModel *model = kiln_model_compile(project, "a", 0);
    assert_int_equal(kiln_model_findings(model).error_count, 1);
    kiln_model_release(model);
    kiln_project_release(project);
}

TEST(a_model_gives_its_meshes_and_warnings_after_its_project_is_gone)
{
    KilnModel *model =
        compile("budget: 2000\nlod: [400]\nparts: [{ sphere: { at: [0, 2, 0], radius: 1 }, color: red }]");
    KilnFindings findings = kiln_model_findings(model);
    assert_true(findings.count == 1 && findings.error_count == 0);
    assert_string_equal(findings.items[0].rule, "W106");
    assert_int_equal(kiln_model_level_count(model), 2);
    assert_near(volume_of(kiln_model_meshes(model, 0)), 4 * M_PI / 3, 0.02);
    assert_in_range(kiln_model_meshes(model, 1).items[0].triangle_count, 300, 400);
    assert_string_equal(kiln_model_meshes(model, 1).items[0].id, "root");
    assert_int_equal(kiln_model_meshes(model, 2).count, 0);
    assert_near(kiln_model_bounds(model).max[1], 3, 0.01);
    assert_null(kiln_model_heightfield(model));
    kiln_model_release(model);
}

TEST(a_broken_model_has_only_findings)
{
    KilnModel *model = compile("parts:\n  - { sphere: { at: [0, 1, 0], radius: 1 }, colr: red }");
    KilnFinding finding = kiln_model_findings(model).items[0];
    assert_true(finding.is_error && finding.line == 2 && str_ends_with(finding.path, "models/thing.kiln.yaml"));
    assert_string_equal(finding.where, "parts[0].colr");
    assert_contains(finding.fix, "'color'");
    assert_true(kiln_model_level_count(model) == 0 && kiln_model_meshes(model, 0).count == 0);
    kiln_model_release(model);
}

TEST(a_terrain_gives_heights_and_a_mesh_for_each_tile)
{
    KilnModel *model =
        compile("terrain: { size: 64, shapes: [hill: { at: [4, 0], radius: 10, height: 6 }], splat: [grass: green] }");
    double heights[2];
    kiln_heightfield_height(kiln_model_heightfield(model), (double[]){4, 9}, (double[]){0, 0}, 2, heights);
    assert_true(heights[0] == 6 && heights[1] == 3);
    assert_string_equal(kiln_heightfield_layer_name(kiln_model_heightfield(model), 0), "grass");
    KilnMeshes tiles = kiln_model_meshes(model, 2);
    assert_true(tiles.count == 4 && tiles.items[3].triangle_count == 2 * (16 * 16 + 4 * 16) && tiles.items[3].colors);
    assert_ptr_equal(kiln_model_meshes(model, 2).items, tiles.items);
    kiln_model_release(model);
}

// In a child, so that the limit ends with it. Each round allows more, and so fails at another step, on any thread.
static int compile_under_limits(void)
{
    put_model(shared_project(), "hungry",
              "budget: 20000\nparts: [{ sphere: { radius: 0.5 }, color: red, noise: { amount: 0.05, scale: 0.1 } "
              "}]\norigin: base");
    KilnProject *project = kiln_project_open(shared_project());
    for (int megabytes = 0; megabytes < 400; megabytes += 1 + megabytes / 4) {
        struct rlimit limit;
        getrlimit(RLIMIT_DATA, &limit);
        struct mallinfo2 heap = mallinfo2();
        limit.rlim_cur = heap.arena + heap.hblkhd + ((rlim_t)megabytes << 20);
        setrlimit(RLIMIT_DATA, &limit);
        KilnModel *model = kiln_model_compile(project, "hungry", 2);
        limit.rlim_cur = limit.rlim_max;
        setrlimit(RLIMIT_DATA, &limit);
        KilnFindings findings = kiln_model_findings(model);
        if (!findings.error_count) return megabytes > 0 && volume_of(kiln_model_meshes(model, 0)) > 0.4 ? 0 : 2;
        if (!strstr(findings.items[0].cause, "memory") || kiln_model_level_count(model)) return 3;
        kiln_model_release(model);
        if (mallinfo2().uordblks + mallinfo2().hblkhd > heap.uordblks + heap.hblkhd + (256 << 10)) return 4;
    }
    return 5;
}

TEST(running_out_of_memory_is_a_finding_and_the_host_goes_on)
{
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    skip(); // a sanitizer has a heap of its own
#endif
    int status;
    pid_t child = fork();
    if (!child) _exit(compile_under_limits());
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
}

RUN_TESTS(CASE(a_project_lists_its_models_or_says_why_not),
          CASE(a_model_gives_its_meshes_and_warnings_after_its_project_is_gone), CASE(a_broken_model_has_only_findings),
          CASE(a_terrain_gives_heights_and_a_mesh_for_each_tile),
          CASE(running_out_of_memory_is_a_finding_and_the_host_goes_on))

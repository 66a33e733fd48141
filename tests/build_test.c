// The real program, as users run it.
#include "base/files.h"
#include "support/support.h"

static const char CUBE[] = "parts: [{ color: red, box: { size: [1, 1, 1], at: [0, 0.5, 0] } }]\n";

static json_t *manifest_of(const char *project)
{
    return parse_json((const char *)get_file(project, "build/manifest.json").data);
}

TEST(every_starter_builds_without_a_finding)
{
    const char *project = new_project("starters");
    run_ok(project, "kiln new model a --description 'x: \"é\" #1' && kiln new model b --template=prop && kiln new "
                    "model c --temp bean --class hero");
    assert_string_equal(run_ok(project, "cd models && kiln lint").out, "3 models: 0 errors, 0 warnings\n");
    json_t *result = parse_json(run_ok(project, "kiln --json build").out);
    assert_string_equal(json_printed(result, "models"), "[\"a\",\"b\",\"c\"]");
    assert_string_equal(json_string_value(json_at(manifest_of(project), "models.a.description")), "x: \"é\" #1");
    assert_string_equal(json_printed(manifest_of(project), "models.c.class"), "\"hero\"");
    assert_string_equal(json_printed(parse_json(run_ok(project, "kiln build --json").out), "written"), "[]");
    assert_int_equal(run_in(project, "kiln new model a").status, 1);
    assert_int_equal(run_in(project, "kiln init").status, 1);
}

TEST(the_examples_build_without_a_finding)
{
    const char *project = copy_project("examples", KILN_SOURCE "/examples");
    assert_string_equal(json_printed(parse_json(run_ok(project, "kiln build --json").out), "findings"), "[]");
}

TEST(the_manifest_and_the_glb_agree_on_names)
{
    const char *project = new_project("names");
    assert_true(
        file_write(format("%s/decals/a.png", project), png_encode(test_arena, image_create(test_arena, 300, 2, 4))));
    put_model(
        project, "m",
        "origin: center\nnode_prefix: K_\nskin: soft\nlod: [200]\nvariants: { cold: { swap: { red: blue } } }\nparts:\n"
        "  - { color: red, sphere: { radius: 0.5, at: [0, 0.5, 0] }, uv: spherical, attr: { sway: 3 },\n"
        "      decal: { image: decals/a.png, at: [0, 0.5, 0.5], size: [0.2, 0.2] } }\n"
        "  - { color: gold, material: glow, id: hat, box: { size: [0.2, 0.2, 0.2], at: [0, 1, 0] } }\n"
        "rig: { hat: { separate: true, meta: { hp: 3, tag: \"no\" }, sockets: { top: [0, 1.1, 0] } } }\n"
        "animations: { Nod: { fps: 4, poses: [{ hat: { offset: [0, 0.1, 0] } }, {}] } }");
    run_ok(project, "kiln build");
    json_t *manifest = manifest_of(project), *glb = glb_json(get_file(project, "build/models/m.cold.glb"));
    assert_string_equal(json_printed(manifest, "files"),
                        "[\"models/m.cold.glb\",\"models/m.glb\",\"models/m.lod1.glb\",\"manifest.json\"]");
    assert_string_equal(json_printed(manifest, "models.m.parts.hat.meta"), "{\"hp\":3,\"tag\":\"no\"}");
    assert_string_equal(json_printed(manifest, "models.m.parts.hat.mesh_node"), "\"root/hat/K_hat\"");
    assert_string_equal(json_printed(manifest, "models.m.parts.hat.sockets.top"),
                        "{\"node\":\"hat_top\",\"offset\":[0.0,0.1,0.0],\"position\":[0.0,1.1,0.0]}");
    assert_string_equal(json_printed(manifest, "models.m.animations.Nod"),
                        "{\"duration\":0.5,\"fps\":4.0,\"frames\":2,\"gltf_name\":\"Nod-loop\",\"interpolation\":"
                        "\"linear\",\"loop\":true,"
                        "\"start\":{\"hat\":{\"offset\":[0.0,0.1,0.0],\"rotate\":[0.0,0.0,0.0]}}}");
    assert_string_equal(json_printed(manifest, "models.m.uv.set"), "\"TEXCOORD_1\"");
    assert_vec3_near(json_vec3(manifest, "models.m.origin"), vec3(0, 0.55f, 0), 0.003f);
    assert_vec3_near(json_vec3(glb, "nodes.0.translation"), vec3(0, -0.55f, 0), 0.003f);
    static const char *const NODES[] = {"root", "hat", "hat_top", "kiln_skeleton", "K_mesh", "K_hat"};
    for (int i = 0; i < COUNT_OF(NODES); i++)
        assert_string_equal(json_string_value(json_at(glb, format("nodes.%d.name", i))), NODES[i]);
    assert_string_equal(json_printed(glb, "materials.1.name"), "\"default_red_decal0#2f6fd0\"");
    assert_string_equal(json_printed(glb, "samplers.0.minFilter"), "9987");
}

TEST(a_broken_model_keeps_its_last_output_and_the_rest_still_build)
{
    const char *project = new_project("broken");
    put_model(project, "a", CUBE);
    run_ok(project, "kiln build");
    Bytes good = get_file(project, "build/models/a.glb");
    put_model(project, "a", "parts: [");
    put_model(project, "b", CUBE);
    Run run = run_in(project, "kiln build");
    assert_int_equal(run.status, 1);
    assert_contains(run.out, "models/a.kiln.yaml:");
    assert_true(same_bytes(good, get_file(project, "build/models/a.glb")));
    assert_string_equal(json_printed(manifest_of(project), "files"),
                        "[\"models/a.glb\",\"models/b.glb\",\"manifest.json\"]");
    assert_string_equal(json_printed(manifest_of(project), "models.a.triangles"), "12");
}

TEST(a_write_that_fails_or_is_killed_leaves_the_last_output)
{
    const char *project = new_project("full_disk");
    put_model(project, "a", CUBE);
    run_ok(project, "kiln build");
    Bytes good = get_file(project, "build/models/a.glb");
    put_model(project, "a", "parts: [{ color: red, sphere: { radius: 1, at: [0, 1, 0] } }]");
    assert_contains(run_in(project, "trap '' XFSZ; ulimit -f 16; kiln build").out, "cannot write");
    assert_true(run_in(project, "ulimit -c 0; ulimit -f 16; kiln build").status > 128);
    assert_true(same_bytes(good, get_file(project, "build/models/a.glb")));
    assert_string_equal(run_ok(project, "kiln build >/dev/null; ls -A build/models").out, "a.glb\n");
}

TEST(only_kilns_own_files_are_deleted)
{
    const char *project = new_project("deleting");
    put_model(project, "a", CUBE);
    put_model(project, "b", CUBE);
    run_ok(project,
           "kiln build && rm models/b.kiln.yaml && touch build/models/mine.txt && ln -s .. build/up && kiln build a");
    assert_true(has_file(project, "build/models/b.glb"));
    run_ok(project, "sed -i 's|\"models/a.glb\",|&\"../BRIEF.md\", \"up/STYLE.md\",|; T; :a; n; ba' "
                    "build/manifest.json && kiln build");
    assert_false(has_file(project, "build/models/b.glb"));
    assert_true(has_file(project, "build/models/mine.txt") && has_file(project, "BRIEF.md") &&
                has_file(project, "STYLE.md"));

    put_file(project, "build/manifest.json", "{\"name\": \"a web app\"}");
    assert_contains(run_in(project, "kiln build").out, "not Kiln's");
    run_ok(project, "rm -r build");
}

TEST(the_command_line_explains_itself)
{
    const char *folder = new_folder("usage");
    assert_contains(run_ok(folder, "kiln --version").out, "kiln 0.");
    assert_contains(run_ok(folder, "kiln lint --help").out, "--fast");
    Run run = run_in(folder, "kiln biuld --json");
    assert_int_equal(run.status, 2);
    assert_string_equal(run.out, "");
    assert_contains(run.err, "did you mean 'build'?");
    assert_int_equal(run_in(folder, "kiln new model").status, 2);
    assert_string_equal(json_printed(parse_json(run_in(folder, "kiln build --json").out), "findings.0.rule"),
                        "\"E000\"");
}

TEST(a_terminal_gets_a_caret_and_colour)
{
    const char *folder = new_folder("terminal");
    put_file(folder, "m.kiln.yaml", "parts:\n  - { colr: red }\n");
    assert_string_equal(
        run_in(folder, "kiln lint m.kiln.yaml | head -1").out,
        "m.kiln.yaml:2: error E002 [parts[0].colr]: a part has no field 'colr'; did you mean 'color'?\n");
    assert_contains(run_in(folder, "TERM=xterm NO_COLOR= script -qc 'kiln lint m.kiln.yaml' /dev/null").out,
                    "\033[1;31m");
    const char *plain = run_in(folder, "NO_COLOR=1 script -qc 'kiln lint m.kiln.yaml' /dev/null").out;
    assert_contains(plain, "    2 |   - { colr: red }\r\n      |       ^");
    assert_null(strchr(plain, '\033'));
}

TEST(the_reference_demo_builds_as_published)
{
    const char *tool = shared_path("tools/check-build");
    run_ok(new_folder("demo"), "python3 '%s' --kiln '%s' --glb-only '%s'", tool, KILN_PROGRAM,
           shared_path("corpus/demo"));
}

RUN_TESTS(CASE(every_starter_builds_without_a_finding), CASE(the_examples_build_without_a_finding),
          CASE(the_manifest_and_the_glb_agree_on_names),
          CASE(a_broken_model_keeps_its_last_output_and_the_rest_still_build),
          CASE(a_write_that_fails_or_is_killed_leaves_the_last_output), CASE(only_kilns_own_files_are_deleted),
          CASE(the_command_line_explains_itself), CASE(a_terminal_gets_a_caret_and_colour),
          CASE(the_reference_demo_builds_as_published))

// Terrains, scatters, effects and scenes in real Godot.
#include "build/verify_godot.h"
#include "support/godot_support.h"

static const char *scenery_project(const char *name)
{
    const char *root = new_project(name);
    put_model(root, "land_col",
              "terrain:\n  size: [24, 16]\n  cell: 0.25\n  chunk: 8\n  lod: [10, 30]\n  collision: 2\n"
              "  shapes: [noise: { scale: 9, height: 2 }]\n  splat: [grass: green, 'a \"é\"': { color: red, height: { "
              "above: 0 } }]");
    put_model(root, "bare",
              "style: toon\nterrain: { size: 32, lod: [], skirt: 0, collision: false, splat: [grass: green] }");
    put_model(root, "bush",
              "budget: 300\nlod: [400, 100, 40]\norigin: [1, 0.5, 2]\nnode_prefix: m_\nskin: none\nrig: { root: { "
              "pivot: [0, 1, 0] } }\n"
              "parts:\n  - { sphere: { at: [1, 0.5, 2], radius: 0.5 }, color: green }\n"
              "  - { sphere: { at: [1, 1, 2], radius: 0.3 }, color: red, material: glow }\nvariants: { dry: { swap: { "
              "green: gold } } }");
    put_model(root, "chip",
              "style: toon\norigin: center\nparts: [{ box: { at: [0, 0.1, 0], size: [0.2, 0.2, 0.2] }, color: red }]");
    put_model(root, "thicket",
              "scatter:\n  onto: land_col\n  chunk: 10\n  place:\n"
              "    - { model: [bush, bush.dry], density: 0.1, lod: [5, 10, 20], tilt: 20, scale: [1, 2], tint: 0.3 }\n"
              "    - { model: bush, density: 0.05, lod: [5, 10, 20], visible: 15 }\n    - { model: chip, density: 0.1, "
              "align: 1 }");
    put_model(root, "burst",
              "effect:\n  floor: 0\n  loop: true\n  emit:\n"
              "    - { model: chip, count: 9, at: [0, 1, 0], burst: 3, gravity: 9, life: 3, spin: 90, fade: { 0: 1, 1: "
              "0 } }\n"
              "    - { model: bush, count: 9, delay: [0, 1], burst: 2, gravity: -1, drag: 2, scale: { 0: 0, 1: 2 }, "
              "fade: 0.5 }");
    put_model(root, "pop", "effect: { emit: [{ model: chip, count: 2, heat: { 0: 3, 1: 0 } }] }");
    put_file(root, "game/project.godot", "config_version=5\n");
    return root;
}

static const Project *build_with(const char *root, const char *folder, const char *settings)
{
    put_file(
        root, "kiln.toml",
        format("default_palette = 'main'\noutput_dir = 'game/%s'\nexport = ['glb', 'godot']\n%s\n", folder, settings));
    run_ok(root, "kiln build");
    return project_open(test_arena, &(Findings){.arena = test_arena}, root);
}

// Each fault on a line.
static const char *faults_of(const Project *const *projects, int count)
{
    Findings findings = {.arena = test_arena};
    bool ok = verify_godot(test_arena, &findings, projects, count).ok;
    assert_int_equal(ok, findings.list.count == 0);
    Buffer text = {.arena = test_arena};
    for (int i = 0; i < findings.list.count; i++)
        buffer_print(&text, "%s\n", findings.list.items[i].cause);
    return buffer_text(&text);
}

TEST(they_pass_under_every_setting)
{
    need_godot();
    const char *root = scenery_project("scenery_settings");
    const Project *projects[] = {build_with(root, "plain", ""),
                                 build_with(root, "atlas", "atlas = true\nvariant_glbs = false"),
                                 build_with(root, "colors", "vertex_colors = true")};
    assert_string_equal(faults_of(projects, COUNT_OF(projects)), "");
}

TEST(scenes_of_instances_pass)
{
    need_godot();
    const char *root = scenery_project("scenes");
    run_ok(root, "rm models/land_col.* models/bare.* models/thicket.* models/burst.* models/pop.*");
    put_model(root, "knob", "budget: 200\nnormal_map: 256\nparts: [{ sphere: { radius: 0.2 }, color: red }]");
    put_model(root, "yard",
              "lod: [1000]\ncollision: parts\ninstances: [{ model: bush, rotate: [0, 30, 0], scale: 2 }, "
              "{ model: chip }, { model: bush, at: [3, 0, 0] }, { model: knob, at: [0, 1, 0] }]");
    put_model(root, "waver",
              "skin: soft\nparts: [{ id: arm, capsule: { from: [0, 0, 0], to: [0, 1, 0], radius: 0.1 }, color: red }]\n"
              "instances: [{ model: chip, id: arm, rotate: [0, 30, 0] }, { model: knob, id: arm, at: [0, 1, 0] }]");
    put_model(root, "town", "instances: [{ model: yard }]");
    const Project *projects[] = {build_with(root, "plain", ""), build_with(root, "atlas", "atlas = true")};
    assert_string_equal(faults_of(projects, COUNT_OF(projects)), "");
    assert_contains((const char *)get_file(root, "game/plain/models/yard.tscn").data,
                    "[node name=\"knob\" parent=\"root/kiln_ref_knob_3\" instance=");
}

TEST(verifying_finds_a_fault_in_each)
{
    need_godot();
    const char *root = scenery_project("scenery_faults");
    run_ok(root, "cp models/pop.kiln.yaml models/fizz.kiln.yaml");
    const Project *project = build_with(root, "out", "");
    run_ok(format("%s/game/out/models", root),
           "sed -i 's/^transform = Transform3D(0.5, 0, 0, 0, 0.5,/transform = Transform3D(0.5, 0, 0, 0, 0.6,/' "
           "land_col.tscn && "
           "sed -i '0,/^buffer = PackedFloat32Array([^,]*/s//buffer = PackedFloat32Array(7/' thicket.tscn && "
           "sed -i 's/kiln_visible = 15/kiln_visible = 18/' thicket.tscn && "
           "sed -i 's|seconds \\* seconds / 2|seconds * seconds|' burst.effect.tscn && "
           "sed -i 's/finished.emit()/pass/' pop.effect.tscn && sed -i 's/heat\\\\\", heat)/heat\\\\\", 1)/' "
           "fizz.effect.tscn");
    const char *faults = faults_of(&project, 1);
    assert_contains(faults, "a ray does not meet the ground");
    assert_contains(faults, "has instance 0 out of place");
    assert_contains(faults, "to 18.0 m");
    assert_contains(faults, "m out of place");
    assert_contains(faults, "finishes 0 times");
    assert_contains(faults, "does not have the heat");
}

TEST(the_reference_valley_and_meadow_pass)
{
    need_godot();
    const char *root = copy_project("valley", shared_path("corpus/terrain"));
    put_file(root, "godot/project.godot", "config_version=5\n");
    json_t *findings = json_at(parse_json(run_ok(root, "kiln build --verify-godot --json").out), "findings");
    // The noise on its boulder, bush and tree reaches a few millimetres under the ground.
    assert_int_equal(json_array_size(findings), 3);
    for (int i = 0; i < 3; i++)
        assert_string_equal(json_printed(findings, format("%d.rule", i)), "\"W123\"");
}

RUN_TESTS(CASE(they_pass_under_every_setting), CASE(scenes_of_instances_pass), CASE(verifying_finds_a_fault_in_each),
          CASE(the_reference_valley_and_meadow_pass))

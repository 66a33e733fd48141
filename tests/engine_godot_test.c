// The Godot export in the real engine. Starting Godot is slow, so each test asks one run about many things.
#include "base/files.h"
#include "build/verify_godot.h"
#include "external/godot.h"
#include "formats/godot_config.h"
#include "support/godot_support.h"

static const char *const SETTINGS[] = {
    "",
    "atlas = true",
    "atlas = true\natlas_ao = true",
    "vertex_colors = true",
    "merge_rigid = true",
    "godot_bonemap = true",
    "variant_glbs = false",
};

typedef LIST(const Project *) ProjectList;

static const Project *open_project(const char *root)
{
    return project_open(test_arena, &(Findings){.arena = test_arena}, root);
}

static void print_findings(const Findings *findings)
{
    for (const Finding *f = findings->list.items; f < findings->list.items + findings->list.count; f++)
        print_message("%s: %s\n", f->where ? f->where : "", f->cause);
}

static Findings verify(ProjectList projects, bool should_pass)
{
    Findings findings = {.arena = test_arena};
    GodotVerdict verdict = verify_godot(test_arena, &findings, projects.items, projects.count);
    if (should_pass) print_findings(&findings);
    assert_int_equal(verdict.ok, should_pass);
    return findings;
}

// Builds the project once for each setting, into folders of one game.
static void verify_under_every_setting(const char *root)
{
    const char *game = format("%s-game", root);
    put_file(game, "project.godot", "config_version=5\n");
    run_ok(root, "sed -i '/^output_dir/d; /^export/d' kiln.toml");
    const char *plain = (const char *)get_file(root, "kiln.toml").data;
    ProjectList projects = {0};
    for (int i = 0; i < COUNT_OF(SETTINGS); i++) {
        put_file(
            root, "kiln.toml",
            format("output_dir = '%s/a \"é\" %d'\nexport = ['glb', 'godot']\n%s\n%s", game, i, SETTINGS[i], plain));
        run_ok(root, "kiln build");
        LIST_PUSH(test_arena, projects, open_project(root));
    }
    verify(projects, true);
}

// A helmet made around the head of a character in another file.
static void add_attachment(const char *project, const char *character)
{
    run_ok(project, "mkdir -p imports && cp '%s' imports/wearer.glb", character);
    put_model(project, "cap",
              "fit_to: { file: imports/wearer.glb, bone: head }\nbudget: 300\nlod: [100]\ncollision: convex\n"
              "parts: [{ cone: { at: [0.1, 2.6, 0.2], radius: 0.2, height: 0.3 }, color: '#2f6fd0' }]\n");
}

static const char *awkward_models(const char *name)
{
    const char *art = godot_fixture(name);
    run_ok(art, "kiln build guard");
    add_attachment(art, "../game/assets/kiln/models/guard.glb");
    return art;
}

TEST(awkward_models_pass_under_every_setting)
{
    need_godot();
    verify_under_every_setting(awkward_models("settings"));
}

TEST(the_examples_pass_under_every_setting)
{
    need_godot();
    verify_under_every_setting(copy_examples("examples"));
}

TEST(the_demo_passes_under_every_setting)
{
    need_godot();
    const char *demo = copy_project("demo", shared_path("corpus/demo"));
    add_attachment(demo, shared_path("corpus/imports/kaykit-adventurers-2/Knight.glb"));
    verify_under_every_setting(demo);
}

static const struct {
    const char *model, *damage, *fault; // the damage is a command, run among the model's files
} BREAKAGES[] = {
    {"shapes", "truncate -s 300 shapes.glb", "shapes.glb does not load"},
    {"walker", "echo no >walker.teal.glb", "walker.teal.glb does not load"},
    {"walker", "sed -i 's/^visible = true/visible = false/' walker.tscn", "walker.lod1.glb is never shown"},
    {"walker", "sed -i 's|override/0|override/9|' walker.teal.tscn", "has no material"},
    {"walker", "sed -i 's|compress/mode=0|compress/mode=1|' walker.palette.png.import", "changed the pixels"},
    {"walker", "sed -i '/import_script/d; /use_name/d' walker.glb.import", "'walk' has lost events"},
    {"head", "sed -i '/^visible = false/d' head.tscn", "'tuft' does not start hidden"},
    {"head", "sed -i 's/name=\"head_mesh\"/name=\"other\"/' head.tanned.tscn", "has vanished"},
    {"head", "sed -i 's/void vertex/nonsense vertex/' ../shared/outline.shader.tres", "a shader does not compile"},
    {"cart", "rm cart.glb.import", "'front_wheel' is neither a node nor a bone"},
    {"cart", "true", "'bicycle' should not loop"},
    {"moves", "rm moves.glb.import", "does not load as an AnimationLibrary"},
    {"guard", "sed -i '/bone_map.Head/d' guard.bonemap.tres", "'head' is neither a node nor a bone"},
    {"arch_box", "sed -i 's/^transform = .*/position = Vector3(1, 0, 0)/' arch_box.tscn", "out of place"},
    {"arch_mesh", "echo '[nonsense' >arch_mesh.tscn", "arch_mesh.tscn does not load"},
    {"cap",
     "sed -i '/^metadata.kiln_style/a [node name=\"root\" parent=\"cap_on_head\"]\\nscale = Vector3(2, 2, 2)' cap.tscn",
     "from where it was made"},
    {"looks", "sed -i 's/name=\"Sun\"/name=\"Moon\"/' ../looks/inked.tscn", "has no Sun"},
};

static bool is_reported(const Findings *findings, const char *model, const char *fault)
{
    for (const Finding *f = findings->list.items; f < findings->list.items + findings->list.count; f++)
        if (f->where && str_ends_with(f->where, model) && strstr(f->cause, fault)) return true;
    return false;
}

TEST(each_kind_of_broken_output_fails)
{
    need_godot();
    ProjectList projects = {0};
    const char *art = awkward_models("broken");
    add_settings(art, "atlas = true\ngodot_bonemap = true");
    run_ok(art, "kiln build");
    // The guard's scene needs the carrier, so that is broken in a copy.
    run_ok(art, "cp -r . ../copy && cd ../copy && sed -i s,assets/kiln,other, kiln.toml && kiln build moves");
    LIST_PUSH(test_arena, projects, open_project(art));
    LIST_PUSH(test_arena, projects, open_project(path_absolute(test_arena, format("%s/../copy", art))));
    for (int i = 0; i < COUNT_OF(BREAKAGES); i++)
        run_ok(format("%s/../game/%s/models", art, str_equal(BREAKAGES[i].model, "moves") ? "other" : "assets/kiln"),
               "%s", BREAKAGES[i].damage);
    Findings findings = verify(projects, false);
    run_ok(art, "find .. -name '*.glb' -delete"); // or they would go to the glTF validator
    for (int i = 0; i < COUNT_OF(BREAKAGES); i++) {
        if (is_reported(&findings, BREAKAGES[i].model, BREAKAGES[i].fault)) continue;
        print_findings(&findings);
        fail_msg("nothing says of %s: %s", BREAKAGES[i].model, BREAKAGES[i].fault);
    }
}

TEST(the_command_reports_and_leaves_the_game_alone)
{
    need_godot();
    const char *art = godot_fixture("command"), *list = "find ../game -type f | sort | xargs md5sum";
    put_file(art, "../game/project.godot", "[rendering]\nrenderer/rendering_method=\"gl_compatibility\"\n");
    run_ok(art, "kiln build arch_box root");
    const char *before = run_ok(art, "%s", list).out;
    assert_string_equal(json_printed(parse_json(run_ok(art, "kiln build root --verify-godot --json").out), "godot"),
                        "{\"models\":2,\"ok\":true}");
    assert_string_equal(run_ok(art, "%s", list).out, before);
}

static const char *run_godot(const char *game, const char *arguments)
{
    Run run = run_ok(
        game,
        "XDG_CONFIG_HOME=$(realpath ..)/home XDG_DATA_HOME=$(realpath ..)/home timeout 200 '%s' --headless %s 2>&1",
        godot_find(test_arena), arguments);
    const char *complaint = strstr(run.out, "ERROR") ? strstr(run.out, "ERROR") : strstr(run.out, "WARNING");
    if (complaint) fail_msg("Godot complained: %s", complaint);
    return run.out;
}

TEST(the_showroom_runs)
{
    need_godot();
    const char *examples = copy_project("showroom", KILN_SOURCE "/examples");
    run_ok(examples, "kiln build");
    run_godot(examples, "--import");
    assert_contains(run_godot(examples, "--verbose --quit-after 3"), "res://build/models/fox.tscn");
}

static double number(const json_t *found, const char *path)
{
    return json_number_value(json_at(found, path));
}

static void check_rays(const json_t *found)
{
    static const double ARCHES[][3] = {{0.9, 0.9, 0.9}, {0.9, 0.9, -1}, {0.9, -1, -1}};
    static const char *const KINDS[] = {"box", "convex", "mesh"}, *const RAYS[] = {"post", "gap", "corner"};
    for (int i = 0; i < 9; i++)
        assert_near(number(found, format("arch_%s.%s", KINDS[i / 3], RAYS[i % 3])), ARCHES[i / 3][i % 3], 0.01);
    // Down from y = 1 onto both spheres, both capsules, the tilted box and the cone, and then between them.
    static const double DROPS[] = {0.6, 0.6, 0.6, 0.62, 0.8 - 0.2 * M_SQRT2, 0.75, -1};
    for (int i = 0; i < COUNT_OF(DROPS); i++)
        assert_near(number(found, format("shapes.%d", i)), DROPS[i], i == 5 ? 0.015 : 0.001);
    assert_near(number(found, "moved_foot"), 1 - 0.07, 0.001);
}

static void check_clips_and_levels(const json_t *found, const json_t *walker)
{
    assert_true(number(found, "leg_degrees") > 15 && number(found, "guard_leg_degrees") > 10);
    assert_string_equal(json_printed(found, "cart_clips"), "{\"bicycle\":0,\"run_cycle\":1}");
    static const char *const HINTED[] = {"front_wheel", "back-col", "lamp_noimp"};
    for (int i = 0; i < COUNT_OF(HINTED); i++)
        assert_string_equal(json_printed(found, format("cart_nodes.%s", HINTED[i])), "\"MeshInstance3D\"");
    assert_near(number(found, "wheel_degrees"), 170, 0.05);
    assert_near(number(found, "step_heights.0"), 0.45, 1e-4);
    assert_near(number(found, "step_heights.1"), 1.45, 1e-4);
    for (int k = 1; k <= 2; k++) {
        const json_t *level = json_at(found, format("levels.%d", k)), *lod = json_at(walker, format("lods.%d", k - 1));
        assert_near(number(level, "triangles"), number(lod, "triangles"), 0);
        assert_near(number(level, "begin"), number(lod, "distance"), 0.011);
        assert_near(number(found, format("levels.%d.end", k - 1)), number(level, "begin") + 0.1, 0.1);
        assert_true(json_is_true(json_at(level, "follows")));
    }
    assert_near(number(found, "levels.2.end"), 0, 0);
}

TEST(a_game_uses_the_models_across_a_rebuild)
{
    need_godot();
    const char *art = godot_fixture("game"), *game = format("%s/../game", art);
    const char *sidecar = "assets/kiln/models/walker.glb.import";
    put_file(game, sidecar, "[params]\nimport_script/path=\"res://my_import.gd\"\n");
    run_ok(art, "kiln build");
    run_godot(game, "--import");
    const char *uid = godot_config_get(test_arena, (const char *)get_file(game, sidecar).data, "remap", "uid");
    assert_non_null(uid);
    const char *list = "cat assets/kiln/models/*.import", *imported = run_ok(game, "%s", list).out;
    run_ok(art, "kiln build --force");
    assert_string_equal(run_ok(game, "%s", list).out, imported);

    add_settings(art, "atlas = true\ngodot_bonemap = true");
    run_ok(art, "sed -i 's/budget: 1500/budget: 1800/; s/color: navy/color: green/' models/walker.kiln.yaml");
    run_ok(art, "kiln build");
    run_godot(game, "--import");
    run_ok(art, "sed -i 's/700, 300/700, 200/' models/walker.kiln.yaml && kiln build"); // the base .glb stays the same
    run_godot(game, "--import");
    assert_string_equal(godot_config_get(test_arena, (const char *)get_file(game, sidecar).data, "remap", "uid"), uid);

    const char *out = run_godot(game, "--fixed-fps 60 --script play.gd");
    assert_contains(out, "FOUND ");
    const json_t *found = parse_json(strstr(out, "FOUND ") + strlen("FOUND "));
    assert_near(number(found, "surfaces"), 1, 0);
    assert_near(number(found, "materials"), 1, 0);
    assert_true(json_is_false(json_at(found, "has_script")));
    assert_string_equal(json_printed(found, "mine"),
                        "{\"casts_shadow\":0,\"has_spur\":true,\"heard\":[\"breath\",\"step\","
                        "\"step\"],\"layer\":5,\"ran_my_import_script\":true}");
    check_rays(found);
    const json_t *manifest = parse_json((const char *)get_file(game, "assets/kiln/manifest.json").data);
    check_clips_and_levels(found, json_at(manifest, "models.walker"));
}

RUN_TESTS(CASE(awkward_models_pass_under_every_setting), CASE(the_examples_pass_under_every_setting),
          CASE(the_demo_passes_under_every_setting), CASE(each_kind_of_broken_output_fails),
          CASE(the_command_reports_and_leaves_the_game_alone), CASE(the_showroom_runs),
          CASE(a_game_uses_the_models_across_a_rebuild))

// Battle damage, parts that leave LODs, the states of a preview, and mistakes in a vehicle's text.
#include "support/soup.h"

#define BOX "{ box: { at: [0, 0.5, 0], size: [1, 1, 3] }, color: red, hard: true }"
#define LID "{ box: { at: [0, 2, 0], size: [1, 0.1, 1] }, color: blue, id: lid, hard: true }"
#define CHEST "parts: [" BOX ", " LID "]\nrig: { lid: { separate: true, pivot: [0, 2, -0.5] } }\n"

static Soup damaged_soup(const Asset *asset)
{
    Asset damaged = asset_damaged(asset);
    return soup_of(ARENA_COPY(test_arena, &damaged, 1), 0);
}

TEST(damage_is_closed_and_takes_away_only_around_its_hits)
{
    static const char *const BODIES[] = {
        BOX,
        "{ loft: { axis: x, profile: airfoil, sections: [{ at: [0, 0, 0], size: [0.2, 2] }, "
        "{ at: [3, 0, -1], size: [0.05, 0.5] }] }, color: red, hard: true }",
        "{ capsule: { from: [0, 0.4, -1], to: [0, 0.4, 1], radius: 0.4 }, color: red }",
    };
    for (int seed = 0; seed < 15; seed++) {
        const char *body = BODIES[seed < 12 ? seed % 2 : 2];
        const Asset *asset = build_model(format("resolution: 0.03\nbudget: 800\nparts: [%s]\n"
                                                "damage: { hits: 5, size: 0.4, seed: %d, color: gold }",
                                                body, seed))
                                 .asset;
        Soup clean = soup_of(asset, 0), damaged = damaged_soup(asset);
        double lost = assert_solid(clean).volume - assert_solid(damaged).volume;
        assert_true(lost > 0 && lost < 5 * 0.5 * 0.5 * 0.5);
        assert_int_equal(asset->hits.count, 5);
        for (int i = 0; i < asset->hits.count; i++)
            assert_false(soup_holds(damaged, asset->hits.items[i].centre));
        assert_true(soup_area_of_color(damaged, 0xf2c14e) > 0);
        assert_near(soup_area_of_color(clean, 0xf2c14e), 0, 0);
    }
}

TEST(the_seed_alone_decides_the_damage)
{
    const char *project = new_project("seeds");
    put_model(project, "a", CHEST "damage: { seed: 1 }");
    run_ok(project, "KILN_JOBS=1 kiln build");
    Bytes first = get_file(project, "build/models/a.damaged.glb");
    put_model(project, "a", CHEST "damage: { seed: 2 }");
    run_ok(project, "kiln build");
    assert_false(same_bytes(first, get_file(project, "build/models/a.damaged.glb")));
    put_model(project, "a", CHEST "damage: { seed: 1 }");
    run_ok(project, "KILN_JOBS=3 kiln build --force");
    assert_true(same_bytes(first, get_file(project, "build/models/a.damaged.glb")));
}

TEST(only_what_is_hit_gets_a_twin)
{
    const Asset *asset = build_model(CHEST "damage: { hits: 2, size: 0.2, ids: [lid] }").asset;
    assert_false(asset->bones.items[0].has_twin);
    assert_true(asset->bones.items[1].has_twin);
}

TEST(no_scraps_float_where_a_rod_was_shot_through)
{
    for (int seed = 0; seed < 6; seed++) {
        const char *text = "parts: [" BOX ", { box: { at: [0, 1.4, 0], size: [0.02, 1, 0.02] }, color: red, id: mast, "
                           "hard: true }]\ndamage: { hits: 2, size: 0.5, ids: [mast], seed: %d }";
        assert_int_equal(assert_solid(damaged_soup(build_model(format(text, seed)).asset)).pieces, 1);
    }
}

TEST(a_godot_scene_hides_twins_and_all_node_sets_but_the_first)
{
    const char *project = new_project("godot");
    put_file(project, "project.godot", "config_version=5\n");
    run_ok(project,
           "cp '%s/tests/godot/art/models/wagon.kiln.yaml' models && "
           "kiln config set export '[\"godot\"]' && kiln build",
           KILN_SOURCE);
    const char *hidden = "grep -B1 '^visible = false' build/models/wagon.tscn | grep -o 'name=\"[a-z_]*' | cut -c7-";
    assert_string_equal(run_ok(project, "%s", hidden).out, "load\nroot_b\ndoor_b\n");
}

TEST(a_damaged_scene_keeps_its_instances)
{
    const char *project = new_project("scene");
    put_model(project, "crate", "parts: [" BOX "]");
    put_model(project, "yard", "parts: [" BOX "]\ndamage: 2\ninstances: [{ model: crate, at: [3, 0, 0] }]");
    run_ok(project, "kiln build");
    json_t *damaged = glb_json(get_file(project, "build/models/yard.damaged.glb"));
    assert_int_equal(json_array_size(json_at(damaged, "meshes")), 2);
}

TEST(hard_parts_and_cuts_leave_after_their_last_lod)
{
    const Asset *asset = build_model("lod: [30, 20]\nrig: { lid: { separate: true } }\nparts:\n- " BOX "\n"
                                     "- { box: { at: [0, 1, 0], size: [0.5, 1, 1] }, cut: true, last_lod: 1 }\n"
                                     "- { box: { at: [0, 2, 0], size: [1, 0.1, 1] }, color: red, id: lid, hard: true, "
                                     "last_lod: 0 }")
                             .asset;
    static const double VOLUMES[] = {2.85, 2.75, 3};
    for (int level = 0; level < 3; level++)
        assert_near(assert_solid(soup_of(asset, level)).volume, VOLUMES[level], 1e-5);
}

static Bytes picture(const char *project, const char *model, const char *options)
{
    run_ok(project, "kiln preview %s --views side --size 48 --bg none --frame-box -2,0,-2,2,4,2 %s", model, options);
    return get_file(project, format("previews/%s/views.png", model));
}

TEST(a_preview_shows_the_state_that_is_asked_for)
{
    const char *project = new_project("states");
    put_model(project, "chest",
              CHEST "damage: 9\nchannels: { open: { stops: { 1: { lid: { offset: [0, 2, 0] } } } } }");
    put_model(project, "raised", str_replace(test_arena, CHEST, "[0, 2,", "[0, 3,"));
    Bytes rest = picture(project, "chest", "");
    assert_true(same_bytes(picture(project, "chest", "--channel open=0"), rest));
    assert_true(same_bytes(picture(project, "chest", "--channel open=0.5"), picture(project, "raised", "")));
    assert_false(same_bytes(picture(project, "raised", ""), rest));
    assert_false(same_bytes(picture(project, "chest", "--damaged"), rest));

    const char *sets = "parts: [" BOX ", " LID ", { sphere: { at: [0, 3, 0], radius: 0.4 }, color: %s, id: ball }]\n"
                       "rig: { lid: { node_sets: [shut] }, ball: { node_sets: [toy] } }";
    put_model(project, "sets", format(sets, "red"));
    put_model(project, "green", format(sets, "green"));
    assert_true(same_bytes(picture(project, "sets", ""), picture(project, "green", "")));
    assert_false(same_bytes(picture(project, "sets", "--node-set toy"), picture(project, "green", "--node-set toy")));

    assert_contains(run_in(project, "kiln preview chest --channel opne=1").out, "did you mean 'open'");
    assert_contains(run_in(project, "kiln preview chest --channel open=-1").out, "from 0 to 1");
    assert_contains(run_in(project, "kiln preview raised --damaged").out, "no damaged state");
    assert_contains(run_in(project, "kiln preview sets --node-set toys").out, "did you mean 'toy'");
}

#define TURN "{ lid: { rotate: [9, 0, 0] } }"

static void assert_refused(const char *project, const char *name, const char *text, const char *reason)
{
    put_model(project, name, text);
    Run run = run_in(project, "kiln build %s", name);
    assert_int_equal(run.status, 1);
    assert_contains(run.out, reason);
}

TEST(mistakes_are_named)
{
    static const char *const CASES[][2] = {
        {CHEST "channels: { a: { stops: { 0: " TURN " } } }", "0 is the model at rest"},
        {CHEST "channels: { a: { stops: { -1: " TURN " } } }", "add `range: -1..1`"},
        {CHEST "channels: { a: { stops: { 1: { lad: { scale: 2 } } } } }", "did you mean 'lid'"},
        {CHEST "channels: { a: { stops: { 1: { lid: {} } } } }", "moves nothing"},
        {CHEST "channels: { a: { stops: { 1: { lid: { angle: 9 } } } } }", "no hinge"},
        {CHEST "channels: { a: { stops: { 1: " TURN " } }, b: { stops: { 1: " TURN " } } }", "moves 'lid' already"},
        {CHEST "channels: { a: { stops: { 1: " TURN " } } }\nanimations: { a: { poses: [{}, " TURN "] } }",
         "an animation has that name"},
        {CHEST "damage: { ids: [lad] }", "did you mean 'lid'"},
        {CHEST "damage: { size: 40 }", "leave nothing"},
        {CHEST "cockpit: { eye: [0, 1, 0], ids: [lad] }", "did you mean 'lid'"},
        {"skin: rigid\ndamage: 9\nparts: [" BOX ", { box: { size: [1, 1, 1] }, color: red, id: root_b, hard: true }]",
         "would also be the damaged twin"},
        {"parts: [{ sphere: { radius: 1 }, color: red, last_lod: 0 }]", "only a hard part"},
    };
    const char *project = new_project("mistakes");
    for (int i = 0; i < COUNT_OF(CASES); i++)
        assert_refused(project, "a", CASES[i][0], CASES[i][1]);
}

TEST(the_aircraft_export_refuses_what_its_engine_would)
{
    const char *project = new_project("refusals");
    run_ok(project, "kiln config set export '[\"aircraft\"]'");
    assert_refused(project, "fa-18", CHEST, "cannot name an aircraft");
    assert_refused(project, "jet_lod1", CHEST, "cannot name an aircraft");
    assert_refused(project, "jet", "skin: soft\nparts: [" BOX ", " LID "]", "soft skin");
    assert_refused(project, "jet", CHEST "texture_size: 100", "power of two");
    assert_refused(project, "jet", CHEST "channels: { rudder: { stops: { 1: " TURN " } } }", "`range: -1..1`");
    assert_refused(project, "jet", str_replace(test_arena, CHEST, "lid", "lid_b"), "taken for a damaged twin");
    assert_refused(project, "jet",
                   "skin: rigid\nparts: [" BOX ", { box: { size: [1, 1, 1] }, color: red, id: a-c, hard: true },\n"
                   "  { box: { size: [1, 1, 1], at: [1, 0, 0] }, color: red, id: a_c, hard: true }]",
                   "'a-c' and 'a_c' would both be the node 'jet_a_c'");
    assert_refused(project, "jet",
                   "skin: rigid\nparts: [" BOX ", " LID "]\nrig: { root: { sockets: { jet-lid: [0, 1, 0] } } }",
                   "'lid' and the socket 'jet-lid' of 'root' would both be the node 'jet_lid'");
    assert_contains(run_in(project, "kiln new model b --lod").out, "add --template aircraft");
    assert_contains(run_in(project, "kiln new model b --template aircraft --tex-size 100").out, "power of two");
}

RUN_TESTS(CASE(damage_is_closed_and_takes_away_only_around_its_hits), CASE(the_seed_alone_decides_the_damage),
          CASE(only_what_is_hit_gets_a_twin), CASE(no_scraps_float_where_a_rod_was_shot_through),
          CASE(a_godot_scene_hides_twins_and_all_node_sets_but_the_first), CASE(a_damaged_scene_keeps_its_instances),
          CASE(hard_parts_and_cuts_leave_after_their_last_lod), CASE(a_preview_shows_the_state_that_is_asked_for),
          CASE(mistakes_are_named), CASE(the_aircraft_export_refuses_what_its_engine_would))

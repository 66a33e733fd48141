// Built models as entities: clips, channels, parts, effects, reloads and saved worlds.
#include "support/every_trait.h"
#include "support/support.h"

static const char ROBOT[] =
    "skin: rigid\n"
    "parts:\n"
    "  - { color: red, id: body, box: { size: [1, 1, 1], at: [0, 0.5, 0] } }\n"
    "  - { color: blue, id: lid, box: { size: [0.6, 0.2, 0.6], at: [0, 1.3, 0] } }\n"
    "  - { color: gold, id: brain, box: { size: [0.2, 0.2, 0.2], at: [0, 1.1, 0] } }\n"
    "  - { color: gold, id: saw, box: { size: [0.2, 0.2, 0.2], at: [0.6, 0.5, 0] } }\n"
    "  - { color: gold, id: drill, box: { size: [0.2, 0.2, 0.2], at: [-0.6, 0.5, 0] } }\n"
    "rig:\n"
    "  body: { pivot: [0, 0, 0] }\n"
    "  lid: { parent: body, pivot: [0, 1.25, 0], separate: true, sockets: { knob: [1, 1.25, 0] } }\n"
    "  brain: { parent: body, revealed: [lid] }\n"
    "  saw: { parent: body, node_sets: [cutter] }\n"
    "  drill: { parent: body, node_sets: [miner] }\n"
    "animations:\n"
    "  rise: { fps: 1, poses: [{}, { body: { offset: [0, 2, 0] } }], events: { start: 0 } }\n"
    "  turned: { fps: 1, poses: [{ body: { rotate: [0, 90, 0] } }, { body: { rotate: [0, 90, 0] } }] }\n"
    "channels: { hatch: { stops: { 1: { lid: { rotate: [0, 0, 90] } } } } }\n"
    "effect: { emit: [{ model: chip, count: 3, at: [0, 1, 0], life: 1, gravity: 8 }] }\n";

static const char *project;
static KilnContent *content;
static KilnWorld *world;
static KilnEntity robot;

static void open_world(const char *root)
{
    content = kiln_content_open(&(KilnContentOptions){.root = root, .hot_reload = true});
    world = kiln_world_create(&(KilnWorldOptions){.content = content});
    define_every_trait(world);
    assert_true(kiln_world_start(world));
}

static void rebuild(const char *text)
{
    put_model(project, "robot", text);
    run_ok(project, "kiln build");
}

// A robot at x = 10.
static int begin(void **state)
{
    (void)state;
    if (!project) {
        project = new_project("robots");
        run_ok(project, "sed -i 's/\"glb\"/\"vault\"/' kiln.toml");
        put_model(project, "chip", "parts: [{ color: red, box: { size: [0.1, 0.1, 0.1] } }]");
    }
    rebuild(ROBOT);
    open_world(format("%s/build/content.vault", project));
    KilnTransform place = kiln_transform_at(10, 0, 0);
    robot = kiln_spawn_model(world, "models/robot.kmdl", &place);
    return !robot;
}

static int end(void **state)
{
    (void)state;
    kiln_world_destroy(world);
    kiln_content_close(content);
    return 0;
}

static KilnEntity part(const char *name)
{
    KilnEntity found = kiln_find_part(world, robot, name);
    assert_true(found);
    return found;
}

static void step(int count)
{
    while (count--)
        kiln_world_step(world);
}

static void assert_at(KilnEntity entity, float x, float y, float z)
{
    kiln_update_matrices(world);
    const float *matrix = kiln_world_matrix(world, entity);
    assert_vec3_near(vec3(matrix[3], matrix[7], matrix[11]), vec3(x, y, z), 1e-4f);
}

static const char *hidden_parts(void)
{
    const KilnCompiledModel *model = kiln_entity_model(world, robot);
    bool shown[8];
    kiln_skinning(world, robot, NULL, shown);
    StrList names = {0};
    for (int b = 0; b < kiln_compiled_info(model).bone_count; b++)
        if (!shown[b]) LIST_PUSH(test_arena, names, kiln_compiled_bone(model, b).name);
    str_list_sort(names);
    return str_join(test_arena, names, " ");
}

TEST(clips_play_fade_and_tell_of_their_events)
{
    assert_at(part("lid_knob"), 11, 1.25f, 0);
    assert_false(kiln_play(world, robot, "raise", 0));
    assert_contains(kiln_world_error(world), "did you mean 'rise'");
    assert_true(kiln_play(world, robot, "rise", 0));
    int starts = 0;
    for (int i = 0; i < 270; i++, step(1))
        starts += kiln_next_event(world, KILN_CLIP_EVENT, NULL);
    assert_int_equal(starts, 3);
    assert_at(part("lid_knob"), 11, 2.25f, 0);

    // A quarter of the way: 22.5 degrees round, and three quarters of the rise, which has gone on to 1.5 m.
    kiln_play(world, robot, "turned", 1);
    step(15);
    assert_at(part("lid_knob"), 10.92388f, 2.375f, -0.38268f);
    step(60);
    assert_at(part("lid_knob"), 10, 1.25f, -1);
}

TEST(a_channel_holds_over_a_clip)
{
    kiln_play(world, robot, "rise", 0);
    kiln_set_channel(world, robot, "hatch", 0.2f);
    assert_true(kiln_set_channel(world, robot, "hatch", 0.5f));
    step(30);
    assert_at(part("lid_knob"), 10.70711f, 2.95711f, 0);
}

TEST(skinning_is_the_content_librarys_pose_in_the_world)
{
    kiln_play(world, robot, "turned", 0);
    step(1);
    const KilnCompiledModel *model = kiln_entity_model(world, robot);
    float skinning[8 * 12], pose[8 * 12];
    int clip = 0;
    while (!str_equal(kiln_compiled_clip(model, clip).name, "turned"))
        clip++;
    kiln_skinning(world, robot, skinning, NULL);
    kiln_compiled_pose(model, clip, 0, pose);
    for (int i = 0; i < 12 * kiln_compiled_info(model).bone_count; i++)
        assert_near(skinning[i], pose[i] + (i % 12 == 3 ? 10 : 0), 1e-5);
}

TEST(a_detached_part_stays_where_it_was_and_shows_what_it_covered)
{
    assert_string_equal(hidden_parts(), "brain drill");
    assert_true(kiln_set_node_set(world, robot, "miner"));
    assert_false(kiln_set_node_set(world, robot, "baker"));
    assert_string_equal(hidden_parts(), "brain saw");
    kiln_play(world, robot, "turned", 0);
    step(1);
    kiln_detach(world, part("lid"));
    kiln_play(world, robot, "rise", 0);
    step(30);
    assert_at(part("lid_knob"), 10, 1.25f, -1);
    assert_at(part("body"), 10, 1, 0);
    assert_string_equal(hidden_parts(), "saw");
    KilnEntity lid = part("lid");
    kiln_despawn(world, robot);
    assert_false(kiln_alive(world, lid));
}

TEST(an_effect_plays_at_its_model_and_ends)
{
    KilnParticle particle;
    assert_int_equal(kiln_particles(world, robot, NULL, 0), 0);
    assert_true(kiln_play_effect(world, robot));
    step(30);
    assert_int_equal(kiln_particles(world, robot, &particle, 1), 3);
    assert_string_equal(particle.model, "chip");
    assert_vec3_near(vec3(particle.matrix[3], particle.matrix[7], particle.matrix[11]), vec3(10, 0, 0), 1e-4f);
    step(40);
    assert_false(kiln_has(world, robot, KILN_EFFECT));
}

TEST(a_queued_model_takes_commands_and_a_missing_one_says_so)
{
    robot = kiln_queue_model(world, "models/robot.kmdl", NULL);
    assert_true(kiln_play(world, robot, "turned", 0) && !kiln_alive(world, robot));
    step(1);
    assert_at(part("lid_knob"), 0, 1.25f, -1);
    assert_false(kiln_spawn_model(world, "models/ghost.kmdl", NULL));
    assert_contains(kiln_world_error(world), "models/ghost.kmdl");
}

TEST(a_reload_moves_adds_and_drops_parts_and_keeps_what_hangs_on_them)
{
    KilnEntity knob = part("lid_knob"), flag = kiln_spawn(world);
    kiln_add(world, flag, KILN_TRANSFORM, NULL);
    kiln_add(world, flag, KILN_CHILD_OF, &knob);
    kiln_despawn(world, part("saw"));
    kiln_play(world, robot, "rise", 0);
    step(15);
    rebuild(str_replace(test_arena, ROBOT, "knob: [1, 1.25, 0]", "knob: [2, 1.25, 0], pin: [0, 3, 0]"));
    assert_int_equal(kiln_world_reload(world), 1);
    step(15);
    assert_int_equal(part("lid_knob"), knob);
    assert_at(flag, 12, 2.25f, 0);
    assert_at(part("lid_pin"), 10, 4, 0);
    assert_false(kiln_find_part(world, robot, "saw"));

    rebuild(str_replace(test_arena, ROBOT, "knob", "peg"));
    kiln_world_reload(world);
    assert_false(kiln_alive(world, knob));
    assert_int_equal(kiln_target(world, flag, KILN_CHILD_OF), part("lid"));
}

static void set_model(const char *path, const char *node_set)
{
    kiln_set(world, robot, KILN_MODEL, &(KilnModelSource){path, node_set});
}

static void become_chip(KilnWorld *own, KilnEntity entity, void *user)
{
    (void)user;
    kiln_set(own, entity, KILN_MODEL, &(KilnModelSource){.path = "models/chip.kmdl"});
}

static void chip_plugin(KilnWorld *own)
{
    kiln_add_system(own, &(KilnSystem){"chip", .queries = {KILN_TERMS(KILN_MUT(KILN_MODEL))}, .each = become_chip});
}

TEST(setting_another_path_swaps_the_model)
{
    put_model(project, "miner",
              "skin: rigid\nparts: [{ color: red, id: drill, box: { size: [1, 1, 1] } }]\n"
              "rig: { drill: { pivot: [0, 0, 0], sockets: { bit: [0, 0, 2] } } }");
    run_ok(project, "kiln build");
    kiln_world_reload(world);
    KilnEntity drill = part("drill"), lid = part("lid");
    kiln_play(world, robot, "rise", 0);
    kiln_set_channel(world, robot, "hatch", 1);
    set_model("models/miner.kmdl", NULL);
    assert_true(part("drill") == drill && !kiln_alive(world, lid));
    assert_string_equal(hidden_parts(), "");
    step(2);
    assert_at(part("drill_bit"), 10, 0, 2);

    set_model("models/ghost.kmdl", NULL);
    assert_contains(kiln_world_error(world), "models/ghost.kmdl");
    assert_true(!kiln_entity_model(world, robot) && !kiln_alive(world, drill));
    set_model(NULL, NULL);
    set_model("models/robot.kmdl", NULL);
    set_model("models/robot.kmdl", "miner");
    assert_string_equal(hidden_parts(), "brain saw");

    step(1);
    assert_true(kiln_swap_systems(world, chip_plugin));
    step(1);
    assert_string_equal(kiln_compiled_info(kiln_entity_model(world, robot)).name, "chip");
    assert_false(kiln_find_part(world, robot, "lid"));
}

TEST(a_scene_spawns_the_models_that_it_refers_to)
{
    put_model(project, "ball",
              "normal_map: 256\nbudget: 100\nrig: { root: { sockets: { east: [1, 0, 0] } } }\n"
              "parts: [{ color: red, sphere: { radius: 0.5 } }]");
    put_model(project, "yard", "instances: [{ model: ball, at: [0, 0, 5], rotate: [0, 90, 0], scale: 2 }]");
    run_ok(project, "kiln build && kiln run yard --snapshot Socket | grep -F '[0.0,0.0,3.0]'");

    kiln_world_reload(world);
    KilnQuery *models = kiln_query(world, KILN_TERMS(KILN_WITH(KILN_MODEL)));
    set_model("models/yard.kmdl", NULL);
    assert_int_equal(kiln_query_entities(models, NULL, 0), 2);
    set_model("models/chip.kmdl", NULL);
    assert_int_equal(kiln_query_entities(models, NULL, 0), 1);
}

TEST(a_restored_world_goes_on_as_the_saved_one_does)
{
    kiln_play(world, robot, "rise", 0);
    kiln_set_channel(world, robot, "hatch", 0.3f);
    kiln_play_effect(world, robot);
    step(10);
    kiln_detach(world, part("lid"));
    kiln_play(world, robot, "turned", 1);
    char *saved = kiln_snapshot(world, NULL);
    step(20);
    char *expected = kiln_snapshot(world, NULL);
    end(NULL);
    open_world(format("%s/build/content.vault", project));
    free(kiln_restore(world, saved));
    step(20);
    char *found = kiln_snapshot(world, NULL);
    assert_string_equal(found, expected);
    free(saved);
    free(expected);
    free(found);
}

// The file was saved by Kiln, and is never made again: every later version must restore it.
TEST(the_first_snapshot_format_restores)
{
    open_world(KILN_SOURCE "/tests/fixtures/v1/loose");
    const char *saved = (const char *)get_file(KILN_SOURCE, "tests/fixtures/v1/world.json").data;
    assert_null(kiln_restore(world, str_replace(test_arena, saved, "\"version\":1", "\"version\":2")));
    assert_contains(kiln_world_error(world), "newer Kiln");
    char *report = kiln_restore(world, saved);
    assert_string_equal(report, "{\"missingTraits\":[]}");
    free(report);

    robot = kiln_entity_at(world, 0);
    KilnEntity owner = kiln_entity_at(world, 4);
    Stats stats;
    assert_true(kiln_get(world, owner, kiln_trait(world, "Stats"), &stats));
    assert_true(isinf(stats.speed) && stats.wealth == 0.1 && stats.level == -4 && stats.awake && stats.foe == robot);
    assert_string_equal(stats.motto, "på \"vakt\"");
    assert_string_equal(kiln_object(world, owner, kiln_trait(world, "Route")), "[[1.5, 2]]");
    assert_true(kiln_has(world, owner, kiln_trait(world, "Brave")));
    assert_int_equal(kiln_target(world, owner, kiln_trait(world, "Owns")), robot);
    assert_int_equal(((const Stats *)kiln_res(world, kiln_trait(world, "Best")))->level, 9);
    assert_near(kiln_random(world), 0.62509547, 1e-8); // NumPy's default_rng(7)
    assert_at(part("hat_top"), 3, 2.2f, 0);
    step(15);
    assert_at(part("hat_top"), 3, 3.2f, 0);
    assert_true(kiln_time(world).tick == 30 && kiln_particles(world, robot, NULL, 0) == 2);
}

#define ROBOT_CASE(name) cmocka_unit_test_setup_teardown(name, begin, end)

RUN_TESTS(ROBOT_CASE(clips_play_fade_and_tell_of_their_events), ROBOT_CASE(a_channel_holds_over_a_clip),
          ROBOT_CASE(skinning_is_the_content_librarys_pose_in_the_world),
          ROBOT_CASE(a_detached_part_stays_where_it_was_and_shows_what_it_covered),
          ROBOT_CASE(an_effect_plays_at_its_model_and_ends),
          ROBOT_CASE(a_queued_model_takes_commands_and_a_missing_one_says_so),
          ROBOT_CASE(a_reload_moves_adds_and_drops_parts_and_keeps_what_hangs_on_them),
          ROBOT_CASE(a_restored_world_goes_on_as_the_saved_one_does), ROBOT_CASE(setting_another_path_swaps_the_model),
          ROBOT_CASE(a_scene_spawns_the_models_that_it_refers_to),
          cmocka_unit_test_teardown(the_first_snapshot_format_restores, end))

// Entities, relations, trackers, systems and snapshots, through kiln/world.h.
#include "kiln/world.h"

#include <stdlib.h>

#include "support/support.h"
#include "world/state.h" // to count the events that are kept

typedef struct Health {
    float points;
    KilnEntity hit_by;
} Health;

static KilnWorld *world;
static KilnTrait health, dead, score, ping;
static const char *misuse, *trace;

static void note_misuse(void *user, const char *message)
{
    (void)user;
    misuse = format("%s", message);
}

static void begin(void)
{
    kiln_world_destroy(world);
    world = kiln_world_create(&(KilnWorldOptions){.on_error = note_misuse});
    misuse = trace = "";
    KilnTraitInfo info = {
        "Health", KILN_FIELDS(Health, KILN_FIELD(Health, points, KILN_FLOAT), KILN_FIELD(Health, hit_by, KILN_ENTITY)),
        .defaults = &(Health){.points = 10}};
    health = kiln_define(world, &info);
    info.name = "Score", info.kind = KILN_RESOURCE;
    score = kiln_define(world, &info);
    dead = kiln_define(world, &(KilnTraitInfo){"Dead", .kind = KILN_TAG});
    ping = kiln_define(world, &(KilnTraitInfo){"Ping", .kind = KILN_EVENT});
}

static KilnTrait relation(bool exclusive, KilnAutoDestroy rule)
{
    begin();
    return kiln_define(world, &(KilnTraitInfo){"Likes", KILN_RELATION, .exclusive = exclusive, .auto_destroy = rule});
}

static int count(KilnQuery *query)
{
    return kiln_query_entities(query, NULL, 0);
}

static float points(KilnEntity entity)
{
    Health value;
    assert_true(kiln_get(world, entity, health, &value));
    return value.points;
}

static const char *owned(char *text)
{
    assert_non_null(text);
    const char *copy = format("%s", text);
    free(text);
    return copy;
}

TEST(a_plain_relation_has_many_targets_and_outlives_them)
{
    KilnTrait likes = relation(false, KILN_DESTROY_NOTHING);
    KilnEntity a = kiln_spawn(world), b = kiln_spawn(world), c = kiln_spawn(world);
    kiln_add(world, a, likes, &b);
    kiln_add(world, a, likes, &c);
    assert_int_equal(kiln_targets(world, a, likes, NULL, 0), 2);
    kiln_despawn(world, b);
    assert_int_equal(kiln_target(world, a, likes), c);
    kiln_despawn(world, c);
    assert_true(kiln_alive(world, a) && !kiln_has(world, a, likes));
}

TEST(an_exclusive_relation_retargets_silently)
{
    KilnTrait likes = relation(true, KILN_DESTROY_ORPHANS);
    KilnEntity a = kiln_spawn(world), b = kiln_spawn(world), c = kiln_spawn(world);
    kiln_add(world, a, likes, &b);
    KilnQuery *added = kiln_query(world, KILN_TERMS(KILN_ADDED(likes)));
    KilnQuery *removed = kiln_query(world, KILN_TERMS(KILN_REMOVED(likes)));
    KilnQuery *changed = kiln_query(world, KILN_TERMS(KILN_CHANGED(likes)));
    kiln_add(world, a, likes, &c);
    kiln_despawn(world, b);
    assert_int_equal(kiln_target(world, a, likes), c);
    assert_int_equal(count(added) + count(removed) + count(changed), 0);
}

TEST(orphans_die_recursively_but_not_when_unlinked)
{
    KilnTrait likes = relation(false, KILN_DESTROY_ORPHANS);
    KilnEntity top = kiln_spawn(world), other = kiln_spawn(world), freed = kiln_spawn(world), last = top;
    for (int i = 0; i < 100000; i++) {
        KilnEntity next = kiln_spawn(world);
        kiln_add(world, next, likes, &last);
        kiln_add(world, next, likes, &other);
        last = next;
    }
    kiln_add(world, freed, likes, &top);
    kiln_unlink(world, freed, likes, top);
    kiln_despawn(world, top);
    assert_true(!kiln_alive(world, last) && kiln_alive(world, other) && kiln_alive(world, freed));
}

TEST(targets_die_with_a_source_even_when_shared)
{
    KilnTrait likes = relation(false, KILN_DESTROY_TARGETS);
    KilnEntity a = kiln_spawn(world), b = kiln_spawn(world), shared = kiln_spawn(world);
    kiln_add(world, a, likes, &shared);
    kiln_add(world, b, likes, &shared);
    kiln_despawn(world, a);
    assert_true(!kiln_alive(world, shared) && kiln_alive(world, b));
}

TEST(cycles_and_self_links_end_cleanly)
{
    begin();
    KilnEntity ring[3];
    for (int i = 0; i < 3; i++) {
        ring[i] = kiln_spawn(world);
        kiln_add(world, ring[i], KILN_TRANSFORM, NULL);
    }
    for (int i = 0; i < 3; i++)
        kiln_add(world, ring[i], KILN_CHILD_OF, &ring[i < 2 ? !i : i]);
    kiln_update_matrices(world);
    kiln_despawn(world, ring[0]);
    kiln_despawn(world, ring[2]);
    assert_int_equal(count(kiln_query(world, KILN_TERMS(KILN_NOT(dead)))), 0);
}

TEST(adding_twice_and_despawning_twice_do_nothing_and_old_handles_are_dead)
{
    begin();
    KilnEntity old = kiln_spawn(world);
    kiln_add(world, old, health, NULL);
    kiln_add(world, old, health, &(Health){.points = 3});
    assert_near(points(old), 10, 0);
    kiln_despawn(world, old);
    KilnEntity fresh = kiln_spawn(world);
    kiln_despawn(world, old);
    assert_int_equal(KILN_INDEX(fresh), KILN_INDEX(old));
    assert_true(kiln_alive(world, fresh) && !kiln_alive(world, old) && !kiln_has(world, fresh, health));
}

static void act(KilnEntity *entity, KilnQuery *writer, char action)
{
    if (action == 'n') *entity = kiln_spawn(world);
    if (action == 'a') kiln_add(world, *entity, health, NULL);
    if (action == 'r') kiln_remove(world, *entity, health);
    if (action == 'd') kiln_despawn(world, *entity);
    if (action == 's' || action == 'S') kiln_set(world, *entity, health, &(Health){.points = action == 's' ? 10 : 4});
    for (KilnRows rows = kiln_rows(writer); (action == 'w' || action == 'W') && kiln_next(&rows);)
        KILN_WRITE(world, health, Health, points)[rows.first] = action == 'w' ? 10 : 4;
}

TEST(trackers_follow_their_table_for_every_watcher)
{
    // new, add, remove, despawn, set and write a row; a capital gives a new value. Then Added, Removed and Changed.
    static const char *const ROWS[][3] = {
        {"n", "a", "100"},  {"n", "ar", "010"}, {"na", "ra", "100"}, {"na", "d", "010"},
        {"", "nad", "010"}, {"na", "s", "001"}, {"na", "Ss", "001"}, {"na", "Sr", "010"},
        {"na", "w", "000"}, {"na", "W", "001"}, {"na", "dn", "010"}, {"naS", "", "000"},
    };
    for (int row = 0; row < COUNT_OF(ROWS); row++) {
        begin();
        KilnEntity entity = 0;
        KilnQuery *writer = kiln_query(world, KILN_TERMS(KILN_MUT(health))), *watchers[6];
        for (const char *action = ROWS[row][0]; *action; action++)
            act(&entity, writer, *action);
        for (int i = 0; i < 6; i++)
            watchers[i] = kiln_query(world, KILN_TERMS({KILN_FILTER_ADDED + i % 3, {health}}));
        for (const char *action = ROWS[row][1]; *action; action++)
            act(&entity, writer, *action);
        for (int i = 0; i < 12; i++)
            if (count(watchers[i % 6]) != (i < 6 && ROWS[row][2][i % 3] == '1')) fail_msg("row %d, query %d", row, i);
    }
}

static int destroyed;

static void count_destruction(void *object)
{
    (void)object;
    destroyed++;
}

TEST(each_object_is_destroyed_once)
{
    begin();
    KilnTrait path = kiln_define(world, &(KilnTraitInfo){"Path", KILN_OBJECT, .destroy = count_destruction});
    static char objects[5];
    KilnEntity a = kiln_spawn(world), b = kiln_spawn(world);
    kiln_add(world, a, path, &objects[0]);
    kiln_add(world, a, path, &objects[1]);
    assert_ptr_equal(kiln_object(world, a, path), &objects[0]);
    kiln_set(world, a, path, &objects[2]);
    kiln_despawn(world, a);
    assert_int_equal(destroyed, 3);
    kiln_add(world, b, path, &objects[3]);
    kiln_queue_add(world, b, path, &objects[4]);
    begin();
    assert_int_equal(destroyed, 5);
}

// Notes its name, and a "!" for each Ping. What else it does depends on the name.
static void traced(KilnWorld *own, KilnQuery *const *queries, void *name)
{
    trace = format("%s%s", trace, (char *)name);
    while (kiln_next_event(own, ping, NULL))
        trace = format("%s!", trace);
    if (str_equal(name, "emit") && !kiln_time(own).tick) kiln_emit(own, ping, NULL);
    if (str_equal(name, "count")) trace = format("%s%d", trace, count(queries[0]));
    if (str_equal(name, "spawn")) kiln_spawn(own);
    if (str_equal(name, "set")) kiln_set(own, 0, health, NULL);
    if (str_equal(name, "write")) KILN_WRITE(own, health, Health, points)[0] = 1;
    if (str_equal(name, "pending")) kiln_get(own, kiln_queue_spawn(own), health, &(Health){0});
    if (str_equal(name, "queue")) kiln_queue_add(own, kiln_queue_spawn(own), health, NULL);
    if (str_equal(name, "move")) KILN_WRITE(own, KILN_TRANSFORM, KilnTransform, x)[0] += 1;
}

#define ADD(label, ...) kiln_add_system(world, &(KilnSystem){label, .run = traced, .user = label, __VA_ARGS__})

static bool never(KilnWorld *own, void *user)
{
    return !own && !user;
}

TEST(systems_run_in_order_and_see_commands_a_step_later)
{
    begin();
    ADD("L", .phase = KILN_LATE);
    ADD("R", .phase = KILN_RENDER);
    ADD("S", .phase = KILN_STARTUP);
    ADD("count", .after = {"queue"}, .queries = {KILN_TERMS(KILN_WITH(health))});
    ADD("queue", .phase = KILN_FIXED);
    ADD("off", .run_if = {never});
    assert_true(kiln_world_start(world));
    kiln_world_step(world);
    kiln_world_frame(world, 1 / 60.0);
    assert_string_equal(trace, "Squeuecount0Lqueuecount1LR");
    kiln_world_frame(world, 10);
    assert_int_equal(kiln_time(world).tick, 7);
}

TEST(each_reader_gets_an_event_once_until_it_is_dropped)
{
    begin();
    ADD("a", .phase = KILN_FIXED);
    ADD("emit", .chained = true);
    ADD("b", .chained = true);
    assert_true(kiln_world_start(world));
    for (int i = 0; i < 3; i++)
        kiln_world_step(world);
    assert_string_equal(trace, "aemitb!a!emit!baemitb");
    assert_false(kiln_next_event(world, ping, NULL));
}

static void emit_tick(KilnWorld *own, KilnQuery *const *queries, void *user)
{
    (void)queries, (void)user;
    kiln_emit(own, KILN_CLIP_EVENT, &(KilnClipEvent){.name = "step"});
}

TEST(a_pause_keeps_a_steps_event_and_drops_those_behind_it)
{
    begin();
    kiln_add_system(world, &(KilnSystem){"tick", .run = emit_tick});
    assert_true(kiln_world_start(world));
    kiln_world_step(world);
    for (KilnEntity frame = 1; frame <= 100; frame++) {
        kiln_emit(world, KILN_CLIP_EVENT, &(KilnClipEvent){.entity = frame});
        kiln_world_frame(world, 0);
    }
    assert_int_equal(world->traits[KILN_CLIP_EVENT]->events.count, 2);
    KilnClipEvent event;
    assert_true(kiln_next_event(world, KILN_CLIP_EVENT, &event) && str_equal(event.name, "step"));
    assert_true(kiln_next_event(world, KILN_CLIP_EVENT, &event) && event.entity == 100);
    kiln_world_frame(world, 0);
    assert_false(kiln_next_event(world, KILN_CLIP_EVENT, NULL));
}

TEST(steps_keep_time_up_to_five_a_frame)
{
    static const int RATES_AND_TICKS[][2] = {{144, 144}, {300, 300}, {600, 300}};
    for (int i = 0; i < COUNT_OF(RATES_AND_TICKS); i++) {
        kiln_world_destroy(world);
        world = kiln_world_create(&(KilnWorldOptions){.fixed_hz = RATES_AND_TICKS[i][0]});
        assert_true(kiln_world_start(world));
        for (int frame = 0; frame < 60; frame++)
            kiln_world_frame(world, 1 / 60.0);
        assert_int_equal(kiln_time(world).tick, RATES_AND_TICKS[i][1]);
    }
}

TEST(a_fields_type_must_have_its_members_size)
{
    typedef struct Wide {
        float narrow;
        double x;
    } Wide;
    begin();
    assert_false(kiln_define(world, &(KilnTraitInfo){"Wide", KILN_FIELDS(Wide, KILN_FIELD(Wide, x, KILN_FLOAT))}));
    assert_contains(misuse, "cannot define Wide: the member x has 8 bytes, and KILN_FLOAT has 4");
    assert_false(
        kiln_define(world, &(KilnTraitInfo){"Wide", KILN_FIELDS(Wide, KILN_FIELD(Wide, narrow, KILN_DOUBLE))}));
    assert_contains(misuse, "narrow has 4 bytes, and KILN_DOUBLE has 8");
}

static void assert_refused(const char *message)
{
    assert_false(kiln_world_start(world));
    assert_contains(kiln_world_error(world), message);
    begin();
}

TEST(bad_schedules_are_refused)
{
    begin();
    ADD("a", .queries = {KILN_TERMS(KILN_MUT(health))});
    ADD("b", .queries = {KILN_TERMS(KILN_MUT(health))});
    assert_refused("write-conflict: a and b both write Health");
    ADD("a", .after = {"b"}, .before = {"b"});
    ADD("b", .phase = KILN_FIXED);
    assert_refused("a after b after a");
    ADD("a", .after = {"b"});
    ADD("b", .phase = KILN_LATE);
    assert_refused("not in its phase");
    ADD("a", .phase = KILN_LATE);
    ADD("a", .phase = KILN_LATE);
    assert_refused("twice");
    ADD("a", .queries = {KILN_TERMS(KILN_MUT(health))});
    ADD("between", .chained = true);
    ADD("b", .chained = true, .queries = {KILN_TERMS(KILN_MUT(health))});
    assert_true(kiln_world_start(world));
}

TEST(misuse_names_the_call_to_use)
{
    static char *const CASES[][2] = {{"spawn", "use kiln_queue_spawn"},
                                     {"set", "undeclared-write"},
                                     {"write", "put KILN_MUT(Health)"},
                                     {"pending", "pending-entity"}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        begin();
        ADD(CASES[i][0], .phase = KILN_STARTUP);
        assert_true(kiln_world_start(world));
        assert_contains(misuse, CASES[i][1]);
    }
}

static void broken_plugin(KilnWorld *own)
{
    kiln_add_system(own, &(KilnSystem){"new", .run = traced, .after = {"absent"}});
}

static void counting_plugin(KilnWorld *own)
{
    (void)own;
    ADD("count", .queries = {KILN_TERMS(KILN_ADDED(health))});
}

TEST(a_swap_keeps_trackers_and_a_bad_one_keeps_the_systems)
{
    begin();
    counting_plugin(world);
    assert_true(kiln_world_start(world));
    kiln_add(world, kiln_spawn(world), health, NULL);
    assert_true(kiln_swap_systems(world, counting_plugin));
    assert_false(kiln_swap_systems(world, broken_plugin));
    kiln_world_step(world);
    kiln_world_step(world);
    assert_string_equal(trace, "count1count0");
}

TEST(matrices_go_through_parents_and_between_steps)
{
    begin();
    KilnEntity child = kiln_spawn(world), parent = kiln_spawn(world);
    KilnTransform turned = kiln_transform_at(0, 5, 0);
    kiln_set_yaw(&turned, 1.57079633f);
    turned.sx = 2;
    kiln_add(world, parent, KILN_TRANSFORM, &turned);
    kiln_add(world, child, KILN_TRANSFORM, NULL);
    kiln_add(world, child, KILN_CHILD_OF, &parent);
    ADD("move", .queries = {KILN_TERMS(KILN_MUT(KILN_TRANSFORM))});
    assert_true(kiln_world_start(world));
    kiln_world_frame(world, 2.25 / 60);
    const float *matrix = kiln_world_matrix(world, child);
    assert_vec3_near(vec3(matrix[3], matrix[7], matrix[11]), vec3(0, 5, -2.5f), 1e-5f);
    kiln_set_angle_2d(&turned, -2);
    assert_near(kiln_angle_2d(&turned), -2, 1e-5);
}

TEST(only_a_steps_own_motion_is_interpolated)
{
    begin();
    KilnEntity mover = kiln_spawn(world), cart = kiln_spawn(world);
    kiln_add(world, mover, KILN_TRANSFORM, NULL);
    kiln_add(world, cart, KILN_TRANSFORM, NULL);
    ADD("move", .queries = {KILN_TERMS(KILN_MUT(KILN_TRANSFORM))});
    assert_true(kiln_world_start(world));
    kiln_world_frame(world, 1.25 / 60);
    KilnTransform far = kiln_transform_at(100, 0, 0);
    kiln_set(world, cart, KILN_TRANSFORM, &far);
    kiln_world_frame(world, 0.25 / 60);
    assert_near(kiln_world_matrix(world, mover)[3], 0.5, 1e-5);
    assert_near(kiln_world_matrix(world, cart)[3], 100, 0);
    kiln_add(world, mover, KILN_CHILD_OF, &cart);
    kiln_world_frame(world, 0);
    assert_near(kiln_world_matrix(world, mover)[3], 101, 0);
}

TEST(a_row_write_is_seen_though_a_watcher_ran_inside_the_loop)
{
    begin();
    for (int i = 0; i < 3; i++)
        kiln_add(world, kiln_spawn(world), health, NULL);
    KilnQuery *watcher = kiln_query(world, KILN_TERMS(KILN_CHANGED(health)));
    int seen = 0;
    KILN_EACH (i, kiln_query(world, KILN_TERMS(KILN_MUT(health)))) {
        KILN_WRITE(world, health, Health, points)[i] = 1;
        seen += count(watcher);
    }
    assert_int_equal(seen, 3);
}

TEST(one_systems_row_write_reaches_every_watching_system)
{
    begin();
    kiln_add(world, kiln_spawn(world), health, NULL);
    const KilnTerm *changed = KILN_TERMS(KILN_CHANGED(health));
    ADD("count", .phase = KILN_INPUT, .queries = {changed});
    ADD("write", .queries = {KILN_TERMS(KILN_MUT(health))});
    ADD("count", .phase = KILN_LATE, .queries = {changed});
    assert_true(kiln_world_start(world));
    for (int i = 0; i < 3; i++)
        kiln_world_step(world);
    assert_string_equal(trace, "count0writecount1count1writecount0count0writecount0");
}

static void wounded(KilnWorld *own, KilnEntity entity, const void *left)
{
    kiln_add(own, entity, health, &(Health){.points = *(const float *)left});
}

TEST(commands_apply_in_order_to_a_pending_prefab)
{
    begin();
    KilnEntity entity = kiln_queue_prefab(world, wounded, &(float){3}, sizeof(float)), child = kiln_queue_spawn(world);
    kiln_queue_add(world, child, KILN_CHILD_OF, &entity);
    kiln_queue_add(world, entity, dead, NULL);
    kiln_queue_remove(world, entity, dead);
    kiln_add(world, entity, dead, NULL);
    assert_contains(misuse, "use kiln_queue_add");
    kiln_apply_commands(world);
    assert_near(points(entity), 3, 0);
    assert_true(!kiln_has(world, entity, dead) && kiln_target(world, child, KILN_CHILD_OF) == entity);
}

TEST(a_snapshot_restores_renumbered_and_diffs)
{
    begin();
    KilnEntity gap = kiln_spawn(world), a = kiln_spawn(world), b = kiln_spawn(world);
    kiln_despawn(world, gap);
    kiln_add(world, a, dead, NULL);
    kiln_add(world, b, health, &(Health){2.5f, a});
    kiln_add(world, b, KILN_CHILD_OF, &a);
    ((Health *)kiln_res_mut(world, score))->points = 7;
    const char *saved = owned(kiln_snapshot(world, NULL));
    assert_contains(saved,
                    "{\"id\":2,\"gen\":1,\"traits\":{\"ChildOf\":[1],\"Health\":{\"points\":2.5,\"hit_by\":1}}}");
    kiln_set(world, b, health, &(Health){2.75f, a});
    const char *later = owned(kiln_snapshot(world, NULL));
    assert_contains(owned(kiln_diff(saved, later, 0.3)), "\"same\":true");
    assert_contains(owned(kiln_diff(saved, later, 0.1)),
                    "{\"id\":2,\"trait\":\"Health\",\"field\":\"points\",\"from\":2.5,\"to\":2.75}");
    double next_random = kiln_random(world);

    assert_null(kiln_restore(world, str_replace(test_arena, saved, "2.5", "[]")));
    assert_near(points(b), 2.75, 0);
    begin();
    kiln_random(world);
    kiln_random(world);
    assert_string_equal(owned(kiln_restore(world, str_replace(test_arena, saved, "Dead", "Gone"))),
                        "{\"missingTraits\":[\"Gone\"]}");
    assert_contains(owned(kiln_snapshot(world, NULL)), "\"ChildOf\":[0],\"Health\":{\"points\":2.5,\"hit_by\":0}");
    assert_near(((const Health *)kiln_res(world, score))->points, 7, 0);
    assert_near(kiln_random(world), next_random, 0);
}

RUN_TESTS(CASE(a_plain_relation_has_many_targets_and_outlives_them), CASE(an_exclusive_relation_retargets_silently),
          CASE(orphans_die_recursively_but_not_when_unlinked), CASE(targets_die_with_a_source_even_when_shared),
          CASE(cycles_and_self_links_end_cleanly),
          CASE(adding_twice_and_despawning_twice_do_nothing_and_old_handles_are_dead),
          CASE(trackers_follow_their_table_for_every_watcher), CASE(each_object_is_destroyed_once),
          CASE(systems_run_in_order_and_see_commands_a_step_later),
          CASE(each_reader_gets_an_event_once_until_it_is_dropped),
          CASE(a_pause_keeps_a_steps_event_and_drops_those_behind_it), CASE(steps_keep_time_up_to_five_a_frame),
          CASE(a_fields_type_must_have_its_members_size), CASE(bad_schedules_are_refused),
          CASE(misuse_names_the_call_to_use), CASE(a_swap_keeps_trackers_and_a_bad_one_keeps_the_systems),
          CASE(matrices_go_through_parents_and_between_steps), CASE(only_a_steps_own_motion_is_interpolated),
          CASE(a_row_write_is_seen_though_a_watcher_ran_inside_the_loop),
          CASE(one_systems_row_write_reaches_every_watching_system), CASE(commands_apply_in_order_to_a_pending_prefab),
          CASE(a_snapshot_restores_renumbered_and_diffs))

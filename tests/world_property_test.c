// Random operations on a world and on a plain list of every entity that there has been.
#include "kiln/world.h"

#include "support/random_model.h"
#include "support/support.h"

enum { TRAITS = 3, OPERATIONS = 4000, SEEDS = 20, RECENT = 300 };

typedef struct Plain {
    KilnEntity entity;
    bool alive, has[TRAITS], added, removed, changed; // the last three are of trait 0
    int32_t values[TRAITS];
    int parent;
} Plain;

typedef struct Trial {
    KilnWorld *world;
    KilnTrait traits[TRAITS];
    KilnQuery *writer, *queries[4];
    Plain plain[OPERATIONS + 1];
    int count;
} Trial;

static void plain_remove(Plain *plain, int trait)
{
    if (plain->has[trait] && !trait) plain->removed = true, plain->added = plain->changed = false;
    plain->has[trait] = false;
}

static void plain_despawn(Trial *trial, int number)
{
    if (!trial->plain[number].alive) return;
    trial->plain[number].alive = false;
    for (int t = 0; t < TRAITS; t++)
        plain_remove(&trial->plain[number], t);
    for (int i = 0; i < trial->count; i++)
        if (trial->plain[i].parent == number) plain_despawn(trial, i);
}

static void check(Trial *trial, int query)
{
    static KilnEntity found[OPERATIONS + 1];
    int count = kiln_query_entities(trial->queries[query], found, OPERATIONS + 1), expected = 0;
    for (Plain *plain = trial->plain; plain < trial->plain + trial->count; plain++) {
        bool matches = plain->alive && !plain->has[0] && (plain->has[1] || plain->has[2]), is_found = false;
        bool *flags[] = {&matches, &plain->added, &plain->removed, &plain->changed};
        for (int i = 0; *flags[query] && i < count; i++)
            is_found |= found[i] == plain->entity;
        assert_int_equal(is_found, *flags[query]);
        expected += is_found;
        *flags[query] = false;
        assert_int_equal(kiln_alive(trial->world, plain->entity), plain->alive);
        int32_t value = -1;
        assert_int_equal(kiln_get(trial->world, plain->entity, trial->traits[query % TRAITS], &value),
                         plain->has[query % TRAITS]);
        if (value >= 0) assert_int_equal(value, plain->values[query % TRAITS]);
    }
    assert_int_equal(count, expected);
}

static void write_rows(Trial *trial, int32_t value)
{
    int32_t *column = kiln_write(trial->world, trial->traits[0], 0);
    for (KilnRows rows = kiln_rows(trial->writer); kiln_next(&rows);)
        for (size_t i = rows.first; i < rows.end; i++)
            column[i] = value;
    for (Plain *plain = trial->plain; plain < trial->plain + trial->count; plain++) {
        if (!plain->has[0] || !plain->has[1]) continue;
        plain->changed |= plain->values[0] != value;
        plain->values[0] = value;
    }
}

static void operate(Trial *trial, NumpyRandom *random)
{
    int kind = random_below(random, 40), t = random_below(random, TRAITS), value = random_below(random, 3);
    if (kind < 8 || !trial->count) {
        trial->plain[trial->count++] = (Plain){kiln_spawn(trial->world), true, .parent = -1};
        return;
    }
    int number = trial->count - 1 - random_below(random, min_int(trial->count, RECENT));
    int other = random_below(random, trial->count);
    Plain *plain = &trial->plain[number];
    if (kind < 20) {
        kiln_add(trial->world, plain->entity, trial->traits[t], &value);
        if (!plain->alive || plain->has[t]) return;
        plain->has[t] = true, plain->values[t] = value;
        if (!t) plain->added = true, plain->removed = false;
    } else if (kind < 25) {
        kiln_remove(trial->world, plain->entity, trial->traits[t]);
        plain_remove(plain, t);
    } else if (kind < 30) {
        kiln_set(trial->world, plain->entity, trial->traits[t], &value);
        plain->values[t] = value;
        plain->changed |= plain->has[t] && !t;
    } else if (kind < 34) {
        kiln_add(trial->world, plain->entity, KILN_CHILD_OF, &trial->plain[other].entity);
        if (trial->plain[other].alive) plain->parent = other;
    } else if (kind < 37) {
        kiln_queue_despawn(trial->world, plain->entity);
        kiln_apply_commands(trial->world);
        plain_despawn(trial, number);
    } else if (kind < 38) {
        write_rows(trial, value);
    } else {
        check(trial, other % 4);
    }
}

TEST(the_world_agrees_with_a_plain_list)
{
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        Trial *trial = ARENA_NEW(test_arena, Trial);
        KilnWorld *world = trial->world = kiln_world_create(NULL);
        KilnTrait *traits = trial->traits;
        for (int t = 0; t < TRAITS; t++)
            traits[t] =
                kiln_define(world, &(KilnTraitInfo){format("T%d", t), KILN_FIELDS(int32_t, {"v", KILN_INT, 0, 4})});
        trial->writer = kiln_query(world, KILN_TERMS(KILN_MUT(traits[0]), KILN_WITH(traits[1])));
        trial->queries[0] = kiln_query(world, KILN_TERMS(KILN_NOT(traits[0]), KILN_OR(traits[1], traits[2])));
        for (int i = 0; i < 3; i++)
            trial->queries[i + 1] = kiln_query(world, KILN_TERMS({KILN_FILTER_ADDED + i, {traits[0]}}));
        NumpyRandom random = numpy_random_seeded(seed);
        for (int i = 0; i < OPERATIONS; i++)
            operate(trial, &random);
        kiln_world_destroy(world);
    }
}

static float between(NumpyRandom *random, float low, float high)
{
    return low + (high - low) * (float)numpy_random_uniform(random);
}

// Parents lie before and after their children, and some entities have no Transform.
TEST(matrices_agree_with_a_plain_product)
{
    enum { COUNT = 500, STRIDE = 137 };
    KilnWorld *world = kiln_world_create(NULL);
    NumpyRandom random = numpy_random_seeded(1);
    KilnEntity entities[COUNT], placed[COUNT];
    Affine expected[COUNT];
    for (int i = 0; i < COUNT; i++)
        entities[i * STRIDE % COUNT] = kiln_spawn(world);
    int count = 0;
    for (int i = 0; i < COUNT; i++) {
        if (i % 3 == 2) continue;
        Vec3 move = vec3(between(&random, -1, 1), between(&random, -1, 1), 1);
        Vec3 scale = vec3(between(&random, 0.7f, 1.2f), between(&random, 0.7f, 1.2f), 0.9f);
        Quat turn = quat_euler(vec3_scale(move, 170));
        kiln_add(world, entities[i], KILN_TRANSFORM,
                 &(KilnTransform){move.x, move.y, move.z, turn.x, turn.y, turn.z, turn.w, scale.x, scale.y, scale.z});
        expected[count] = affine_compose(move, turn, scale);
        if (i % 20) {
            int parent = random_below(&random, count);
            kiln_add(world, entities[i], KILN_CHILD_OF, &placed[parent]);
            expected[count] = affine_multiply(expected[parent], expected[count]);
        }
        placed[count++] = entities[i];
    }
    kiln_update_matrices(world);
    for (int i = 0; i < count; i++) {
        const float *rows = kiln_world_matrix(world, placed[i]);
        for (int r = 0; r < 3; r++, rows += 4) {
            assert_vec3_near(vec3(rows[0], rows[1], rows[2]), expected[i].linear.row[r], 1e-4f);
            assert_near(rows[3], expected[i].move.axis[r], 1e-4);
        }
    }
    kiln_world_destroy(world);
}

TEST(slerp_turns_evenly_at_every_angle)
{
    for (int degrees = 0; degrees < 180; degrees++) {
        for (int tenth = 0; tenth <= 10; tenth++) {
            Quat turn = quat_slerp(quat_identity(), quat_about(vec3_axis(0), degrees), (float)tenth / 10);
            assert_near(2 * atan2(turn.x, turn.w), degrees * tenth * M_PI / 1800, 1e-6);
        }
    }
}

RUN_TESTS(CASE(the_world_agrees_with_a_plain_list), CASE(matrices_agree_with_a_plain_product),
          CASE(slerp_turns_evenly_at_every_angle))

// Times one workload on the entity runtime. Usage: world_times WORKLOAD COUNT
#include <stdlib.h>
#include <string.h>

#include "kiln/world.h"
#include "world_timing.h"

static KilnWorld *world;
static KilnTrait position, velocity;
static KilnQuery *query;
static KilnEntity *entities, *chosen;
static int count, chosen_count;
static double total;
static bool goes_by_runs;

static const Velocity SPEED = {1, 2, 3};

static KilnTrait define_vector(const char *name)
{
    return kiln_define(world, &(KilnTraitInfo){name, KILN_FIELDS(Position, KILN_FIELD(Position, x, KILN_FLOAT),
                                                                 KILN_FIELD(Position, y, KILN_FLOAT),
                                                                 KILN_FIELD(Position, z, KILN_FLOAT))});
}

// Each has a Position, and one in `share` a Velocity; none for 0.
static void populate(uint32_t share)
{
    for (int i = 0; i < count; i++) {
        entities[i] = kiln_spawn(world);
        kiln_add(world, entities[i], position, NULL);
        if (share && is_chosen((uint32_t)i, share)) kiln_add(world, entities[i], velocity, &SPEED);
    }
}

static void advance(float *restrict places, const float *restrict speeds, KilnRows rows)
{
    for (size_t i = rows.first; i < rows.end; i++)
        places[i] += speeds[i] * 0.5f;
}

static void move(void)
{
    float *x = KILN_WRITE(world, position, Position, x);
    float *y = KILN_WRITE(world, position, Position, y);
    float *z = KILN_WRITE(world, position, Position, z);
    const float *vx = KILN_READ(world, velocity, Velocity, x);
    const float *vy = KILN_READ(world, velocity, Velocity, y);
    const float *vz = KILN_READ(world, velocity, Velocity, z);
    if (!goes_by_runs) {
        KILN_EACH (i, query) {
            x[i] += vx[i] * 0.5f;
            y[i] += vy[i] * 0.5f;
            z[i] += vz[i] * 0.5f;
        }
        return;
    }
    for (KilnRows rows = kiln_rows(query); kiln_next(&rows);) {
        advance(x, vx, rows);
        advance(y, vy, rows);
        advance(z, vz, rows);
    }
}

static void spawn_and_despawn(void)
{
    populate(1);
    total += kiln_has(world, entities[count - 1], velocity);
    for (int i = 0; i < count; i++)
        kiln_despawn(world, entities[i]);
}

static void add_and_remove(void)
{
    for (int i = 0; i < count; i++)
        kiln_add(world, entities[i], velocity, &SPEED);
    total += kiln_has(world, entities[count - 1], velocity);
    for (int i = 0; i < count; i++)
        kiln_remove(world, entities[i], velocity);
}

static void change_and_find(void)
{
    for (int i = 0; i < chosen_count; i++)
        kiln_set(world, chosen[i], position, &(Position){1, 2, (float)(i % 8)});
    const float *z = KILN_READ(world, position, Position, z);
    double sum = 0;
    KILN_EACH (i, query)
        sum += z[i];
    total += sum;
}

static void update_matrices(void)
{
    kiln_update_matrices(world);
}

static double sum_of_rounds(void)
{
    return total;
}

static double sum_of_positions(void)
{
    const float *z = KILN_READ(world, position, Position, z);
    for (int i = 0; i < count; i++)
        total += z[KILN_INDEX(entities[i])];
    return total;
}

static double sum_of_matrices(void)
{
    for (int i = 0; i < count; i++)
        total += kiln_world_matrix(world, entities[i])[3];
    return total;
}

static void plant_trees(void)
{
    for (int i = 0; i < count; i++) {
        entities[i] = kiln_spawn(world);
        kiln_add(world, entities[i], KILN_TRANSFORM, &(KilnTransform){1, 2, 3, 0.5f, 0.5f, 0.5f, 0.5f, 2, 1, 1});
        if (parent_number(i) >= 0) kiln_add(world, entities[i], KILN_CHILD_OF, &entities[parent_number(i)]);
    }
}

static void run(const char *workload)
{
    goes_by_runs = strcmp(workload, "iterate") == 0;
    if (goes_by_runs || strcmp(workload, "scattered") == 0) {
        populate(goes_by_runs ? 1 : 2);
        query = kiln_query(world, KILN_TERMS(KILN_MUT(position), KILN_WITH(velocity)));
        measure(count, move, sum_of_positions);
    } else if (strcmp(workload, "spawn") == 0) {
        measure(count, spawn_and_despawn, sum_of_rounds);
    } else if (strcmp(workload, "add") == 0) {
        populate(0);
        measure(count, add_and_remove, sum_of_rounds);
    } else if (strcmp(workload, "change") == 0) {
        populate(0);
        for (int i = 0; i < count; i++)
            if (is_chosen((uint32_t)i, 10)) chosen[chosen_count++] = entities[i];
        query = kiln_query(world, KILN_TERMS(KILN_CHANGED(position)));
        measure(count, change_and_find, sum_of_rounds);
    } else {
        plant_trees();
        measure(count, update_matrices, sum_of_matrices);
    }
}

int main(int word_count, char **words)
{
    if (word_count != 3) return 2;
    count = (int)strtol(words[2], NULL, 10);
    entities = calloc((size_t)count, sizeof *entities);
    chosen = calloc((size_t)count, sizeof *chosen);
    world = kiln_world_create(NULL);
    position = define_vector("Position");
    velocity = define_vector("Velocity");
    run(words[1]);
    kiln_world_destroy(world);
    return 0;
}

// Systems, phases and frames.
#include <math.h>

#include "world/models.h"

enum { MOST_STEPS = 5 };
static const double LONGEST_FRAME = 0.25;

void kiln_add_system(KilnWorld *world, const KilnSystem *system)
{
    if (world->started && !world->is_swapping) {
        world_misuse(world, "bad-system", "the world has started; use kiln_swap_systems instead");
        return;
    }
    if (!system->name || system->phase > KILN_RENDER || (system->each ? !system->queries[0] : !system->run)) {
        world_misuse(world, "bad-system", "give a system a name, a phase, and `run`, or `each` and a query");
        return;
    }
    System *added = ARENA_NEW(&world->arena, System);
    added->info = *system;
    added->info.name = kiln_intern(world, system->name);
    for (int i = 0; i < KILN_SYSTEM_LIST; i++) {
        added->info.after[i] = kiln_intern(world, system->after[i]);
        added->info.before[i] = kiln_intern(world, system->before[i]);
        if (!system->queries[i]) continue;
        added->queries[i] = query_create(world, system->queries[i]);
        added->queries[i]->of_system = true;
        EACH_ITEM (clause, added->queries[i]->clauses)
            for (int t = 0; clause->term.filter == KILN_FILTER_MUT && t < clause->count; t++)
                added->writes[clause->term.traits[t]] = true;
    }
    LIST_PUSH(&world->arena, world->schedule.phases[system->phase], added);
}

static void run_system(KilnWorld *world, System *system)
{
    const KilnSystem *info = &system->info;
    for (int i = 0; i < KILN_SYSTEM_LIST; i++)
        if (info->run_if[i] && !info->run_if[i](world, info->user)) return;
    for (int i = 0; i < KILN_SYSTEM_LIST; i++)
        if (system->queries[i]) query_match(system->queries[i]);
    for (int i = 0; i < KILN_SYSTEM_LIST; i++)
        if (system->queries[i]) query_lend_rows(system->queries[i]);
    if (info->run) info->run(world, system->queries, info->user);
    if (!info->each) return;
    for (KilnRows rows = kiln_rows(system->queries[0]); kiln_next(&rows);)
        for (size_t index = rows.first; index < rows.end; index++)
            info->each(world, kiln_row_entity(&rows, index), info->user);
}

static void run_systems(KilnWorld *world, KilnPhase phase)
{
    world->phase = phase;
    EACH_ITEM (system, world->schedule.phases[phase]) {
        world->system = *system;
        run_system(world, *system);
    }
    world->system = NULL;
    kiln_apply_commands(world);
}

static void run_phase(KilnWorld *world, KilnPhase phase)
{
    run_systems(world, phase);
    events_end_run(world, phase);
    world->phase = KILN_INPUT;
}

static bool order_phases(KilnWorld *world)
{
    for (int phase = 0; phase < PHASE_COUNT; phase++)
        if (!systems_order(world, world->schedule.phases[phase])) return false;
    return true;
}

bool kiln_world_start(KilnWorld *world)
{
    if (world->started) return true;
    if (!order_phases(world)) return false;
    world->started = true;
    run_phase(world, KILN_STARTUP);
    models_animate(world, 0);
    matrices_place(world, 1);
    return true;
}

static bool can_run(KilnWorld *world)
{
    if (!world_allows(world, "for a frame", "the main loop")) return false;
    if (!world->started) world_misuse(world, "not-started", "call kiln_world_start first, and check what it gives");
    return world->started;
}

static void run_frame(KilnWorld *world, int steps, double seconds, bool is_drawn)
{
    world->time.dt = seconds;
    run_phase(world, KILN_INPUT);
    world->time.dt = world->time.step;
    for (int step = 0; step < steps; step++) {
        bool is_shown = is_drawn && step == steps - 1;
        if (is_shown) matrices_before_step(world);
        run_systems(world, KILN_FIXED);
        models_animate(world, world->time.step);
        if (is_shown) matrices_after_step(world);
        world->time.tick++;
    }
    if (steps) events_end_run(world, KILN_FIXED);
    world->time.dt = seconds;
    run_phase(world, KILN_UPDATE);
    run_phase(world, KILN_LATE);
    matrices_place(world, is_drawn ? (float)world->time.alpha : 1);
    if (is_drawn) run_phase(world, KILN_RENDER);
    world->time.frame++;
}

void kiln_world_frame(KilnWorld *world, double seconds)
{
    if (!can_run(world)) return;
    seconds = seconds > 0 ? fmin(seconds, LONGEST_FRAME) : 0;
    world->owed_seconds += seconds;
    double due = floor(world->owed_seconds / world->time.step + 1e-9); // a frame of one step is never a hair short
    world->owed_seconds = fmax(world->owed_seconds - due * world->time.step, 0);
    world->time.alpha = world->owed_seconds / world->time.step;
    run_frame(world, (int)fmin(due, MOST_STEPS), seconds, true);
}

void kiln_world_step(KilnWorld *world)
{
    if (can_run(world)) run_frame(world, 1, world->time.step, false);
}

static bool has_same_terms(const KilnQuery *a, const KilnQuery *b)
{
    bool same = a && b && a->clauses.count == b->clauses.count;
    for (int i = 0; same && i < a->clauses.count; i++)
        same = memcmp(&a->clauses.items[i].term, &b->clauses.items[i].term, sizeof(KilnTerm)) == 0;
    return same;
}

// A system of the same name goes on from the changes and events that the old one had reached.
static void inherit(System *system, SystemList old_systems)
{
    EACH_ITEM (each, old_systems) {
        System *old = *each;
        if (old->info.name != system->info.name) continue;
        memcpy(system->events_read, old->events_read, sizeof old->events_read);
        for (int i = 0; i < KILN_SYSTEM_LIST; i++) {
            KilnQuery *fresh = system->queries[i];
            if (!has_same_terms(fresh, old->queries[i])) continue;
            system->queries[i] = old->queries[i];
            old->queries[i] = fresh;
        }
    }
}

static void retire(const Schedule *schedule)
{
    for (int phase = 0; phase < PHASE_COUNT; phase++)
        EACH_ITEM (system, schedule->phases[phase])
            for (int i = 0; i < KILN_SYSTEM_LIST; i++)
                if ((*system)->queries[i]) query_retire((*system)->queries[i]);
}

bool kiln_swap_systems(KilnWorld *world, void (*plugin)(KilnWorld *world))
{
    if (!world_allows(world, "kiln_swap_systems", "the main loop")) return false;
    Schedule old = world->schedule;
    world->schedule = (Schedule){0};
    world->is_swapping = true;
    plugin(world);
    bool valid = !world->has_failed && (!world->started || order_phases(world));
    world->is_swapping = world->has_failed = false;
    for (int phase = 0; valid && phase < PHASE_COUNT; phase++)
        EACH_ITEM (system, world->schedule.phases[phase])
            inherit(*system, old.phases[phase]);
    retire(valid ? &old : &world->schedule);
    if (!valid) world->schedule = old;
    return valid;
}

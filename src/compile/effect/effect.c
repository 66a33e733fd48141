#include "compile/effect/effect.h"

#include "base/maths.h"
#include "base/mersenne.h"

enum { MOST_HITS = 16, SCAN_STEPS = 256, BISECTIONS = 48, PARTICLES_PER_JOB = 64 };
static const double RESTING_SPEED = 0.2, LEAST_REBOUND = 1e-6;

// Every number is kept as the JSON gives it, so that a player that reads the file agrees with Kiln.
static double rounded(double value)
{
    return maths_round_decimals(value, 6);
}

static Envelope envelope_of(Arena *arena, Points2 written)
{
    Envelope envelope = {0};
    for (int i = 0; i < written.count; i++)
        LIST_PUSH(arena, envelope, {rounded(as_written(written.items[i].x)), rounded(as_written(written.items[i].y))});
    if (!written.count) LIST_PUSH(arena, envelope, {0, 1});
    return envelope;
}

static EffectEmitter emitter_of(Arena *arena, const Emitter *written, const Asset *thrown)
{
    EffectEmitter emitter = {written->model,
                             thrown->has_origin,
                             thrown->origin,
                             written->count,
                             .drag = rounded(as_written(written->drag)),
                             .scale = envelope_of(arena, written->scale),
                             .heat = envelope_of(arena, written->heat),
                             .fade = envelope_of(arena, written->fade),
                             .bounce = as_written(written->bounce),
                             .friction = as_written(written->friction),
                             .settle = written->settle};
    for (int axis = 0; axis < 3; axis++)
        emitter.gravity[axis] = rounded(as_written(written->gravity.axis[axis]));
    return emitter;
}

static void roll_direction(Mersenne *random, double direction[3])
{
    double y = 2 * mersenne_uniform(random) - 1, angle = 2 * PI * mersenne_uniform(random), radius = sqrt(1 - y * y);
    direction[0] = radius * maths_cos(angle);
    direction[1] = y;
    direction[2] = radius * maths_sin(angle);
}

// Always the same 14 draws in the same order, so that changing one field leaves the others' values as they were.
static Particle roll_particle(Mersenne *random, const Emitter *written, int emitter)
{
    Particle particle = {.emitter = emitter};
    double outward[3], burst[3], velocity[3];
    particle.delay = rounded(range_at(written->delay, mersenne_uniform(random)));
    particle.life = rounded(range_at(written->life, mersenne_uniform(random)));
    roll_direction(random, outward);
    double radius = as_written(written->spread) * maths_cbrt(mersenne_uniform(random));
    roll_direction(random, burst);
    for (int axis = 0; axis < 3; axis++) {
        NumberRange range = {as_written(written->velocity.min.axis[axis]),
                             as_written(written->velocity.max.axis[axis])};
        velocity[axis] = range_at(range, mersenne_uniform(random));
    }
    double speed = range_at(written->burst, mersenne_uniform(random));
    roll_direction(random, particle.axis);
    particle.spin = rounded(range_at(written->spin, mersenne_uniform(random)));
    for (int axis = 0; axis < 3; axis++) {
        particle.launch.position[axis] = rounded(as_written(written->at.axis[axis]) + outward[axis] * radius);
        particle.launch.velocity[axis] = rounded(velocity[axis] + burst[axis] * speed);
        particle.axis[axis] = rounded(particle.axis[axis]);
    }
    return particle;
}

static Flight flight_at_step(const EffectEmitter *emitter, Flight flight, double life, int step)
{
    return flight_at(emitter, flight, flight.age + (life - flight.age) * step / SCAN_STEPS);
}

// The first of the even steps through the rest of a life at which it is falling below the floor; or one past the last.
static int first_step_below(const EffectEmitter *emitter, Flight flight, double life, double floor)
{
    bool stays_below = emitter->gravity[1] <= 0; // which allows a search by halves
    int low = 1, high = SCAN_STEPS + 1;
    while (low < high) {
        int step = stays_below ? (low + high) / 2 : low;
        Flight sample = flight_at_step(emitter, flight, life, step);
        if (sample.position[1] < floor && sample.velocity[1] < 0)
            high = step;
        else
            low = step + 1;
    }
    return low;
}

// The moment, before `life` is over, when a flight falls through the floor.
static bool find_landing(const EffectEmitter *emitter, Flight flight, double life, double floor, Flight *landing)
{
    int step = first_step_below(emitter, flight, life, floor);
    if (step > SCAN_STEPS) return false;
    double above = flight_at_step(emitter, flight, life, step - 1).age;
    *landing = flight_at_step(emitter, flight, life, step);
    for (int i = 0; i < BISECTIONS; i++) {
        Flight middle = flight_at(emitter, flight, (above + landing->age) / 2);
        if (middle.position[1] < floor)
            *landing = middle;
        else
            above = middle.age;
    }
    return true;
}

static void find_hits(const AssetEffect *effect, Particle *particle)
{
    const EffectEmitter *emitter = &effect->emitters.items[particle->emitter];
    Flight flight = particle->launch;
    bool rests = flight.position[1] < effect->floor; // one born under the floor never meets it
    while (!rests && find_landing(emitter, flight, particle->life, effect->floor, &flight)) {
        double *velocity = flight.velocity;
        velocity[0] *= emitter->friction;
        velocity[1] *= -emitter->bounce;
        velocity[2] *= emitter->friction;
        double speed = sqrt(velocity[0] * velocity[0] + velocity[1] * velocity[1] + velocity[2] * velocity[2]);
        rests = particle->hits.count + 1 == MOST_HITS || velocity[1] < LEAST_REBOUND ||
                (emitter->settle && speed < RESTING_SPEED);
        flight.age = rounded(flight.age);
        for (int axis = 0; axis < 3; axis++) {
            flight.position[axis] = axis == 1 ? effect->floor : rounded(flight.position[axis]);
            velocity[axis] = rests ? 0 : rounded(velocity[axis]);
        }
        particle->hits.items[particle->hits.count++] = flight;
    }
}

static void find_hits_of_range(void *context, int begin, int end)
{
    const AssetEffect *effect = context;
    for (int i = begin; i < end; i++)
        find_hits(effect, &effect->particles.items[i]);
}

const AssetEffect *effect_build(Arena *arena, const Compiled *compiled, JobPool *pool)
{
    const Effect *written = &compiled->model->effect;
    AssetEffect *effect = ARENA_NEW(arena, AssetEffect);
    *effect = (AssetEffect){written->seed, .loop = written->loop, .has_floor = source_has(written->source, "floor"),
                            .floor = rounded(as_written(written->floor))};
    Mersenne random;
    mersenne_seed(&random, written->seed);
    double latest_end = 0;
    for (int e = 0; e < written->emitters.count; e++) {
        const Emitter *emitter = &written->emitters.items[e];
        LIST_PUSH(arena, effect->emitters, emitter_of(arena, emitter, compiled_need(compiled, emitter->model)->asset));
        latest_end = fmax(latest_end, emitter->delay.high + emitter->life.high);
        for (int i = 0; i < emitter->count; i++) {
            Particle particle = roll_particle(&random, emitter, e);
            if (effect->has_floor) particle.hits.items = ARENA_RAW(arena, Flight, MOST_HITS);
            LIST_PUSH(arena, effect->particles, particle);
        }
    }
    effect->duration = rounded(written->duration > 0 ? as_written(written->duration) : latest_end);
    if (effect->has_floor)
        jobs_run_ranges(pool, effect->particles.count, PARTICLES_PER_JOB, find_hits_of_range, effect);
    return effect;
}

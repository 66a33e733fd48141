#include "asset/effect.h"

#include "base/maths.h"

Flight flight_at(const EffectEmitter *emitter, Flight flight, double age)
{
    // How far one unit of starting speed, and one of gravity, carry it. The closed form cancels badly for a faint drag.
    double time = age - flight.age, drag = emitter->drag, loss = drag * time;
    bool is_faint = fabs(loss) < 1e-4;
    double by_speed = is_faint ? time * (1 - loss / 2 + loss * loss / 6) : (1 - maths_exp(-loss)) / drag;
    double by_gravity = is_faint ? time * time * (0.5 - loss / 6 + loss * loss / 24) : (time - by_speed) / drag;

    Flight later = {.age = age};
    for (int axis = 0; axis < 3; axis++) {
        double speed = flight.velocity[axis], gravity = emitter->gravity[axis];
        later.position[axis] = flight.position[axis] + speed * by_speed + gravity * by_gravity;
        later.velocity[axis] = speed + (gravity - drag * speed) * by_speed;
    }
    return later;
}

double envelope_at(Envelope envelope, double share)
{
    const EnvelopeKey *key = envelope.items, *last = key + envelope.count - 1;
    if (share <= key->at) return key->value;
    if (share >= last->at) return last->value;
    while (key[1].at < share)
        key++;
    return key->value + (key[1].value - key->value) * (share - key->at) / (key[1].at - key->at);
}

static Vec3 narrowed(const double xyz[3])
{
    return vec3((float)xyz[0], (float)xyz[1], (float)xyz[2]);
}

bool particle_at(const AssetEffect *effect, const Particle *particle, double seconds, ParticleState *state)
{
    if (effect->loop) seconds = fmod(seconds, effect->duration);
    double age = seconds - particle->delay;
    if (!(age >= 0 && age <= particle->life)) return false;

    const EffectEmitter *emitter = &effect->emitters.items[particle->emitter];
    int hits = 0;
    while (hits < particle->hits.count && particle->hits.items[hits].age <= age)
        hits++;
    Flight flight = hits ? particle->hits.items[hits - 1] : particle->launch;
    bool rests = hits && vec3_is_zero(narrowed(flight.velocity));
    if (!rests) flight = flight_at(emitter, flight, age);

    double share = age / particle->life;
    *state =
        (ParticleState){narrowed(flight.position), quat_about(narrowed(particle->axis), particle->spin * flight.age),
                        (float)envelope_at(emitter->scale, share), (float)envelope_at(emitter->heat, share),
                        (float)envelope_at(emitter->fade, share)};
    return true;
}

Affine particle_transform(ParticleState state)
{
    return affine_compose(state.position, state.rotation, vec3_all(state.scale));
}

// An effect: particles that are already rolled, and where each one is at any time. Motion is in closed form, so
// playing needs no state and any moment can be asked for.
#pragma once

#include "base/arena.h"
#include "base/vec.h"

typedef struct EnvelopeKey {
    double at, value; // `at` is a share of the life, 0 to 1
} EnvelopeKey;

typedef LIST(EnvelopeKey) Envelope; // sorted, and never empty

typedef struct EffectEmitter {
    const char *model;
    bool has_origin;
    Vec3 origin; // the model's
    int count;
    double gravity[3], drag;
    Envelope scale, heat, fade;
    double bounce, friction;
    bool settle;
} EffectEmitter;

// Free flight from one moment on.
typedef struct Flight {
    double age, position[3], velocity[3];
} Flight;

typedef struct Particle {
    int emitter;
    double delay, life;
    Flight launch;
    double axis[3], spin; // degrees a second
    LIST(Flight) hits;    // each starts a new flight from the floor; one without velocity is rest
} Particle;

typedef struct AssetEffect {
    int seed;
    double duration;
    bool loop, has_floor;
    double floor;
    LIST(EffectEmitter) emitters;
    LIST(Particle) particles;
} AssetEffect;

typedef struct ParticleState {
    Vec3 position;
    Quat rotation;
    float scale, heat, fade;
} ParticleState;

// The same flight at another age, as if there were no floor.
Flight flight_at(const EffectEmitter *emitter, Flight flight, double age);

double envelope_at(Envelope envelope, double share);

// False when the particle is not alive `seconds` after the effect began. A looping effect starts again at its duration.
bool particle_at(const AssetEffect *effect, const Particle *particle, double seconds, ParticleState *state);

// From the emitted model's exported frame to the effect's.
Affine particle_transform(ParticleState state);

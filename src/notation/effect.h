// A model's `effect`: a burst of other models, thrown out over time.
#pragma once

#include "notation/range.h"

typedef struct Velocities {
    Source source;
    Vec3 min, max;
} Velocities;

typedef struct Emitter {
    Source source;
    const char *model;
    int count;
    Vec3 at, gravity;
    float spread, drag, bounce, friction;
    NumberRange delay, life, burst, spin;
    Velocities velocity;
    Points2 scale, heat, fade; // each point is a share of the life and a value; sorted; empty for a steady 1
    bool settle;
} Emitter;

typedef struct Effect {
    Source source;
    int seed;
    float duration; // 0: until the last particle can have ended
    bool loop;
    float floor;
    LIST(Emitter) emitters;
} Effect;

extern const Schema EFFECT_SCHEMA;

// What a model has for being driven by a game: channels, battle damage and a cockpit.
#pragma once

#include "notation/schema.h"

typedef struct ChannelPose {
    Source source; // its name is the id
    Vec3 rotate, offset, scale, axis;
    float angle;
} ChannelPose;

typedef struct ChannelStop {
    float value;
    Source source;
    LIST(ChannelPose) poses;
} ChannelStop;

typedef LIST(ChannelStop) ChannelStops;

typedef enum Range { RANGE_UNSIGNED, RANGE_SIGNED, RANGE_SPIN } Range;

typedef struct Channel {
    Source source;
    Range range;
    ChannelStops stops; // rising
} Channel;

typedef struct Damage {
    Source source;
    int hits; // 0 without damage
    int seed;
    float size; // 0: by the model's size
    StrList ids;
    Swatch color;
} Damage;

typedef struct Cockpit {
    Source source;
    Vec3 eye;
    StrList ids; // empty without a cockpit
} Cockpit;

typedef struct Model Model;

extern const Schema CHANNEL_SCHEMA, DAMAGE_SCHEMA, COCKPIT_SCHEMA;

// Checks the ids that they name against the model's bones, and that no two channels move one.
void vehicle_check(Arena *arena, Findings *findings, const Model *model);

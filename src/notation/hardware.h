// Rivets, bands, planks, bolts and slits: each is written like a shape, and stands for one or more ordinary parts.
#pragma once

#include "notation/schema.h"

typedef enum HardwareKind {
    HARDWARE_NONE,
    HARDWARE_RIVETS,
    HARDWARE_BAND,
    HARDWARE_PLANKS,
    HARDWARE_BOLT,
    HARDWARE_SLIT,
} HardwareKind;

typedef struct RivetRing {
    Source source;
    Vec3 center;
    float radius; // 0 for rivets along a line
    int axis;
} RivetRing;

// What the shape that it stands for has no place for.
typedef struct Hardware {
    HardwareKind kind;
    int count, axis, seed;
    float gap, jitter;
    Points3 along;
    RivetRing around;
    StrList fit; // the ids that a band takes its radius from, while compiling
} Hardware;

typedef struct Model Model;
typedef struct Part Part;

extern const Schema RIVETS_SCHEMA, BAND_SCHEMA, PLANKS_SCHEMA, BOLT_SCHEMA, SLIT_SCHEMA;

const char *hardware_name(HardwareKind kind);

// Gives the part what its hardware implies. Its placement must be settled.
void hardware_finish_part(Reader *reader, Part *part);

// How many parts a written one stands for, and each of them. For an ordinary part that is itself, once.
int hardware_count(const Part *part);
Part hardware_item(const Part *part, int index);

// Whether a fitted band goes round another part.
bool band_wraps(const Model *model, const Part *band, const Part *other);
void bands_check(Findings *findings, const Model *model);

// Rivets, bands, planks, garments and the like: each is written like a shape, and stands for one or more ordinary
// parts.
#pragma once

#include "notation/anatomy.h"
#include "notation/garment.h"

typedef enum HardwareKind {
    HARDWARE_NONE,
    HARDWARE_RIVETS,
    HARDWARE_BAND,
    HARDWARE_PLANKS,
    HARDWARE_BOLT,
    HARDWARE_SLIT,
    HARDWARE_GARMENT,
    HARDWARE_HAND,
    HARDWARE_FOOT,
    HARDWARE_EYE,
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
    Garment garment;
    Paw paw;
    Eye eye;
} Hardware;

#define HARDWARE_SCHEMA(NAME, name, SHAPE, finisher, ...)                                                         \
    const Schema NAME##_SCHEMA = {name, sizeof(Shape),                                                            \
                                  &(const Shape){.kind = (SHAPE), .hardware.kind = HARDWARE_##NAME, __VA_ARGS__}, \
                                  NAME##_KEYS, .finish = (finisher)}

typedef struct Model Model;
typedef struct Part Part;

extern const Schema RIVETS_SCHEMA, BAND_SCHEMA, PLANKS_SCHEMA, BOLT_SCHEMA, SLIT_SCHEMA;

const char *hardware_name(HardwareKind kind);

// Gives the part what its hardware implies. Its placement must be settled.
void hardware_finish_part(Reader *reader, Part *part);

// How many parts a written one stands for, and each of them. For an ordinary part that is itself, once.
int hardware_count(const Part *part);
Part hardware_item(Arena *arena, const Part *part, int index);

void hardware_strip_paint(Part *item); // for a trimming, which has one plain colour

// Whether a fitted band goes round another part.
bool band_wraps(const Model *model, const Part *band, const Part *other);
void bands_check(Findings *findings, const Model *model);

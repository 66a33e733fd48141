// A trait of each kind and a field of each type, as tests/fixtures/v1/world.json has them.
#pragma once

#include <stdlib.h>
#include <string.h>

#include "kiln/world.h"

typedef struct Stats {
    float speed;
    double wealth;
    int32_t level;
    bool awake;
    KilnEntity foe;
    const char *motto;
} Stats;

static inline char *save_route(const void *json)
{
    return strdup(json);
}

static inline void *load_route(const char *json)
{
    return strdup(json);
}

static inline void define_every_trait(KilnWorld *world)
{
    KilnTraitInfo stats = {
        "Stats", KILN_FIELDS(Stats, KILN_FIELD(Stats, speed, KILN_FLOAT), KILN_FIELD(Stats, wealth, KILN_DOUBLE),
                             KILN_FIELD(Stats, level, KILN_INT), KILN_FIELD(Stats, awake, KILN_BOOL),
                             KILN_FIELD(Stats, foe, KILN_ENTITY), KILN_FIELD(Stats, motto, KILN_TEXT))};
    kiln_define(world, &stats);
    stats.name = "Best";
    stats.kind = KILN_RESOURCE;
    kiln_define(world, &stats);
    kiln_define(world, &(KilnTraitInfo){"Route", KILN_OBJECT, .destroy = free, .save = save_route, .load = load_route});
    kiln_define(world, &(KilnTraitInfo){"Owns", KILN_RELATION, .auto_destroy = KILN_DESTROY_TARGETS});
    kiln_define(world, &(KilnTraitInfo){"Brave", .kind = KILN_TAG});
}

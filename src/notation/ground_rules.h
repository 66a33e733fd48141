// Where on the ground something belongs: the rules that terrain layers and scatter entries share. They multiply.
#pragma once

#include "notation/range.h"

// Holds between two limits, each a smooth ramp `fade` wide. A limit that is not written is infinite.
typedef struct BandRule {
    Source source;
    bool is_set;
    float above, below, fade;
} BandRule;

typedef struct PatchRule {
    Source source;
    float scale; // 0 without the rule
    float cover, fade;
    int seed;
} PatchRule;

typedef struct GroundRules {
    BandRule slope, height, path;
    PatchRule noise;
} GroundRules;

extern const Schema SLOPE_RULE_SCHEMA, HEIGHT_RULE_SCHEMA, PATH_RULE_SCHEMA, PATCH_RULE_SCHEMA;

// The rows for an OWNER with a member `rules`.
#define GROUND_RULE_KEYS                                                                                            \
    KEY("slope", KEY_MAP, rules.slope, "how steep the ground is, in degrees", .schema = &SLOPE_RULE_SCHEMA),        \
        KEY("height", KEY_MAP, rules.height, "how high the ground is, in metres", .schema = &HEIGHT_RULE_SCHEMA),   \
        KEY("path", KEY_MAP, rules.path, "how far the nearest path's centre line is", .schema = &PATH_RULE_SCHEMA), \
        KEY("noise", KEY_MAP, rules.noise, "random patches", .schema = &PATCH_RULE_SCHEMA)

static inline bool ground_rules_any(const GroundRules *rules)
{
    return rules->slope.is_set || rules->height.is_set || rules->path.is_set || rules->noise.scale > 0;
}

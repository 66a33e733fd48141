#include "notation/ground_rules.h"

static void finish_band(Reader *reader, void *target)
{
    BandRule *rule = target;
    rule->is_set = true;
    if (isinf(rule->above) && isinf(rule->below))
        source_report(reader->findings, reader->bad_value, rule->source, NULL,
                      str_ends_with(rule->source.where, "path") ? "add `within` or `beyond`" : "add `above` or `below`",
                      "the rule has no limit");
}

#define OWNER BandRule
static const Key BAND_KEYS[] = {
    KEY("above", KEY_NUMBER, above, "it holds from this value up"),
    KEY("below", KEY_NUMBER, below, "it holds up to this value"),
    KEY("fade", KEY_NUMBER, fade, "the width of the ramp around each limit", NOT_NEGATIVE),
    {0},
};
static const Key PATH_KEYS[] = {
    KEY("within", KEY_NUMBER, below, "it holds this near a path, in metres", NOT_NEGATIVE),
    KEY("beyond", KEY_NUMBER, above, "it holds from this far away", NOT_NEGATIVE),
    KEY("fade", KEY_NUMBER, fade, "the width of the ramp around each limit", NOT_NEGATIVE),
    {0},
};
#undef OWNER

#define UNLIMITED_BAND(width)                                  \
    &(const BandRule)                                          \
    {                                                          \
        .above = -INFINITY, .below = INFINITY, .fade = (width) \
    }
const Schema SLOPE_RULE_SCHEMA = {"a slope rule", sizeof(BandRule), UNLIMITED_BAND(4), BAND_KEYS,
                                  .finish = finish_band};
const Schema HEIGHT_RULE_SCHEMA = {"a height rule", sizeof(BandRule), UNLIMITED_BAND(1), BAND_KEYS,
                                   .finish = finish_band};
const Schema PATH_RULE_SCHEMA = {"a path rule", sizeof(BandRule),      UNLIMITED_BAND(1),
                                 PATH_KEYS,     .shorthand = "within", .finish = finish_band};

#define OWNER PatchRule
static const Key PATCH_KEYS[] = {
    KEY("scale", KEY_NUMBER, scale, "the size of a patch, in metres", .required = true, BETWEEN(0.001, LARGEST_NUMBER)),
    KEY("cover", KEY_NUMBER, cover, "from 0 for nowhere to 1 for everywhere", BETWEEN(0, 1)),
    KEY("fade", KEY_NUMBER, fade, "how soft the patches' edges are", NOT_NEGATIVE),
    KEY("seed", KEY_COUNT, seed, "picks other patches", ANY_SEED),
    {0},
};
#undef OWNER

const Schema PATCH_RULE_SCHEMA = {"a noise rule", sizeof(PatchRule), &(const PatchRule){.cover = 0.5f, .fade = 0.1f},
                                  .keys = PATCH_KEYS};

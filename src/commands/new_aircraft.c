#include "commands/new_aircraft.h"

#include <stdlib.h>

#include "base/embedded.h"

static const double TEMPLATE_LENGTH = 15;

const char *const WING_STYLES[] = {"swept", "delta", "straight", NULL};

static const char *const PLANFORMS[] = {
    "  span: ~4.9\n  root_front: ~1.8\n  root_back: ~-2.5\n  tip_front: ~-2.3\n  tip_back: ~-3.5\n  flap: 0.22\n",
    "  span: ~4.3\n  root_front: ~2.7\n  root_back: ~-4\n  tip_front: ~-3.3\n  tip_back: ~-4\n  flap: 0.17\n",
    "  span: ~5.6\n  root_front: ~0.9\n  root_back: ~-2.5\n  tip_front: ~-0.2\n  tip_back: ~-1.7\n  flap: 0.24\n",
};

// In the template, ~ marks a length.
static const char *scaled(Arena *arena, const char *text, double scale)
{
    Buffer result = {.arena = arena};
    for (const char *mark; (mark = strchr(text, '~'));) {
        char *end;
        buffer_append(&result, text, (size_t)(mark - text));
        buffer_print(&result, "%.4g", scale * strtod(mark + 1, &end));
        text = end;
    }
    buffer_print(&result, "%s", text);
    return buffer_text(&result);
}

const char *aircraft_body(Call *call)
{
    Arena *arena = call->arena;
    double length = call_number(call, "length", TEMPLATE_LENGTH), seed = call_number(call, "seed", 42);
    double size = call_number(call, "tex-size", 1024);
    int exponent;
    if (!(length >= 1 && length <= 100)) call_fail(call, "give from 1 to 100 metres", "--length cannot be %g", length);
    if (!(seed >= 0 && seed <= INT32_MAX) || seed != floor(seed))
        call_fail(call, "give a whole number from 0", "--seed cannot be %g", seed);
    if (!(size >= 64 && size <= 4096) || frexp(size, &exponent) != 0.5)
        call_fail(call, "give a power of two from 64 to 4096", "--tex-size cannot be %g", size);
    int style = str_list_find(str_list_of(WING_STYLES), call_text(call, "wing-style", WING_STYLES[0]));
    const char *text =
        str_replace(arena, embedded_text("data/new/aircraft.kiln.yaml.in"), "$PLANFORM\n", PLANFORMS[style]);
    text = str_replace(arena, text, "$LOD\n", call_flag(call, "lod") ? "lod: [3500, 1500, 450]\n" : "");
    text = str_replace(arena, text, "$SEED", str_format(arena, "%.0f", seed));
    text = str_replace(arena, text, "$TEXELS", str_format(arena, "%.0f", size));
    return scaled(arena, text, length / TEMPLATE_LENGTH);
}

void aircraft_refuse_options(Call *call)
{
    static const char *const OPTIONS[] = {"wing-style", "length", "seed", "lod", "tex-size"};
    for (int i = 0; i < COUNT_OF(OPTIONS); i++) {
        const json_t *value = json_object_get(call->arguments, OPTIONS[i]);
        if (value && !json_is_false(value))
            call_fail(call, "add --template aircraft", "--%s is for aircraft", OPTIONS[i]);
    }
}

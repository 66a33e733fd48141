// Palettes: palettes/<name>.pal.yaml, or one of Kiln's own.
#pragma once

#include "notation/project.h"

typedef struct PaletteColor {
    Source source; // its name is the colour's key
    Color value;
    const char *name;
} PaletteColor;

// Colours from dark to light.
typedef struct Ramp {
    Source source;
    StrList keys;
} Ramp;

typedef struct PaletteSwap {
    Source source;
    const char *to;
} PaletteSwap;

// Checked, but models do not use it.
typedef struct PaletteVariant {
    Source source;
    LIST(PaletteSwap) ramp_swaps, key_swaps;
    StrList tags;
} PaletteVariant;

struct Palette {
    Source source;
    const char *name, *description, *base_variant;
    int hardware;
    LIST(PaletteColor) colors;
    LIST(Ramp) ramps;
    LIST(PaletteVariant) variants;
};

// NULL after an error. `asked_at` is where the name was written.
const Palette *palette_load(Arena *arena, Findings *findings, const Project *project, const char *name,
                            Location asked_at);

// Looks up a key or a name. `palette` may be NULL.
bool palette_find(const Palette *palette, const char *name, Swatch *swatch);
bool palette_holds(const Palette *palette, Color value);
StrList palette_names(Arena *arena, const Palette *palette);

const Ramp *palette_ramp(const Palette *palette, const char *name); // NULL when absent; `palette` may be NULL
Color ramp_shade(const Palette *palette, const Ramp *ramp, int index);
bool ramp_holds(const Palette *palette, const Ramp *ramp, Color color);

// Styles: styles/<name>.style.toml, or one of Kiln's own. A style sets the mesh's character, budgets, materials and
// light.
#pragma once

#include "notation/maps.h"
#include "notation/project.h"

typedef enum HardSurface { HARD_AUTO, HARD_ALWAYS, HARD_NEVER } HardSurface;

typedef struct StyleShape {
    Source source;
    bool smooth, scale_with_size;
    float sharp_angle, resolution, color_blend;
    HardSurface hard_surface;
    int hard_sides, max_cells;
} StyleShape;

typedef struct Budget {
    Source source; // its name is the size class
    int triangles;
} Budget;

typedef struct Preset {
    Source source;
    float roughness, metallic, emission, rim, alpha, grain, grain_size;
    float glow_cap; // its style's look_glow_cap
} Preset;

typedef enum Shader { SHADER_STANDARD, SHADER_TOON } Shader;
typedef enum ToonShadows { TOON_SHADOWS_SOFT, TOON_SHADOWS_BAND } ToonShadows;
typedef enum OutlineSpace { OUTLINE_METRES, OUTLINE_PIXELS } OutlineSpace;
typedef enum Tonemapper { TONEMAP_LINEAR, TONEMAP_FILMIC, TONEMAP_ACES, TONEMAP_AGX } Tonemapper;

typedef struct OutlineColor {
    bool darken; // each surface's own colour, darkened
    Color value;
} OutlineColor;

typedef enum PostKind { POST_NONE, POST_RETRO, POST_PAINT } PostKind;
typedef enum DitherSpace { DITHER_ON_SCREEN, DITHER_ON_VIEW, DITHER_ON_WORLD } DitherSpace;
typedef enum Dither {
    DITHER_BAYER4,
    DITHER_BAYER8,
    DITHER_NONE,
    DITHER_HALFTONE,
    DITHER_LINES,
    DITHER_HATCH,
    DITHER_NOISE,
} Dither;

enum { MOST_POST_COLORS = 16 };

// A pass over the finished picture, which redraws it in blocks of a few colours.
typedef struct Post {
    PostKind kind;
    int lines;
    float pixel_aspect, dither_strength;
    Dither dither;
    DitherSpace dither_space;
    const char *palette_name;
    Color colors[MOST_POST_COLORS]; // that palette's, from dark to light
    int color_count;
} Post;

typedef struct Look {
    Source source;
    Shader shader;
    int toon_bands;
    float toon_softness, toon_specular;
    const char *toon_shadow_color; // "", a hex colour or a palette name; Model holds the result
    ToonShadows toon_shadows;
    float outline;
    OutlineColor outline_color;
    OutlineSpace outline_space;
    Tonemapper tonemapper;
    float exposure, saturation, contrast, ambient;
    bool ssao, glow, shadows, compat_shadows;
    Color sky_top, sky_horizon, ground;
    float sun_pitch, sun_yaw, sun_energy;
    Color sun_color;
    float fill_pitch, fill_yaw, fill_energy;
    Color fill_color;
    float fog;
    Color fog_color;
    float rim_light, rim_light_power;
    Color rim_light_color;
    Post post;
} Look;

typedef struct Style {
    Source source;
    const char *name, *description, *notes, *extends;
    const char *path; // NULL for a built-in one
    StyleShape shape;
    LIST(Budget) budgets;
    LIST(Preset) presets; // always holds "default"
    Look look;
    Shade shade;
} Style;

extern const Schema STYLE_SCHEMA;

// NULL after an error. `asked_at` is where the name was written.
const Style *style_load(Arena *arena, Findings *findings, const Project *project, const char *name, Location asked_at);

StrList style_built_in_names(Arena *arena);
StrList style_names(Arena *arena, const Project *project); // the project's and the built-in ones, sorted

int style_budget(const Style *style, const char *size_class);
const Preset *style_preset(const Style *style, const char *name); // NULL when absent

// The most light that a glow gives in any channel, so that it keeps its hue.
static inline float look_glow_cap(const Look *look)
{
    return (look->tonemapper == TONEMAP_LINEAR ? 1 : 0.75f) / look->exposure;
}

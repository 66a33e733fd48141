// Extrudes whose outline is an SVG path or a text.
#pragma once

#include "notation/project.h"

typedef enum TextAlign { ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT } TextAlign;

typedef struct AxisSetting {
    Source source; // its name is the axis
    float value;
} AxisSetting;

typedef struct Artwork {
    const char *path, *text, *font;
    float path_scale, tolerance;
    float text_size, letter_spacing, line_spacing;
    TextAlign align;
    LIST(AxisSetting) axes;
    bool kerning;
} Artwork;

typedef struct Shape Shape;

extern const char *const TEXT_ALIGN_NAMES[];
extern const Schema AXIS_SETTING_SCHEMA;

#define DRAWING_DEFAULTS                                                                                     \
    {                                                                                                        \
        .path_scale = 1, .tolerance = 0.002f, .text_size = 0.1f, .line_spacing = 1.2f, .align = ALIGN_CENTER \
    }

// Checks that an extrude has exactly one kind of outline, and the fields that go with it.
bool drawing_check(Reader *reader, const Shape *shape);

// Reports an outline or profile that crosses itself too often to build.
bool rings_check(Findings *findings, const Shape *shape, const char *key);

// Turns a path or a text into `outline` and `holes`, with overlaps resolved. Other shapes stay as they are.
void drawing_resolve(Arena *arena, Findings *findings, const Project *project, Shape *shape);

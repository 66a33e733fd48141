// What a part wears besides its colour: patterns, a decal, texture coordinates and vertex attributes.
#pragma once

#include "notation/schema.h"

typedef enum PatternKind { PATTERN_STRIPES, PATTERN_BAND, PATTERN_CHECKER, PATTERN_DOTS, PATTERN_PIXEL } PatternKind;
typedef enum PatternFrame { FRAME_MODEL, FRAME_PART } PatternFrame;

typedef enum PatternPaint { PAINT_AUTO, PAINT_CUT, PAINT_MAP } PatternPaint;

// The picture of a pixel pattern.
typedef struct PatternPixels {
    StrList rows; // from the top; read from `image` when there is one
    const char *image;
    int repeat; // 0 until `auto` is worked out
    int columns;
    Vec3 centre; // a point on the line that it wraps around
} PatternPixels;

typedef struct Pattern {
    Source source;
    PatternKind kind;
    Swatch color;
    float size, width, at;
    int axis;
    PatternFrame frame;
    Vec3 offset;
    float jitter, vary;
    int seed; // unsigned, in truth
    PatternPaint paint;
    PatternPixels pixels;
    bool along_path; // a gradient's band, measured as a share of the part's path
} Pattern;

typedef struct Decal {
    Source source;
    const char *image; // from the project's root; NULL when the part has no decal
    Vec3 at;
    Vec2 size;
    Direction facing;
    float texel; // 0 when `size` was written
    bool per_copy;
    LIST(Affine) places; // rigid moves that take it to where it shows; empty when it shows only where it is written
} Decal;

typedef enum UvProjection { UV_NONE = -1, UV_CYLINDRICAL, UV_SPHERICAL, UV_BOX, UV_ALONG } UvProjection;

typedef struct UvMapping {
    Source source;
    UvProjection projection;
    int axis;
    Vec2 scale;
} UvMapping;

typedef struct Attribute {
    Source source;
    float value;
} Attribute;

extern const Schema PATTERN_SCHEMA, DECAL_SCHEMA, UV_SCHEMA, ATTRIBUTE_SCHEMA;

static inline bool pattern_is_of_gradient(const Pattern *pattern)
{
    return !source_has(pattern->source, "type");
}

static inline bool pixel_is_bare(char pixel)
{
    return pixel == '.' || pixel == ' ';
}

// Reads a picture written as text, with one character a pixel: a StrList of equally long rows.
bool read_pixel_rows(Reader *reader, Value value, void *target);

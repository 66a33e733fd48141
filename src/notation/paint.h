// What a part wears besides its colour: patterns, a decal, texture coordinates and vertex attributes.
#pragma once

#include "notation/schema.h"

typedef enum PatternKind { PATTERN_STRIPES, PATTERN_BAND, PATTERN_CHECKER, PATTERN_DOTS } PatternKind;
typedef enum PatternFrame { FRAME_MODEL, FRAME_PART } PatternFrame;

typedef struct Pattern {
    Source source;
    PatternKind kind;
    Swatch color;
    float size, width, at;
    int axis;
    PatternFrame frame;
    bool along_path; // a gradient's band, measured as a share of the part's path
} Pattern;

typedef struct Decal {
    Source source;
    const char *image; // from the project's root; NULL when the part has no decal
    Vec3 at;
    Vec2 size;
    Direction facing;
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

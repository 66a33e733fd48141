// The outlines of text in a TrueType or OpenType font.
#pragma once

#include "base/str.h"
#include "formats/pen.h"

typedef struct FontAxis {
    const char *tag; // such as "wght"
    float value;
} FontAxis;

typedef struct Typesetting {
    Bytes font;
    const FontAxis *axes;
    int axis_count;
    const char *text;      // UTF-8
    double size;           // of an em
    double letter_spacing; // added between neighbours
    double line_spacing;   // in ems
    double alignment;      // the share of each line that lies left of x = 0
    bool kerning;
} Typesetting;

typedef enum FontFault {
    FONT_FINE,
    FONT_UNREADABLE,
    FONT_BAD_AXIS,
    FONT_LACKS_GLYPH,
    FONT_CANNOT_KERN,
    FONT_CANNOT_ORDER
} FontFault;

typedef struct FontResult {
    FontFault fault;
    const char *cause; // in the pen's arena
} FontResult;

// The first baseline is y = 0, and letters rise towards -y. The rings fill by the nonzero rule.
FontResult font_draw_text(Pen *pen, const Typesetting *typesetting);

// Flat drawing on images: rectangles, other images and text. Everything is clipped to the image.
#pragma once

#include "base/color.h"
#include "formats/image.h"

typedef struct Rect {
    int x, y, width, height;
} Rect;

void canvas_fill(Image canvas, Rect rect, Color color);

// Onto RGB, the image's alpha blends; onto RGBA, it is copied.
void canvas_paste(Image canvas, int x, int y, Image image);

// The image, averaged down or enlarged without smoothing, to the largest size that fits. RGBA.
Image image_fit(Arena *arena, Image image, int width, int height);

typedef struct TextStyle {
    int size; // in pixels
    Color color;
    int room; // a longer text is cut to this width, and ends in an ellipsis; 0 for no limit
    bool centred;
} TextStyle;

// One line of UTF-8, starting at `x` or centred on it. Gives its width. Any thread may call these.
int canvas_text(Image canvas, int x, int baseline, const char *text, TextStyle style);
int text_width(const char *text, int size);

// The `d` attribute of an SVG path: M, L, H, V, C, S, Q, T, A and Z, in both cases.
#pragma once

#include "formats/pen.h"

// Draws the path. Gives NULL, or else why it stopped, in the pen's arena.
const char *svg_path_draw(Pen *pen, const char *text);

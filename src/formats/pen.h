// Draws lines and curves as rings of straight edges.
#pragma once

#include "base/region.h"

// Zeroed but for its first three fields, it is ready.
typedef struct Pen {
    Arena *arena;
    double tolerance; // the farthest that an edge may stray from its curve
    int most_points;
    Rings rings;
    Double2 at;
    int point_count; // goes on counting past `most_points`, when no more are kept
    bool is_down;
} Pen;

void pen_move(Pen *pen, Double2 to); // every ring is closed
void pen_line(Pen *pen, Double2 to);
void pen_quadratic(Pen *pen, Double2 control, Double2 to);
void pen_cubic(Pen *pen, Double2 first_control, Double2 second_control, Double2 to);

// An arc of an ellipse whose x axis is turned by `degrees`, chosen among the four as SVG does.
void pen_arc(Pen *pen, Double2 radii, double degrees, bool is_large, bool sweeps_positively, Double2 to);

// Long runs of numbers as text, for JSON and Godot files with millions of them: printf is twenty times slower.
#pragma once

#include "base/str.h"

enum { MOST_DECIMALS = 6 };

// Appends the numbers with commas between them, each rounded to `decimals` places and without trailing zeros.
void decimals_append(Buffer *text, const float *numbers, int count, int decimals);
void decimals_append_doubles(Buffer *text, const double *numbers, int count); // to MOST_DECIMALS places

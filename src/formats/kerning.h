// A font's kerning. FreeType reads only the old `kern` table, which few fonts still have, so HarfBuzz is loaded for it.
#pragma once

#include "formats/font.h"

// In ems.
typedef struct Kern {
    double shift, advance;
} Kern;

// Fills one for each character of a line. False when the library is missing.
bool kerning_find(const Typesetting *typesetting, const uint32_t *characters, int count, Kern *kerns);

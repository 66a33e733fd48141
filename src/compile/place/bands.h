// Bands that take their radius from the parts that they go round.
#pragma once

#include "notation/model.h"

// Measures it, and makes it a fitted shell if it lies on something far from round. False after an error.
bool band_fit(Arena *arena, Findings *findings, const Model *model, Part *band);

// Bands that take their radius from the parts that they go round.
#pragma once

#include "notation/model.h"

// Measures each, and makes a fitted shell of one that lies on something far from round. False after an error.
bool bands_fit(Arena *arena, Findings *findings, Model *model);

// Ready-made motions, and the limbs that they move.
#pragma once

#include "notation/model.h"

extern const Schema CYCLE_SCHEMAS[]; // by type, ended by one without a name
bool read_cycle(Reader *reader, Value value, void *target);

// Checks the ids that the cycle names, and fills those that it leaves out with the usual ones that the model has.
void cycle_find_limbs(Arena *arena, Findings *findings, const Model *model, Cycle *cycle);

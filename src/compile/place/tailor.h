// Cuts a garment's items to the body that wears it.
#pragma once

#include "notation/model.h"

// Shapes and places one; a button is only given its `on`. False after an error.
bool tailor_item(Arena *arena, Findings *findings, const Model *model, Part *item);

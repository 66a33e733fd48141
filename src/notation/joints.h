// Where bones turn when the rig does not say, and which way they point.
#pragma once

#include "notation/model.h"

// Fills each bone's default `pivot`, its `next` and its `end`. The bones must be in order, and the parts know theirs.
void joints_place(Model *model);

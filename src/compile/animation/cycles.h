#pragma once

#include "compile/animation/frames.h"

// Moves bones that are at rest to where the cycle has them at `t`, from 0 to 1.
void cycle_move(const Model *model, const Cycle *cycle, double t, BoneMotion *bones);

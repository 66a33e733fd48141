// Warnings about characters: what they wear, how their limbs join, and the clips that they share.
#pragma once

#include "compile/compiled.h"

void lint_rig_text(Findings *findings, const Model *model);
void lint_fused_limbs(Findings *findings, const Model *model, const Asset *asset);
void lint_shells(Findings *findings, const Model *model, const Asset *asset);
void lint_shared_joints(Findings *findings, const Model *model, const Model *carrier);

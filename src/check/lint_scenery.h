// Findings about terrains, scatters and effects.
#pragma once

#include "compile/compiled.h"

void lint_scenery_text(Findings *findings, const Model *model);

// Whether the models that a scatter or an effect names suit their use. Reads their text only.
bool lint_needs(Findings *findings, const Compiled *compiled);

void lint_scenery(Findings *findings, const Model *model, const Asset *asset);

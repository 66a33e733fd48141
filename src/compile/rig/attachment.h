// Models that are made around a character from another file, to hang on one of its bones.
#pragma once

#include "notation/model.h"

// Reads the file that `fit_to` names into its `character`, which must come before meshing. True without a `fit_to`.
bool attachment_read_character(Arena *arena, Findings *findings, const Model *model);

// Clips that one carrier holds for many models.
#pragma once

#include "compile/compiled.h"

// The compiled asset with the clips of its `animation_library` on its own bones. NULL after an error.
const Asset *asset_with_shared_clips(Arena *arena, Findings *findings, const Compiled *compiled);

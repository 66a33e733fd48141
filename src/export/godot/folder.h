// Whether Godot will see what the `godot` export writes.
#pragma once

#include "notation/project.h"

// False, with a finding, when the export is asked for and the output folder is outside a Godot project or ignored.
bool godot_check_output_folder(Arena *arena, Findings *findings, const Project *project);

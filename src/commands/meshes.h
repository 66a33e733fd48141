// For commands that bring several models together.
#pragma once

#include "commands/command.h"
#include "compile/compiled.h"

// Compiles the model that a name or a path stands for. False, with an error, unless it has triangles.
bool call_compile_mesh(Call *call, const Project *project, const char *name, Variation variation, Compiled *compiled);

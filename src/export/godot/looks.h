// Look kits: a style's sky, light and tone mapping as a Godot scene.
#pragma once

#include "export/export.h"

// Adds looks/<style>.tscn, and gives its res:// path.
const char *godot_export_look(Arena *arena, const Project *project, const Style *style, Export *export);

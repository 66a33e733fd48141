// How Godot is to import a model's .glb files, so that their names, clips and levels of detail come through whole.
#pragma once

#include "export/export.h"

// Adds a sidecar for each .glb in the export. Only for an output folder inside a Godot project.
void godot_export_import_settings(Arena *arena, const Project *project, const Asset *asset, Export *export);

// Adds the editor script that the sidecars of entries with a "godot_import_script" name.
void godot_export_import_script(Arena *arena, const Project *project, Export *export);

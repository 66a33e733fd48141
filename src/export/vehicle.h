// A model's damaged, shadow and cockpit files, and the layout of `export = ["aircraft"]`.
#pragma once

#include "export/packing.h"

void export_vehicle(Arena *arena, const Model *model, Packed packed, Export *export);
void export_aircraft(Arena *arena, const Model *model, const Asset *asset, Export *export);

// Each is a still asset with one level. The hull has no triangles when the model is flat.
Asset shadow_hull_of(Arena *arena, const Asset *asset);
Asset cockpit_of(Arena *arena, const Model *model, const Asset *asset);

// The model that a file of the aircraft layout belongs to, or "".
const char *aircraft_file_owner(Arena *arena, const char *file);

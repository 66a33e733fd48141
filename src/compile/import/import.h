// Compiles someone else's mesh in place of parts.
#pragma once

#include "compile/geometry.h"
#include "compile/import/original.h"

// The geometry of a model with a `source`, which has its materials already. False after an E010.
bool import_geometry(Arena *arena, Findings *findings, const Model *model, Workers workers, Geometry *geometry);

// A file as it is, with its own triangles, normals and colours, for looking at. `style` gives it materials.
const Asset *original_asset(Arena *arena, const Original *original, const char *name, const Style *style);

// What to tell the user who has one of original_read's failures.
const char *import_advice(const char *failure);

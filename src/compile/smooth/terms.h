// Parts as terms of a distance field.
#pragma once

#include "field/field.h"
#include "notation/model.h"

// Adds one part. `term` gives its `part`, `look` and `detailed`; the rest follows from the part.
// Its primitives ask for cells of `finest_cell`, or for nothing special when that is 0.
void field_add_part(Arena *arena, Field *field, const Part *part, Term term, float finest_cell);

// The same with a shell left solid.
void field_add_filled_part(Arena *arena, Field *field, const Part *part);

// A field of one part's own solid, whether it adds or cuts, for field_probe_list.
Field field_of_part(Arena *arena, const Part *part);

// Model-space points in the part's own frame: folded, untwisted, and relative to the nearest copy of an array.
void part_local_points(const Part *part, const Vec3 *points, int count, Vec3 *local);

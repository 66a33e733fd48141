// Cuts that only a distance field describes, such as noisy and twisted ones, made fit to cut polygons.
#pragma once

#include "base/jobs.h"
#include "notation/model.h"
#include "solid/cells.h"

// The cells of a mesh of the part, with all its copies, in model space and in about so many triangles.
Cells field_cutter_cells(Arena *arena, const Part *part, int triangles, JobPool *pool);

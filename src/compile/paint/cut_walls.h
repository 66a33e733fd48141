#pragma once

#include "mesh/regions.h"
#include "notation/part.h"

// Cuts the part's faces along the rim of the walls that a later cut has made in it, and gives those walls the label
// `wall_label` and no mark.
void cut_walls_paint(Mesh *mesh, Selection selection, const Part *part, const Part *cut, int wall_label);

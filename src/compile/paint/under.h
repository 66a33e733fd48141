// `under`: paint where a separate part covers the others.
#pragma once

#include "mesh/regions.h"
#include "notation/model.h"

// Cuts the mesh around the bone's filled shape, and marks the faces of other pieces that lie within its gap.
// The marks must be 0 before.
void under_cut(Mesh *mesh, const Model *model, int bone);

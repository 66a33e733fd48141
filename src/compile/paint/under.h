// `under`: paint where a separate part covers the others.
#pragma once

#include "field/field.h"
#include "mesh/regions.h"
#include "notation/model.h"

// A bone's filled shape, grown by its gap.
typedef struct Cover {
    int bone;
    Field field;
    PrimitiveList list;
    float gap;
} Cover;

typedef LIST(Cover) Covers;

Covers covers_of(Arena *arena, const Model *model); // one for each bone with an `under`
bool cover_may_reach(const Cover *cover, const Part *part);

// Negative where the point is covered. `gradient` may be NULL.
float cover_distance(const Cover *cover, Vec3 point, Vec3 *gradient);

// Cuts the mesh around the cover, and marks the faces that it covers. The marks must be 0 before.
void cover_cut(Mesh *mesh, const Model *model, const Cover *cover);

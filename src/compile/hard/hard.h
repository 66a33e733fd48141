// From a model's hard pieces to a finished mesh for each budget.
#pragma once

#include "base/progress.h"
#include "compile/hard/decorate.h"
#include "compile/surfaces.h"

typedef struct HardMesh {
    Mesh mesh;           // labelled
    Vec3 *normals;       // per corner
    float *areas;        // per part: what shows of it
    float *shares;       // per part, as in AssetLevel; NULL while the mesh is exact
    int bevel_triangles; // what it would take to keep every written bevel and chamfer; 0 when they are all kept
} HardMesh;

typedef struct HardMesher HardMesher;

HardMesher *hard_mesher_create(Arena *arena, Labeller labeller, Workers workers);

// The most detailed mesh that fits, or else the plainest: bevels become chamfers, then go, from the smallest parts
// first, and then round shapes lose sides. It lives as long as the mesher. Ask for the largest level first.
const HardMesh *hard_mesh_within(HardMesher *mesher, int level, int triangles);

// A level's smooth triangles, of which there may be none, and then its hard ones.
ShadedMesh hard_mesh_append(Arena *arena, const Model *model, ShadedMesh smooth, const HardMesh *hard);

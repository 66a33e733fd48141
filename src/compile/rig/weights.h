// Soft skins. A bone pulls a vertex by how near its parts are, but only as far as the pull can travel over the surface
// from the bone's own region: an arm that hangs beside the belly does not drag it.
#pragma once

#include "asset/asset.h"
#include "compile/pieces.h"
#include "mesh/mesh.h"

// One item per vertex. The mesh must have no removed triangles.
VertexWeights *skin_weights(Arena *arena, const Model *model, const Plan *plan, const Mesh *mesh, JobPool *pool);

// Marks the vertices near a joint, where the skin will bend.
bool *skin_bending_vertices(Arena *arena, const Model *model, const Mesh *mesh);

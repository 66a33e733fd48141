// Figures that tell how a mesh was made, for comparing one with another.
#pragma once

#include "asset/asset.h"

typedef struct MeshFacts {
    int triangles, open_edges;
    float facet_regularity; // the share of the area in triangles that have a neighbour facing the same way, within 2°
    Vec3 size;
} MeshFacts;

MeshFacts mesh_facts(const Asset *asset); // of its first level

// The distinct base colours at the middles of its faces.
int asset_count_colors(const Asset *asset);

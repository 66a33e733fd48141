// One edge collapse: where the merged vertex goes, what that costs, and whether the mesh can bear it.
#pragma once

#include "mesh/quadric.h"
#include "mesh/reduce.h"

typedef struct CollapseVertex {
    Quadric quadric;  // relative to the vertex
    float importance; // multiplies its costs
    int16_t borders;  // border edges that meet here
    int16_t home;     // the reducer's: the block that holds all its triangles
} CollapseVertex;

typedef struct Collapser {
    Mesh *mesh;
    CollapseVertex *vertices;
    float negligible2; // the square of a distance that no one can see
} Collapser;

typedef struct Collapse {
    Vec3 offset;  // of the merged vertex from the edge's start
    float cost;   // for a free one, the edge's squared length
    bool is_free; // the surface stays where it is
} Collapse;

// Fills vertex `v`'s quadric, importance and borders from the triangles around `h`, which leaves it.
void collapse_prepare_vertex(const Collapser *collapser, int h, ReduceWeights weights);

// False when borders forbid the collapse.
bool collapse_plan(const Collapser *collapser, int h, Collapse *collapse);

// Lets the merged vertex leave the edge where that fits the planes better. Too slow to do for every plan.
void collapse_refine(const Collapser *collapser, int h, Collapse *collapse);

// Whether the mesh stays manifold, keeps every label's region, and has no face turned over or flattened.
// Reads only the triangles around the edge's two ends.
bool collapse_is_safe(const Collapser *collapser, int h, Collapse collapse);

// Merges the edge's end into its start. Writes only to the triangles around the two.
void collapse_apply(const Collapser *collapser, int h, Collapse collapse);

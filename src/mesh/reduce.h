// Brings a closed mesh down to a triangle budget by collapsing edges, cheapest first, against its faces' planes.
// Topology and the borders between labels are kept. The result does not depend on the number of threads.
#pragma once

#include "mesh/mesh.h"

typedef struct Reducer Reducer;

// Where to spend triangles besides where the shape needs them. Either may be NULL.
typedef struct ReduceWeights {
    const float *part_importance; // by Face.part: multiplies the cost of errors
    const bool *will_bend;        // by vertex: keeps triangles small even on flats
} ReduceWeights;

// The reducer works on `mesh` in place, and may renumber its triangles and vertices.
Reducer *reducer_create(Arena *arena, Mesh *mesh, ReduceWeights weights, JobPool *pool);

// Gives the triangles left: fewer than `budget` where more would add nothing, and more where topology or borders
// forbid. Call it again with a lower budget for the next level of detail.
int reducer_run(Reducer *reducer, int budget);

// Distances along a mesh's edges, from many sets of vertices in turn. Each search costs only what it reaches.
#pragma once

#include "mesh/mesh.h"

typedef struct Geodesics Geodesics;

Geodesics *geodesics_create(Arena *arena, const Mesh *mesh);

// Per vertex, valid until the next search; FLT_MAX beyond `reach`.
const float *geodesics_from(Geodesics *geodesics, IntList sources, float reach);

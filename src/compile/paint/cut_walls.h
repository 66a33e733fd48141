// Paints the walls that coloured cuts make in smooth parts.
#pragma once

#include "compile/pieces.h"
#include "mesh/regions.h"

// Knows the triangles near each such cut, so that a cut costs what it touches and not what the part has.
typedef struct CutWalls CutWalls;

bool part_paints_walls(const Part *part);

CutWalls *cut_walls_create(Arena *arena, const Model *model, const Plan *plan, Mesh *mesh);

// Cuts the faces of the piece's earlier parts along the rim of the walls that the part `cut` has made in them, and
// gives those walls the label `wall_label` and no mark. New triangles are added at the mesh's end.
void cut_walls_paint(CutWalls *walls, int piece, int cut, int wall_label);

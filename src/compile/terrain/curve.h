// Smooth curves on the map, and the true distance from every grid point to one.
#pragma once

#include "compile/terrain/grid.h"

// A uniform Catmull-Rom curve through the points, as a polyline with about one point per cell.
Points2 curve_sample(Arena *arena, Points2 points, double cell);

// Told of a tile by its first column and row, from any thread. A tile may reach past the last column and row.
typedef void CurveVisitor(void *context, int column, int row, const CurveTile *tile);

// Visits each tile of the grid that may have a point within `reach` of the polyline.
void curve_visit(const TerrainGrid *grid, Points2 polyline, float reach, CurveVisitor *visit, void *context);

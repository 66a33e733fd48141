// The notation's distance field, one point at a time in double precision, straight from its formulas.
#pragma once

#include "notation/model.h"

double plain_part_distance(const Part *part, Vec3 point);

// Every part joined in order, as if the model were one piece.
double plain_model_distance(const Model *model, Vec3 point);

#pragma once

#include "asset/asset.h"
#include "notation/model.h"

// Reports whatever `export = ["aircraft"]` could not write faithfully.
void aircraft_check(Findings *findings, const Model *model, const Asset *asset);

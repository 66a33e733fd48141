// Puts the parts that depend on other parts' surfaces in their final places, and then applies `transforms`.
#pragma once

#include "notation/model.h"

bool parts_settle(Arena *arena, Findings *findings, Model *model); // false after an error

// Parts as bodies for the booleans.
#pragma once

#include "notation/model.h"
#include "solid/boolean.h"

// How much detail the budget leaves.
typedef struct Detail {
    int default_sides;
    int loft_sides;
    bool flattens_bevels; // to one segment
    float least_bevelled; // a part with a shorter diagonal loses its bevel or chamfer
} Detail;

typedef struct Bodies {
    LIST(Body) list;
    IntList parts; // per body
} Bodies;

// The size of the part's bevel or chamfer, written or implied by `round`; 0 when it has none.
float part_bevel_size(const Part *part);
float part_diagonal(const Part *part);
bool part_takes_default_sides(const Part *part);

// Adds a body for each copy and mirror side.
void add_part_bodies(Arena *arena, Bodies *bodies, const Model *model, int index, Detail detail);

// The same for a cut or intersect that has only a field, from the cells that field_cutter_cells gave.
void add_cutter_body(Arena *arena, Bodies *bodies, const Model *model, int index, Cells cells);

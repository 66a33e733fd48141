// Which parts are made of exact polygons, and their bevels.
#pragma once

#include "notation/schema.h"

typedef enum BevelEdges { BEVEL_ALL, BEVEL_VERTICAL, BEVEL_HORIZONTAL, BEVEL_TOP, BEVEL_BOTTOM } BevelEdges;

typedef struct Model Model;
typedef struct Part Part;

extern const char *const BEVEL_EDGE_NAMES[];

// A distance, or `none`.
bool read_blend(Reader *reader, Value value, void *target);

// Checks the part's bevel or chamfer against its shape, and that nothing asks for the impossible.
void hard_finish_part(Reader *reader, Part *part);

// Settles `hard` on every part. The style and the bones must be known.
void hard_resolve(Findings *findings, Model *model);

// Whether its shape can be exact polygons at all. Where a cut cannot, hard parts are cut by a mesh of its field.
bool part_has_polygons(const Part *part);

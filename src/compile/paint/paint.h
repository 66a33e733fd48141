// Cuts patterns and decals into a mesh, and labels every face with what it wears.
#pragma once

#include "compile/pieces.h"
#include "mesh/mesh.h"

enum { NO_PATTERN = -1, NO_PART = -1, UNDER_DAMAGE = -1 };

// One material of the asset. It points at the model's text rather than holding a colour, so that geometry outlives
// edits to colour values.
typedef struct Paint {
    int part;    // the first that wears it
    int pattern; // whose colour it is, or NO_PATTERN for the part's own
    bool has_decal;
    int under; // the bone whose `under` colour it is instead, UNDER_DAMAGE for a torn edge, or 0
} Paint;

// What Face.label stands for.
typedef struct Label {
    int paint, node;
    int marked_part; // a part whose `uv`, `attr` or `texture` needs vertices of its own, or NO_PART
} Label;

typedef struct Painting {
    LIST(Paint) paints;
    LIST(Label) labels;
} Painting;

// Every face must already belong to a part of the right look.
Painting paint_mesh(Arena *arena, const Model *model, const Plan *plan, Mesh *mesh);

// The label of faces that wear a paint and are fixed to a node. It is added if it is new.
int painting_label(Arena *arena, const Model *model, Painting *painting, Paint paint, int node);

Swatch paint_color(const Model *model, Paint paint);
const char *paint_material(const Model *model, Paint paint);
bool same_paint(const Model *model, Paint a, Paint b);
float paint_emission(const Model *model, Paint paint);        // before the cap
const Tiling *paint_texture(const Model *model, Paint paint); // NULL without one; a decal may lie over it

static inline bool paint_has_image(const Model *model, Paint paint)
{
    return paint.has_decal || paint_texture(model, paint);
}

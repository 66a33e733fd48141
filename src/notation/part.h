// A part: one shape, and how it joins what came before it.
#pragma once

#include "notation/assembly.h"
#include "notation/hard.h"
#include "notation/paint.h"
#include "notation/sculpt.h"
#include "notation/shape.h"
#include "notation/tiling.h"

typedef struct PartArray {
    Source source;
    int count; // 0 without an array
    Vec3 step, around, center;
    float angle;
} PartArray;

typedef enum ShellSide { SHELL_IN, SHELL_BOTH } ShellSide;

typedef struct Shell {
    Source source;
    float thickness; // 0 for a solid part
    ShellSide side;
    Direction open;
} Shell;

typedef struct Noise {
    Source source;
    float amount, scale;
    int seed; // unsigned, in truth
} Noise;

typedef struct CutTargets {
    bool cuts;
    StrList ids; // empty: everything before it
} CutTargets;

// Makes a shell a wall around other parts. The part's own shape only says how far that wall reaches.
typedef struct Fit {
    Source source;
    StrList to; // ids; empty when the part is not fitted
    float gap;

    // Worked out by fits_resolve.
    LIST(const struct Part *) targets;
    const struct Character *character; // for `target`: that of the model's `fit_to`
} Fit;

typedef struct Part {
    Source source;
    Shape shape;
    Placement beside;
    Perch on;
    const char *id, *mirror_id, *material;
    Swatch color;
    float blend, twist;
    CutTargets cut;
    bool intersect, keep, loose;
    bool hard; // as written, until hard_resolve settles it
    float bevel, chamfer;
    int segments;
    int last_lod; // the levels of detail numbered above it leave the part out
    BevelEdges bevel_edges;
    bool mirror[3];
    PartArray array;
    Shell shell;
    Fit fit;
    Noise noise;
    LIST(Pattern) patterns;
    Decal decal;
    Tiling texture;
    UvMapping uv;
    LIST(Attribute) attributes;
    Vec3 scale;
    StrList blend_to;
    Folds folds;
    Gradient gradient;
    bool detail;
    float density, resolution;                 // the second is 0 unless written
    float color_blend, emission, skin_falloff; // each negative unless written

    // Worked out when the model is expanded.
    int number; // its entry in `parts`, from 0; a mirror_id twin shares it
    bool is_twin;
    LIST(const struct Part *) blend_targets; // of blend_to, and near enough to matter
    int bone;
    LIST(Affine) copies; // from its own frame to the model's, one for each copy of an array
    int8_t fold[3];      // for a plain mirror: the side of each axis that is written
    Box box;             // around every copy and mirror side
} Part;

extern const Schema PART_SCHEMA;

static inline bool part_adds(const Part *part)
{
    return !part->cut.cuts && !part->intersect;
}

// Whether a cut or intersect applies to the parts of this id.
static inline bool part_cuts_id(const Part *cut, const char *id)
{
    return !cut->cut.ids.count || str_list_find(cut->cut.ids, id) >= 0;
}

static inline bool part_is_fitted(const Part *part)
{
    return part->fit.to.count > 0;
}

// Fills `copies`, `fold` and `box`.
void part_place(Arena *arena, Part *part);

// Fills `fold` and `box` anew, after its shape has changed.
void part_find_box(Part *part);

// Where a copy of its array stands on one side of its mirrors. A side has a bit for each axis that it reflects.
enum { MIRROR_SIDES = 8 };
Affine part_frame(const Part *part, int copy, int side);

void placement_shift(Placement *placement, Vec3 offset); // along its own axes

// How far from the shape's origin an open shell ends.
float shell_opening(const Shell *shell, const Shape *shape);

// The true reflection of a placed part that has a mirror_id.
Part part_twin(Arena *arena, const Part *part);

float part_thickness(const Part *part);   // its least width, or its shell's wall
float part_twist_slope(const Part *part); // how far its rim turns for each metre of height
float part_swell(const Part *part);       // how far its shell and noise can push the surface out

// Such as "capsule 3 (arm_l)", counting from 1 as `--closeup` does.
const char *part_label(Arena *arena, const Part *part);

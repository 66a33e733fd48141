// From a model's pieces to one dense mesh of their fields, cut where ownership changes.
#pragma once

#include "base/progress.h"
#include "compile/pieces.h"
#include "field/tree.h"
#include "mesh/mesh.h"

enum { PART_WITNESSES = 8 };

typedef struct PartSurvey {
    float area; // visible
    float cell;
    Vec3 witnesses[PART_WITNESSES]; // points spread over its visible surface
    int witness_count;
} PartSurvey;

typedef struct SmoothMesh {
    Mesh mesh;                    // Face.part is a part of the right look
    const FieldTree **part_trees; // the field that each adding part is in
    PartSurvey *parts;
} SmoothMesh;

SmoothMesh smooth_mesh(Arena *arena, const Model *model, const Plan *plan, Workers workers, bool keep_all_primitives);

// For each smooth part, its field with the `detail` parts put in, which the mesh leaves out.
const FieldTree **smooth_trees_with_detail(Arena *arena, const Model *model, const Plan *plan, const SmoothMesh *smooth,
                                           Workers workers);

// Gives each triangle of a reduced mesh to the part that owns its middle, among those of its look.
void smooth_reassign_parts(const SmoothMesh *smooth, const Plan *plan, Mesh *mesh, JobPool *pool);

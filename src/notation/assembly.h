// How things are put together: parts on surfaces, groups that turn, other models in a scene, and mounts.
#pragma once

#include "notation/schema.h"

// A part's `on`.
typedef struct Perch {
    Source source;
    StrList ids; // empty when the part is placed some other way
    Vec3 near;
    float offset, roll;
    bool aligns;
} Perch;

typedef struct Transform {
    Source source;
    StrList ids;
    Vec3 rotate, pivot, move;
} Transform;

// An entry of `instances`.
typedef struct Placed {
    Source source;
    const char *model, *id;
    Vec3 at, rotate, scale;
    const Node *params; // a map of plain numbers, or NULL
    const char *label;  // among the scene's needs; equal for those that share one build
} Placed;

typedef struct Mount {
    Source source;
    const char *to; // NULL when the model has no mount
    Vec3 at, rotate;
} Mount;

typedef struct Model Model;
typedef struct Part Part;

extern const Schema PERCH_SCHEMA, TRANSFORM_SCHEMA, PLACED_SCHEMA, MOUNT_SCHEMA;

void perch_finish_part(Reader *reader, const Part *part);

// Checks the ids and models that all of these name, and lists the placed models as needs.
void assembly_resolve(Arena *arena, Findings *findings, Model *model);

// Moves the parts, pivots and sockets that the model's `transforms` name.
void transforms_apply(Arena *arena, Model *model);

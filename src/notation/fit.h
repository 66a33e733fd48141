// Shells that wrap other parts, and attachments that wrap a character from another file.
#pragma once

#include "notation/schema.h"

// What compiling finds in the character's file. See compile/rig/attachment.h.
typedef struct Character {
    const struct DistanceGrid *grid; // around the chosen meshes
    Affine to_bone;
} Character;

typedef struct FitTo {
    Source source;
    const char *file; // from the project's root; NULL when the model is no attachment
    const char *bone;
    StrList meshes; // empty: all of them
    Character *character;
} FitTo;

typedef struct Model Model;

extern const Schema FIT_SCHEMA, FIT_TO_SCHEMA;

// Finds the targets of every fitted part. The parts must be in their final places.
void fits_resolve(Arena *arena, Findings *findings, Model *model);

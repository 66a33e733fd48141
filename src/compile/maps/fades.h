// `color_blend`: colours that fade into each other across the borders between blended parts.
#pragma once

#include "compile/paint/paint.h"
#include "mesh/bins.h"

enum { MOST_MIXED = 4 };

// A stretch of border that fades.
typedef struct FadeEdge {
    Vec3 from, along;
    float width; // to each side
    int paints[2], piece;
} FadeEdge;

typedef struct Fades {
    LIST(FadeEdge) edges;
    Bins bins; // of their middles
    float reach;
    bool *faded_parts; // per part: whether any of its borders fades
} Fades;

// Paints and their shares, which add up to 1.
typedef struct PaintMix {
    int count, paints[MOST_MIXED];
    float shares[MOST_MIXED];
} PaintMix;

Fades fades_find(Arena *arena, const Model *model, const Plan *plan, const Painting *painting, const Mesh *mesh);

// The edges of one paint that may matter in a box. Replaces the list's content.
void fades_gather(Arena *arena, const Fades *fades, int paint, int piece, Box box, IntList *edges);

PaintMix fades_at(const Fades *fades, IntList edges, int paint, Vec3 point);

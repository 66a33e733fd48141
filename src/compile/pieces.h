// Which parts are meshed together, and which of them look alike.
#pragma once

#include "notation/model.h"

// A piece is meshed by itself, and never blends with another.
typedef struct Piece {
    IntList parts; // its adding parts and the cuts that reach them, in order
    Box box;       // around its adding parts
    bool is_main;
    bool is_kept; // one small part, meshed finely
    bool is_worn; // fitted over other parts, and not separate
} Piece;

typedef struct PartPlan {
    int piece;      // -1 for a cut or intersect, and for a hard part
    int hard_piece; // for a hard adding part
    int node;       // the bone that its faces are fixed to, or SURFACE_SKINNED
    int look;       // the first part from which no border need divide it
} PartPlan;

typedef LIST(Piece) Pieces;

typedef struct Plan {
    Pieces pieces, hard_pieces;
    PartPlan *parts;
} Plan;

Plan plan_pieces(Arena *arena, const Model *model);

// That of an adding part, smooth or hard.
static inline const Piece *plan_piece_of(const Plan *plan, int part)
{
    PartPlan planned = plan->parts[part];
    return planned.piece >= 0 ? &plan->pieces.items[planned.piece] : &plan->hard_pieces.items[planned.hard_piece];
}

// The bones that a model's ids become.
#pragma once

#include "notation/schema.h"

typedef struct Socket {
    Source source;
    Vec3 position;
} Socket;

// Paint for what a separate part covers, seen once it is off.
typedef struct Under {
    Source source;
    Swatch color;         // without a name when the bone has no `under`
    const char *material; // NULL keeps that of the covered part
    float gap;
} Under;

typedef struct Gib {
    bool wanted;
    StrList ids; // empty: the bone and all that hangs from it
} Gib;

// An entry of `rig` as written; in Model.bones, one for every id with its defaults filled in.
typedef struct Bone {
    Source source;
    const char *id;
    Vec3 pivot;
    bool has_pivot; // written, here or on its twin
    const char *parent_id;
    int parent;       // -1 for the root; parents come before their children
    const char *meta; // a JSON object, or NULL
    LIST(Socket) sockets;
    bool separate, fold;
    Under under;
    StrList revealed; // in Model.bones, only ids that the model has
    Gib gib;
    StrList node_sets;

    bool pivot_is_worked_out;
    int next; // the one child that carries the limb on, or -1
    Vec3 end; // that child's pivot, or else its own far end
} Bone;

typedef struct Model Model;

extern const Schema BONE_SCHEMA;

bool rig_has_entry(const Model *model, const char *id); // as written

// Gives the parts of each `fold` entry to its parent, unless it has something to be revealed by.
void rig_fold(Model *model);

// Fills the model's bones from its expanded parts and its rig entries, and each part's `bone`.
void rig_build(Arena *arena, Findings *findings, Model *model);

bool model_bone_hangs_from(const Model *model, int bone, int ancestor); // or is that bone

int model_find_bone(const Model *model, const char *id); // -1 when absent

// The same, reporting an unknown id at `source`.
int model_expect_bone(const Model *model, Findings *findings, Rule rule, Source source, const char *key,
                      const char *id);

// The id on the other side of a `mirror_id`, or `id` itself.
const char *model_twin_id(const Model *model, const char *id);

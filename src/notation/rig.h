// The bones that a model's ids become.
#pragma once

#include "notation/schema.h"

typedef struct Socket {
    Source source;
    Vec3 position;
} Socket;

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
    bool separate;
} Bone;

typedef struct Model Model;

extern const Schema BONE_SCHEMA;

// Fills the model's bones from its expanded parts and its rig entries, and each part's `bone`.
void rig_build(Arena *arena, Findings *findings, Model *model);

int model_find_bone(const Model *model, const char *id); // -1 when absent

// The same, reporting an unknown id at `source`.
int model_expect_bone(const Model *model, Findings *findings, Rule rule, Source source, const char *key,
                      const char *id);

// The id on the other side of a `mirror_id`, or `id` itself.
const char *model_twin_id(const Model *model, const char *id);

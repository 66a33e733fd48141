// A model that is someone else's mesh: its `source` and `process`.
#pragma once

#include "notation/project.h"

typedef struct Model Model;

typedef struct Import {
    Source source;
    const char *file; // from the project's root; NULL for a model that is not imported
    const char *licence, *author, *url;
    const char *pack; // "name@version" when kiln.lock lists the file, else NULL
} Import;

typedef enum Recolor { RECOLOR_AUTO, RECOLOR_KEEP } Recolor;

typedef struct Process {
    Source source;
    float height; // 0: by `scale`
    float scale;
    Vec3 rotate;
    Recolor recolor;
} Process;

extern const Schema IMPORT_SCHEMA, PROCESS_SCHEMA;

// Checks the model's other keys, the file and kiln.lock against its `source`, and fills `pack`.
void import_resolve(Arena *arena, Findings *findings, Model *model);

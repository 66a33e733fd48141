// A model that the viewer has open: compiled once for each save, and staged once for each way of showing it.
#pragma once

#include "commands/command.h"
#include "compile/compiled.h"
#include "render/render.h"

// Names that the model does not have count as none.
typedef struct Display {
    const char *view; // "wire", "parts" or "weights"; anything else is the model's own look
    const char *variant, *clip, *bone;
    int level;
    float seconds;
    int highlighted; // a part's number, from 1; 0 for none
} Display;

// Zeroed, it is empty. One thread at a time may use it.
typedef struct Exhibit {
    char *name;
    int version;    // of the project's files, when it was last compiled
    json_t *report; // its findings and what can be chosen, for the page

    Arena arena;
    Compiled compiled; // the last that had no error, so that a slip in the editor does not empty the view

    SamplerCache samplers;
    Arena stage_arena;
    const Stage *stage;
    const char *staged_as;
    bool stages_own_parts; // as the first instance; an effect or a scatter shows other models' parts
} Exhibit;

// Compiles the model, unless that was done at this version already. `root` is the project's.
void exhibit_open(Exhibit *exhibit, const char *root, const char *name, int version, JobPool *pool);

// These two need `compiled.asset`.
const Stage *exhibit_stage(Exhibit *exhibit, Display display, JobPool *pool);
json_t *exhibit_describe_hit(const Exhibit *exhibit, PixelHit hit);

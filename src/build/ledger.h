// What earlier builds of this checkout read and wrote, so that the next can skip what has not changed. It lives in the
// cache. Each step is checked against the files themselves, so an old or lost ledger costs only time.
#pragma once

#include "build/cache.h"

typedef struct MadeFile {
    const char *path; // from the output folder
    Digest digest;
    uint64_t stamp;
    const char *staged; // where its new content waits for the build to commit, or NULL
} MadeFile;

// The making of one model, one texture or the vault.
typedef struct Step {
    const char *source; // from the project's root
    Digest program, settings;
    InputList inputs;
    LIST(MadeFile) files;
    LIST(Finding) findings; // a path that starts with "./" is from the project's root
    StrList needs;          // the models to build along with it
    Digest entry;           // of its text in the manifest; zero without one
    int triangles;
} Step;

typedef struct Ledger {
    Digest manifest; // as Kiln last wrote it
    LIST(Step) steps;
    NameTable sources; // numbered as the steps are
} Ledger;

Ledger ledger_load(Arena *arena, const Project *project); // empty when there is none
void ledger_save(const Project *project, const Ledger *ledger);
Step *ledger_find(const Ledger *ledger, const char *source);
void ledger_put(Arena *arena, Ledger *ledger, Step step);

Step step_copy(Arena *arena, const Step *step);
void step_keep_findings(Arena *arena, Step *step, const Findings *findings, const char *root);
void step_replay_findings(Findings *findings, const Step *step, const char *root);

// These say what has changed, such as "palettes/main.pal.yaml changed", or give NULL. They bring stamps up to date.
const char *first_changed_input(Arena *arena, InputList inputs, const char *root);
const char *first_changed_output(Arena *arena, Step *step, const char *output_folder);

RecordCodec input_codec;

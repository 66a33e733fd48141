// The output folder. Its manifest.json lists every file that Kiln made there, and only those are ever deleted.
#pragma once

#include "export/export.h"

// What one model left on disk.
typedef struct ModelOutput {
    const char *name;
    enum {
        OUTPUT_FAILED,
        OUTPUT_WRITTEN,
        OUTPUT_NONE
    } state; // a failed model keeps its last output; a template has none
    json_t *entry;
    StrList files, written; // from the output folder; the second holds those that changed
} ModelOutput;

typedef struct OutputChanges {
    StrList written, removed; // absolute
    int unchanged;
} OutputChanges;

// False, with a finding, when the folder holds someone else's manifest.json.
bool output_is_ours(Arena *arena, Findings *findings, const char *folder);

// Writes the files that differ from what is there: all of them, or after an error none.
// The paths put in `output` are copied into `arena`.
bool output_write(Arena *arena, Findings *findings, const char *folder, const Export *export, ModelOutput *output);

// Writes the files that the models share, brings the manifest up to date and deletes what is no longer made. With
// `whole_project`, that includes the files of models that are not among `outputs`. Releases the entries.
OutputChanges output_commit(Arena *arena, Findings *findings, const Project *project, ModelOutput *outputs, int count,
                            bool whole_project);

// The output folder. Its manifest.json lists every file that Kiln made there, and only those are ever deleted.
// New files wait under hidden names until all are written, and then take their places under a lock.
#pragma once

#include "build/ledger.h"
#include "build/manifest_file.h"
#include "export/export.h"

typedef enum TaskState {
    TASK_FAILED,  // it keeps its last output
    TASK_CURRENT, // nothing that it reads or writes has changed
    TASK_STALE,   // in a dry run
    TASK_MADE,
} TaskState;

// One model or texture in this build.
typedef struct Task {
    const char *path;  // absolute
    const char *model; // its name; NULL for a texture
    TaskState state;
    const char *reason; // why it is not current
    bool meshed;        // its geometry was not in the cache
    Step step;
    Bytes entry; // for the manifest; a template has none
} Task;

typedef LIST(Task) TaskList;

typedef struct OutputChanges {
    StrList written, removed; // absolute
    int unchanged;
} OutputChanges;

// The folder as a build finds it.
typedef struct Output {
    const Project *project;
    const char *folder; // absolute
    Ledger ledger;
    Manifest manifest;
} Output;

// False, with a finding, when the folder holds someone else's manifest.json.
bool output_open(Arena *arena, Findings *findings, const Project *project, Output *output);

// Lists the export's files in the step, and stages those that differ from what is there: all, or after an error none.
bool output_stage(Arena *arena, Findings *findings, const Output *output, const Export *export, Step *step);

typedef struct CommitOptions {
    JobPool *pool;
    bool whole_project; // the tasks are all that there is, so the output of anything else is stale
} CommitOptions;

// Puts the staged files in place with those that the models share, brings the manifest, the vault and the ledger up to
// date, and deletes what is no longer made.
OutputChanges output_commit(Arena *arena, Findings *findings, Output *output, TaskList tasks, CommitOptions options);

// The files of models that are not among the tasks, which a build of the whole project would delete. Absolute.
StrList output_orphans(Arena *arena, const Output *output, TaskList tasks);

// Deletes all that the manifest lists, and the manifest. Gives the absolute paths.
StrList output_clean(Arena *arena, Findings *findings, Output *output, bool dry_run);

// Builds what is out of date into the project's output folder. A broken model fails alone, and keeps its last good
// output.
#pragma once

#include "build/compile.h"
#include "build/output.h"

typedef struct BuildReport {
    const char *output_dir; // absolute
    TaskList tasks;         // the models asked for, in order; then textures, and the models that those need
    OutputChanges changes;
} BuildReport;

typedef struct BuildOptions {
    Workers workers;
    bool whole_project;   // `paths` are all its models, so the output of any other is stale
    bool force;           // take nothing to be up to date, and nothing from the cache
    bool dry_run;         // only find out what is stale
    bool with_dependents; // also the models that earlier builds made from these
} BuildOptions;

BuildReport build_models(Arena *arena, Findings *findings, const Project *project, StrList paths, BuildOptions options);

// Whether the task is a model whose files are now in the output folder. Templates and failed models have none.
static inline bool task_has_model(const Task *task)
{
    return task->entry.size && (task->state == TASK_MADE || task->state == TASK_CURRENT);
}

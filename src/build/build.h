// Builds models into the project's output folder. A broken model fails alone, and keeps its last good output.
#pragma once

#include "build/compile.h"
#include "build/output.h"

typedef struct BuiltModel {
    const char *name;
    int triangles;
} BuiltModel;

typedef struct BuildReport {
    const char *output_dir; // absolute
    LIST(BuiltModel) models;
    OutputChanges changes;
} BuildReport;

typedef struct BuildOptions {
    Workers workers;
    bool whole_project; // `paths` are all its models, so the output of any other is stale
} BuildOptions;

BuildReport build_models(Arena *arena, Findings *findings, const Project *project, StrList paths, BuildOptions options);

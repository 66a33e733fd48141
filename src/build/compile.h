// From a model's file to its checked Asset: the one way in for lint, build and whatever else needs a model.
#pragma once

#include "base/progress.h"
#include "compile/compiled.h"

typedef struct NeedChain NeedChain;

typedef struct CompileOptions {
    Workers workers;
    bool text_only;
    bool force; // meshes it even if the cache has its geometry
    Variation variation;
    bool *meshed; // set to true when that was done; may be NULL

    // Set by build/needs.c for a model that another one needs.
    bool is_need;
    const NeedChain *chain;
} CompileOptions;

// Adds every error and warning to `findings`.
Compiled compile_model(Arena *arena, Findings *findings, const Project *project, const char *path,
                       CompileOptions options);

// Told of each model as it is done, from any thread. `arena`, and the model in it, are released on return.
typedef void CompiledFunction(void *context, int index, Arena *arena, Findings *findings, Compiled compiled);

// Compiles many models side by side. Findings come in the order of `paths`. `done` may be NULL.
void compile_models(Findings *findings, const Project *project, StrList paths, CompileOptions options,
                    CompiledFunction *done, void *context);

// The files that arguments name, each a model's name or a path from `folder`; with no arguments, all of the project's.
StrList find_models(Arena *arena, Findings *findings, const Project *project, const char *folder, StrList arguments);

// What stands behind the handles of kiln.h. Each lives in its own arena.
#pragma once

#include <pthread.h>

#include "asset/asset.h"
#include "base/attempt.h"
#include "base/findings.h"
#include "kiln/kiln.h"
#include "notation/project.h"

struct KilnProject {
    Arena arena;
    KilnFindings findings;
    const char *folder;
    StrList model_names;
};

struct KilnHeightfield {
    AssetTerrain terrain;
};

struct KilnModel {
    Arena arena;
    KilnFindings findings;
    const Asset *asset; // NULL after an error
    KilnHeightfield heightfield;

    // A terrain's meshes are far larger than its heights, so each level's are made when first asked for.
    pthread_mutex_t lock;
    KilnMeshes *levels;
};

// The one finding of the shared handles that stand for any call that ran out of memory.
extern const KilnFinding API_OUT_OF_MEMORY;

KilnFindings api_findings(Findings *findings);

// NULL after an error, which includes there being no kiln.toml.
const Project *api_open_project(Arena *arena, Findings *findings, const char *folder);

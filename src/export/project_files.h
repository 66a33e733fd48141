// What a build writes for the project as a whole.
#pragma once

#include "export/export.h"

// The keys of a model's entry that export_project reads, ended by NULL.
extern const char *const ENTRY_KEYS_FOR_PROJECT[];

// `models` are the manifest's entries, with only those keys: parsing them whole would slow every build.
// The export's entry holds further keys for the top of the manifest.
Export export_project(Arena *arena, Findings *findings, const Project *project, json_t *models);

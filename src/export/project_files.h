// What a build writes for the project as a whole.
#pragma once

#include "export/export.h"

// `models` are the manifest's entries. The export's entry holds further keys for the top of the manifest.
Export export_project(Arena *arena, Findings *findings, const Project *project, json_t *models);

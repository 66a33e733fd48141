// What a build read, in the form that Make and Ninja take.
#pragma once

#include "build/build.h"

// One rule for the .glb of each of the first `named` tasks, or with none named, one for the manifest. Paths are from
// `folder`. The targets are touched: those tools go by time, and a build leaves unchanged files alone.
Bytes depfile_of(Arena *arena, const Project *project, const BuildReport *report, int named, const char *folder);

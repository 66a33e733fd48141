// Checks glTF files, whoever made them.
#pragma once

#include "base/findings.h"
#include "base/jobs.h"

typedef enum ValidationProfile { PROFILE_GENERAL, PROFILE_AIRCRAFT } ValidationProfile;

// Checks each file and the LOD files beside it, once each. Relative paths start at `folder`, and findings name files
// as `paths` does. Gives the files that were checked.
StrList validate_files(Findings *findings, const char *folder, StrList paths, ValidationProfile profile, JobPool *pool);

// Checks that the `mesh_variant` of each entities/*.toml in a content pack is a tag in its mesh. Gives their number.
int validate_entities(Findings *findings, const char *pack);

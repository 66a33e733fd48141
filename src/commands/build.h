// What `build` and `watch` share.
#pragma once

#include "build/build.h"
#include "commands/command.h"

#define BUILD_MODELS_ARGUMENT                                                                       \
    {                                                                                               \
        "models", ARGUMENT_TEXTS, "names or .yaml files (default: every model)", .positional = true \
    }
#define BUILD_EXPLAIN_ARGUMENT                                            \
    {                                                                     \
        "explain", ARGUMENT_FLAG, .help = "say why each model is rebuilt" \
    }
#define BUILD_JOBS_ARGUMENT                                                                                 \
    {                                                                                                       \
        "jobs", ARGUMENT_NUMBER, "how many threads (default: KILN_JOBS, or every core)", "N", .letter = 'j' \
    }

// Builds as the call's arguments say, and describes the result. The report has no folder when the build never began.
BuildReport call_build(Call *call);

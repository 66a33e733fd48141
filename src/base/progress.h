// How long work tells its caller what it is doing. The library never prints; the command line supplies a listener.
#pragma once

#include "base/jobs.h"

typedef struct Progress {
    // Called from any thread as `subject` (a model) enters `stage`, and with a NULL stage when it is done.
    void (*listener)(void *context, const char *subject, const char *stage);
    void *context;
    const char *subject;
} Progress;

static inline void progress_stage(Progress progress, const char *stage)
{
    if (progress.listener) progress.listener(progress.context, progress.subject, stage);
}

// What every long computation is handed. Zeroed, it works silently on the calling thread.
typedef struct Workers {
    JobPool *pool;
    Progress progress;
} Workers;

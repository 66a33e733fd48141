// Work that is given up when memory runs out, where the process would otherwise end. The libraries need this.
#pragma once

#include <pthread.h>
#include <stdbool.h>

typedef struct Attempt Attempt;
typedef void AttemptWork(void *context);

// False when memory ran out. All that arenas took meanwhile is then freed, so the work must fill only new ones.
bool attempt_run(AttemptWork *work, void *context);

// For the job pool: a share of the work on any thread, and then giving up here too if a share did. NULL is no attempt.
Attempt *attempt_current(void);
void attempt_share(Attempt *attempt, AttemptWork *work, void *context);
void attempt_check(void);

// For a lock that is held while allocating, one at a time: giving up releases it.
void attempt_lock(pthread_mutex_t *lock);
void attempt_unlock(pthread_mutex_t *lock);

// For arenas. A link lies at the start of each block from the heap.
typedef struct AttemptLink {
    Attempt *attempt;
    struct AttemptLink *before, *after;
} AttemptLink;

void attempt_track(AttemptLink *block);
void attempt_forget(AttemptLink *block);
void attempt_give_up(void); // returns only outside an attempt

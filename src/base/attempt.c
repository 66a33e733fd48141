#include "base/attempt.h"

#include <setjmp.h>
#include <stdatomic.h>
#include <stdlib.h>

struct Attempt {
    pthread_mutex_t lock;
    AttemptLink blocks; // the head of a ring
    atomic_bool has_failed;
};

// Where this thread goes when it gives up.
typedef struct Exit {
    Attempt *attempt;
    struct Exit *outer;
    pthread_mutex_t *held;
    jmp_buf jump;
} Exit;

static _Thread_local Exit *nearest;

Attempt *attempt_current(void)
{
    return nearest ? nearest->attempt : NULL;
}

void attempt_share(Attempt *attempt, AttemptWork *work, void *context)
{
    if (attempt && attempt->has_failed) return;
    Exit own = {attempt, .outer = nearest};
    nearest = attempt ? &own : NULL;
    if (setjmp(own.jump) == 0) work(context);
    nearest = own.outer;
}

bool attempt_run(AttemptWork *work, void *context)
{
    Attempt attempt = {PTHREAD_MUTEX_INITIALIZER, .blocks = {&attempt, &attempt.blocks, &attempt.blocks}};
    attempt_share(&attempt, work, context);
    for (AttemptLink *block = attempt.blocks.after, *after; block != &attempt.blocks; block = after) {
        after = block->after;
        *block = (AttemptLink){0};
        if (attempt.has_failed) free(block);
    }
    pthread_mutex_destroy(&attempt.lock);
    return !attempt.has_failed;
}

void attempt_give_up(void)
{
    if (!nearest) return;
    nearest->attempt->has_failed = true;
    if (nearest->held) pthread_mutex_unlock(nearest->held);
    longjmp(nearest->jump, 1);
}

void attempt_check(void)
{
    if (nearest && nearest->attempt->has_failed) attempt_give_up();
}

void attempt_lock(pthread_mutex_t *lock)
{
    pthread_mutex_lock(lock);
    if (nearest) nearest->held = lock;
}

void attempt_unlock(pthread_mutex_t *lock)
{
    if (nearest) nearest->held = NULL;
    pthread_mutex_unlock(lock);
}

void attempt_track(AttemptLink *block)
{
    Attempt *attempt = block->attempt = attempt_current();
    if (!attempt) return;
    pthread_mutex_lock(&attempt->lock);
    block->before = &attempt->blocks;
    block->after = attempt->blocks.after;
    block->before->after = block->after->before = block;
    pthread_mutex_unlock(&attempt->lock);
}

void attempt_forget(AttemptLink *block)
{
    if (!block->attempt) return;
    pthread_mutex_lock(&block->attempt->lock);
    block->before->after = block->after;
    block->after->before = block->before;
    pthread_mutex_unlock(&block->attempt->lock);
}

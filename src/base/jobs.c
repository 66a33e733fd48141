#include "base/jobs.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>

#include "base/arena.h"
#include "base/attempt.h"
#include "base/inputs.h"
#include "base/system.h"
#include "base/vec.h"

enum { MOST_THREADS = 256, STACK_BYTES = 8 << 20 };

// Loops follow each other within microseconds, sooner than a sleeping thread wakes.
static const double SPIN_SECONDS = 0.0005;

typedef struct Loop {
    JobFunction *function;
    void *context;
    InputLog *inputs;
    Attempt *attempt;
    int count, started, finished;
    unsigned long serial;
    struct Loop *older;
} Loop;

struct JobPool {
    Arena arena;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    atomic_ulong changes;
    Loop *newest; // the loops that still have jobs to start
    bool stopping;
    int wanted_workers, worker_count;
    pthread_t workers[MOST_THREADS];
};

typedef struct Job {
    const Loop *loop;
    int index;
} Job;

static void call_job(void *context)
{
    const Job *job = context;
    job->loop->function(job->loop->context, job->index);
}

// These helpers are called with the lock held.

static void announce_change(JobPool *pool)
{
    pool->changes++;
    pthread_cond_broadcast(&pool->changed);
}

static void await_change(JobPool *pool)
{
    unsigned long seen = pool->changes;
    pthread_mutex_unlock(&pool->lock);
    double give_up = system_seconds() + SPIN_SECONDS;
    while (pool->changes == seen && system_seconds() < give_up)
        system_relax();
    pthread_mutex_lock(&pool->lock);
    while (pool->changes == seen)
        pthread_cond_wait(&pool->changed, &pool->lock);
}

static void run_one_job(JobPool *pool, Loop *loop)
{
    int index = loop->started++;
    if (loop->started == loop->count) {
        Loop **link = &pool->newest;
        while (*link != loop)
            link = &(*link)->older;
        *link = loop->older;
    }
    pthread_mutex_unlock(&pool->lock);
    InputLog *own = inputs_switch(loop->inputs);
    attempt_share(loop->attempt, call_job, &(Job){loop, index});
    inputs_switch(own);
    pthread_mutex_lock(&pool->lock);
    if (++loop->finished == loop->count) announce_change(pool);
}

static void *work(void *argument)
{
    JobPool *pool = argument;
    pthread_mutex_lock(&pool->lock);
    while (!pool->stopping) {
        // Outer loops first: whole models share less than the bricks of one do.
        Loop *oldest = pool->newest;
        while (oldest && oldest->older)
            oldest = oldest->older;
        if (oldest)
            run_one_job(pool, oldest);
        else
            await_change(pool);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

// Threads start with the first loop that can use them, so that small commands never pay for them.
static void start_workers(JobPool *pool, int useful)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    while (pool->worker_count < min_int(useful, pool->wanted_workers)) {
        if (pthread_create(&pool->workers[pool->worker_count], &attributes, work, pool) == 0)
            pool->worker_count++;
        else
            pool->wanted_workers = pool->worker_count;
    }
    pthread_attr_destroy(&attributes);
}

JobPool *job_pool_create(int threads)
{
    if (threads <= 1) return NULL;
    Arena arena = {0};
    JobPool *pool = ARENA_NEW(&arena, JobPool);
    pool->arena = arena;
    pool->wanted_workers = min_int(threads - 1, MOST_THREADS);
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->changed, NULL);
    return pool;
}

void job_pool_destroy(JobPool *pool)
{
    if (!pool) return;
    pthread_mutex_lock(&pool->lock);
    pool->stopping = true;
    announce_change(pool);
    pthread_mutex_unlock(&pool->lock);
    for (int i = 0; i < pool->worker_count; i++)
        pthread_join(pool->workers[i], NULL);
    pthread_cond_destroy(&pool->changed);
    pthread_mutex_destroy(&pool->lock);
    Arena arena = pool->arena;
    arena_release(&arena);
}

int job_pool_default_threads(void)
{
    const char *setting = getenv("KILN_JOBS");
    long asked = setting ? strtol(setting, NULL, 10) : 0;
    return asked > 0 ? (int)(asked < MOST_THREADS ? asked : MOST_THREADS) : system_processor_count();
}

void jobs_run(JobPool *pool, int count, JobFunction *function, void *context)
{
    if (!pool || count <= 1) {
        for (int i = 0; i < count; i++)
            function(context, i);
        return;
    }
    pthread_mutex_lock(&pool->lock);
    start_workers(pool, count - 1);
    Loop loop = {function, context, inputs_current(), attempt_current(), .count = count, .older = pool->newest};
    loop.serial = pool->changes;
    pool->newest = &loop;
    announce_change(pool);

    while (loop.finished < count) {
        // While waiting, help newer loops only: a job of an older one may be a whole model long.
        if (loop.started < count)
            run_one_job(pool, &loop);
        else if (pool->newest && pool->newest->serial > loop.serial)
            run_one_job(pool, pool->newest);
        else
            await_change(pool);
    }
    pthread_mutex_unlock(&pool->lock); // NOLINT(clang-analyzer-core.StackAddressEscape): its last job unlinked `loop`
    attempt_check();
}

typedef struct Ranges {
    JobRangeFunction *function;
    void *context;
    int count, chunk;
} Ranges;

static void run_range(void *context, int index)
{
    const Ranges *ranges = context;
    int begin = index * ranges->chunk;
    ranges->function(ranges->context, begin, min_int(begin + ranges->chunk, ranges->count));
}

void jobs_run_ranges(JobPool *pool, int count, int chunk, JobRangeFunction *function, void *context)
{
    Ranges ranges = {function, context, count, chunk};
    jobs_run(pool, jobs_range_count(count, chunk), run_range, &ranges);
}

// A pool of threads for parallel loops. Loops may nest: a build runs models in parallel, and each model its bricks.
// For output that is the same at every thread count, split work by its size alone and combine results in index order.
#pragma once

typedef struct JobPool JobPool;
typedef void JobFunction(void *context, int index);
typedef void JobRangeFunction(void *context, int begin, int end);

// `threads` counts the caller. With one thread this gives NULL, which every function here accepts.
JobPool *job_pool_create(int threads);
void job_pool_destroy(JobPool *pool);

// KILN_JOBS, or else the number of processors that this process may use.
int job_pool_default_threads(void);

// Calls function(context, i) for each i in [0, count), and returns when all have ended.
void jobs_run(JobPool *pool, int count, JobFunction *function, void *context);

// The same over [0, count) in ranges of `chunk`; range k begins at k * chunk.
void jobs_run_ranges(JobPool *pool, int count, int chunk, JobRangeFunction *function, void *context);

static inline int jobs_range_count(int count, int chunk)
{
    return (count + chunk - 1) / chunk;
}

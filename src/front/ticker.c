#include "front/ticker.h"

#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "base/system.h"

enum { TERMINAL_SECONDS = 1, LOG_SECONDS = 5 };

struct Ticker {
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t stopping;
    bool has_thread, stopped;
    char activity[96];
    int done;
};

static void *tick(void *context)
{
    Ticker *ticker = context;
    bool is_terminal = isatty(STDERR_FILENO), has_printed = false;
    double started = system_seconds();
    struct timespec due;
    clock_gettime(CLOCK_REALTIME, &due);
    pthread_mutex_lock(&ticker->lock);
    while (!ticker->stopped) {
        due.tv_sec += is_terminal || !has_printed ? TERMINAL_SECONDS : LOG_SECONDS;
        while (!ticker->stopped && pthread_cond_timedwait(&ticker->stopping, &ticker->lock, &due) == 0) {
        }
        if (ticker->stopped || !ticker->activity[0]) continue;
        fprintf(stderr, "%s%.0f s, %d done: %s%s", is_terminal ? "\r\033[K" : "", system_seconds() - started,
                ticker->done, ticker->activity, is_terminal ? "" : "\n");
        has_printed = true;
    }
    pthread_mutex_unlock(&ticker->lock);
    if (has_printed && is_terminal) fputs("\r\033[K", stderr);
    return NULL;
}

// The thread starts with the first stage, so that quick commands never pay for it.
static void listen(void *context, const char *subject, const char *stage)
{
    Ticker *ticker = context;
    pthread_mutex_lock(&ticker->lock);
    if (stage) snprintf(ticker->activity, sizeof ticker->activity, "%.60s (%s)", subject, stage);
    ticker->done += !stage;
    if (!ticker->has_thread) ticker->has_thread = pthread_create(&ticker->thread, NULL, tick, ticker) == 0;
    pthread_mutex_unlock(&ticker->lock);
}

Ticker *ticker_start(void)
{
    Ticker *ticker = calloc(1, sizeof *ticker);
    if (!ticker) return NULL;
    pthread_mutex_init(&ticker->lock, NULL);
    pthread_cond_init(&ticker->stopping, NULL);
    return ticker;
}

Progress ticker_progress(Ticker *ticker)
{
    return (Progress){.listener = ticker ? listen : NULL, .context = ticker};
}

void ticker_stop(Ticker *ticker)
{
    if (!ticker) return;
    pthread_mutex_lock(&ticker->lock);
    ticker->stopped = true;
    pthread_cond_signal(&ticker->stopping);
    pthread_mutex_unlock(&ticker->lock);
    if (ticker->has_thread) pthread_join(ticker->thread, NULL);
    pthread_cond_destroy(&ticker->stopping);
    pthread_mutex_destroy(&ticker->lock);
    free(ticker);
}

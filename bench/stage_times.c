// Prints the least time that each stage of compiling one model takes on one thread. Usage: stage_times MODEL_FILE
#include <stdio.h>

#include "base/files.h"
#include "base/system.h"
#include "build/compile.h"
#include "export/export.h"

enum { RUNS = 9, MOST_STAGES = 32 };

typedef struct Stopwatch {
    Arena arena;
    NameTable stages;
    double seconds[MOST_STAGES], started;
    int current;
} Stopwatch;

static void note_stage(void *context, const char *subject, const char *stage)
{
    (void)subject;
    Stopwatch *watch = context;
    double now = system_seconds();
    if (watch->current >= 0) watch->seconds[watch->current] += now - watch->started;
    watch->current = stage ? name_table_add(&watch->arena, &watch->stages, stage) : -1;
    watch->started = now;
}

static bool run_once(const char *argument, Stopwatch *watch)
{
    Arena arena = {0};
    Findings findings = {.arena = &arena};
    const char *path = path_absolute(&arena, argument);
    const Project *project = project_open(&arena, &findings, path_parent(&arena, path));
    CompileOptions options = {.workers.progress = {.listener = note_stage, .context = watch}, .force = true};
    Compiled compiled = project ? compile_model(&arena, &findings, project, path, options) : (Compiled){0};
    note_stage(watch, NULL, "export");
    if (compiled.asset) json_decref(export_model(&arena, &compiled).entry);
    note_stage(watch, NULL, NULL);
    arena_release(&arena);
    return compiled.asset != NULL;
}

int main(int count, char **arguments)
{
    system_prepare_heap();
    Stopwatch watch = {.current = -1};
    double least[MOST_STAGES];
    for (int run = 0; run < RUNS; run++) {
        memset(watch.seconds, 0, sizeof watch.seconds);
        if (count != 2 || !run_once(arguments[1], &watch)) return 1;
        for (int i = 0; i < MOST_STAGES; i++)
            least[i] = run ? fmin(least[i], watch.seconds[i]) : watch.seconds[i];
    }
    for (int i = 0; i < watch.stages.names.count; i++)
        printf("%s%s %.1f", i ? ", " : "", watch.stages.names.items[i], 1e3 * least[i]);
    puts(" ms");
    arena_release(&watch.arena);
    return 0;
}

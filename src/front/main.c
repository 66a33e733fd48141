// The command line. Exit 0 is success, warnings included; 1 is any error finding; 2 is words that do not parse.
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/files.h"
#include "base/system.h"
#include "base/version.h"
#include "commands/run.h"
#include "commands/watch.h"
#include "front/arguments.h"
#include "front/help.h"
#include "front/report.h"
#include "front/ticker.h"

enum { EXIT_USAGE = 2 };

static void print_result(const Call *call, bool as_json)
{
    if (as_json) {
        json_t *result = call_json(call);
        puts(json_print(call->arena, result, JSON_DECIMAL_DIGITS));
        json_decref(result);
        return;
    }
    const char *no_color = getenv("NO_COLOR");
    bool is_terminal = isatty(STDOUT_FILENO);
    bool colored = is_terminal && !(no_color && *no_color) && !str_equal(getenv("TERM"), "dumb");
    if (call->reports_for_scripts)
        fputs(report_for_scripts(call), stderr);
    else
        fputs(report_findings(call, (ReportStyle){is_terminal, colored}), stdout);
    fputs(buffer_text(&call->text), stdout);
}

static int run_command(Arena *arena, const CommandLine *line)
{
    Ticker *ticker = line->wants_json ? NULL : ticker_start();
    Workers workers = {job_pool_create(job_pool_default_threads()), ticker_progress(ticker)};
    Call call = command_run(arena, line->command, line->arguments, path_absolute(arena, "."), workers);
    ticker_stop(ticker);
    job_pool_destroy(workers.pool);
    print_result(&call, line->wants_json);
    json_decref(call.data);
    if (call.is_misused) return EXIT_USAGE;
    return findings_error_count(&call.findings) ? EXIT_FAILURE : EXIT_SUCCESS;
}

static bool print_round(void *line, const Call *round)
{
    print_result(round, ((const CommandLine *)line)->wants_json);
    return fflush(stdout) == 0;
}

static int run_watch(Arena *arena, const CommandLine *line)
{
    Workers workers = {.pool = job_pool_create(job_pool_default_threads())};
    bool watched = (line->command == &RUN_COMMAND ? watch_world : watch_project)(
        line->arguments, path_absolute(arena, "."), workers, print_round, (void *)line);
    job_pool_destroy(workers.pool);
    return watched ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int run(Arena *arena, const CommandLine *line)
{
    if (line->command == &RUN_COMMAND && line->wants_json) json_object_set_new(line->arguments, "json", json_true());
    if (line->error) {
        fprintf(stderr, "kiln: %s\n", line->error);
        if (line->command)
            fprintf(stderr, "usage: %s\n", help_usage(arena, line->command));
        else
            fprintf(stderr, "\n%s", help_overview(arena, line->group));
        return EXIT_USAGE;
    }
    if (line->wants_version)
        puts(KILN_GENERATOR);
    else if (line->wants_help)
        fputs(line->command ? help_for_command(arena, line->command) : help_overview(arena, line->group), stdout);
    else if (line->command == &WATCH_COMMAND ||
             (line->command == &RUN_COMMAND && json_is_true(json_object_get(line->arguments, "watch"))))
        return run_watch(arena, line);
    else
        return run_command(arena, line);
    return EXIT_SUCCESS;
}

int main(int count, char **words)
{
    system_prepare_heap();
    json_object_seed(1); // else jansson seeds its hashes on first use, which threads would race to do
    Arena arena = {0};
    CommandLine line = command_line_parse(&arena, (StrList){.items = (const char **)words + 1, .count = count - 1});
    int status = run(&arena, &line);
    json_decref(line.arguments);
    arena_release(&arena);
    return fflush(stdout) == 0 ? status : EXIT_FAILURE;
}

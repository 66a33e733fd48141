// Runs other programs, without a shell.
#pragma once

#include "base/str.h"

typedef struct ProcessOptions {
    const char *const *arguments;   // the program first, looked up on PATH unless it holds a slash; ended by NULL
    const char *folder;             // to run in; NULL for ours
    const char *const *environment; // "NAME=value" to add or replace, ended by NULL; may be NULL
    double time_limit;              // seconds; when they pass, the program and all that it started are killed
} ProcessOptions;

typedef enum ProcessEnd { PROCESS_EXITED, PROCESS_NOT_STARTED, PROCESS_SIGNALLED, PROCESS_TIMED_OUT } ProcessEnd;

typedef struct ProcessResult {
    ProcessEnd end;
    int status;         // the exit status, the errno or the signal
    const char *output; // standard output and error together; of a flood, the last few megabytes
} ProcessResult;

// The program reads an empty standard input.
ProcessResult process_run(Arena *arena, ProcessOptions options);

// NULL after exit status 0; else how it ended, such as "exited with status 2" or "ran out of time".
const char *process_failure(Arena *arena, ProcessResult result);

// The last `count` lines of a program's output.
const char *process_last_lines(Arena *arena, const char *output, int count);

// The absolute path of a program, looked up as process_run would; NULL when there is none.
const char *process_find(Arena *arena, const char *program);

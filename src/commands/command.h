// Commands take named arguments and give a result; they print nothing. One table of them serves every front end.
#pragma once

#include "base/progress.h"
#include "formats/json.h"
#include "notation/project.h"

// Beside each, the JSON value that it arrives as.
typedef enum ArgumentKind {
    ARGUMENT_FLAG,   // true
    ARGUMENT_TEXT,   // a string
    ARGUMENT_NUMBER, // a number
    ARGUMENT_TEXTS,  // an array of strings: all the remaining words, or an option that may be repeated
} ArgumentKind;

typedef struct Argument {
    const char *name; // the option is --name
    ArgumentKind kind;
    const char *help;
    const char *value_name; // for help, such as "NAME"
    const char *const *choices;
    bool positional, required;
    bool file_is_optional; // the next word is its value only when that has a dot; else the value is ""
    char letter;           // a one-letter form, or 0
} Argument;

typedef struct Call {
    Arena *arena;
    const char *folder; // absolute: where relative paths start
    Workers workers;
    const json_t *arguments; // an object, already checked against the command's table

    // The result. A command has failed when it leaves an error among the findings.
    json_t *data;
    Buffer text; // the same for people, shown after the findings
    Findings findings;
    bool lists_findings;      // even when there are none
    bool reports_for_scripts; // findings go to standard error, as WARN and ERROR lines
    bool is_misused;          // the arguments make no sense together, which exits with 2
} Call;

typedef struct Command {
    const char *name; // one word or two
    const char *summary;
    const Argument *arguments; // ended by one without a name
    void (*run)(Call *call);
} Command;

extern const Command *const COMMANDS[]; // ended by NULL

// A call with an empty result. The caller releases `data`.
Call call_begin(Arena *arena, const json_t *arguments, const char *folder, Workers workers);

// Runs a command. The caller releases `data`.
Call command_run(Arena *arena, const Command *command, const json_t *arguments, const char *folder, Workers workers);

// {"ok": ..., the command's keys, "findings": [...]}
json_t *call_json(const Call *call);

bool call_flag(const Call *call, const char *name);
const char *call_text(const Call *call, const char *name, const char *otherwise);
double call_number(const Call *call, const char *name, double otherwise);
StrList call_texts(const Call *call, const char *name);

void call_set(Call *call, const char *key, json_t *value); // takes the reference
void call_set_cost(Call *call, double started);            // the seconds since then, and the peak memory
void call_fail(Call *call, const char *fix, const char *cause, ...) PRINTF_LIKE(3);

// An absolute path as the user should see it: from the call's folder.
const char *call_path(const Call *call, const char *path);
json_t *call_paths(const Call *call, StrList paths);

// The project around the call's folder. NULL after an error, which includes there being no kiln.toml.
const Project *call_project(Call *call);

// The same for commands that can do without kiln.toml. The search starts at the first of `models` that is a path.
const Project *call_project_or_defaults(Call *call, StrList models);

// Writes a file atomically, or reports why not.
bool call_write(Call *call, const char *path, Bytes content);

// With a space for each control character, so that users' text cannot break a line or drive a terminal.
const char *printable(Arena *arena, const char *text);

// "1 model", "2 models"
const char *counted(Arena *arena, int count, const char *noun);

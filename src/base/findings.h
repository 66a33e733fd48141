// What is wrong with the user's input: where, why and how to mend it.
#pragma once

#include "base/names.h"
#include "base/str.h"

typedef enum Rule {
#define RULE(code, summary) RULE_##code,
#include "base/rules.def"
#undef RULE
    RULE_COUNT
} Rule;

// Lines and columns count from 1, columns in characters; 0 means unknown.
typedef struct Location {
    const char *path;
    int line, column;
} Location;

typedef struct Finding {
    Rule rule;
    Location at;
    const char *where; // the place in the document, such as "parts[2].sphere.radius"; may be NULL
    const char *cause;
    const char *fix; // may be NULL
} Finding;

typedef struct Findings {
    Arena *arena;
    LIST(Finding) list;
    NameTable seen;
    int errors_met; // repeats included, so that comparing it before and after a step tells whether the step failed
} Findings;

const char *rule_code(Rule rule);
bool rule_is_error(Rule rule);
bool rule_parse(const char *code, Rule *rule);

// Copies the finding, unless the same cause at the same place is already there (a shared base, say).
void findings_add(Findings *findings, Finding finding);
void findings_merge(Findings *findings, const Findings *more);

// Adds a finding whose cause is formatted.
void findings_report(Findings *findings, Rule rule, Location at, const char *fix, const char *cause, ...)
    PRINTF_LIKE(5);

int findings_error_count(const Findings *findings);

// Top to bottom within each file; files stay in the order that they were first named.
void findings_sort(Findings *findings);

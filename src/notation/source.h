// Where a value was written. Every struct that a schema fills begins with one.
#pragma once

#include "base/findings.h"

typedef struct Source {
    Location at;
    const char *where; // its place in the document, such as "parts[2].sphere"
    const char *name;  // its key, when it is an entry of a table
    const struct Node *map;
} Source;

bool source_has(Source source, const char *key);    // whether the key was written
Location source_of(Source source, const char *key); // the key's place, or else the whole's

// Adds a finding about one key of a source, or about all of it when `key` is NULL.
void source_report(Findings *findings, Rule rule, Source source, const char *key, const char *fix, const char *cause,
                   ...) PRINTF_LIKE(6);

// Reading and changing the files that users write. Each function reports its own failure.
#pragma once

#include "commands/command.h"

// `data` is NULL after an error.
Bytes call_read(Call *call, const char *path);

// `text`, which is that of the YAML or TOML file at `path`, with one top-level key set. `data` is NULL after an error.
Bytes call_with_key(Call *call, const char *path, Bytes text, const char *key, const char *value);

// Like call_write, but writes through a symbolic link, keeps the file's permissions, and leaves an equal file alone.
bool call_rewrite(Call *call, const char *path, Bytes content);

// Adds `entry` as one last line of a Markdown file, which is made if it is missing.
bool call_append_line(Call *call, const char *path, const char *entry);

// Whether `name` may name a model, style or palette.
bool call_expect_name(Call *call, const char *name);

// In double quotes, escaped so that YAML, TOML and JSON all read it as the same text.
const char *quoted_text(Arena *arena, const char *text);

const char *todays_date(Arena *arena); // such as 2030-12-31

// Everything that a build writes for one model: its files, and its entry in manifest.json.
#pragma once

#include "compile/compiled.h"
#include "formats/json.h"

typedef struct OutputFile {
    const char *path; // from the output folder; a model's own begin with "models/<name>."
    Bytes content;
} OutputFile;

typedef struct Export {
    LIST(OutputFile) files;
    json_t *entry; // the caller's to release
} Export;

const OutputFile *export_find_file(const Export *export, const char *path); // or NULL

Export export_model(Arena *arena, const Compiled *compiled);

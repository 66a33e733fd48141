// manifest.json as text. Each model's entry is printed once and from then on only copied: parsing them all at every
// build would cost more than the rest of a build that changes little.
#pragma once

#include "base/digest.h"
#include "base/names.h"
#include "formats/json.h"

#define MANIFEST_NAME "manifest.json"

typedef struct Manifest {
    NameTable models;
    LIST(Bytes) entries; // numbered as the models are; empty for one that has been removed
    StrList files;       // without the manifest itself
    bool is_foreign;     // another program's
    uint64_t stamp;
} Manifest;

// Empty when the file is missing or damaged. `printed` is the digest of the text that Kiln last wrote, if known.
Manifest manifest_load(Arena *arena, const char *path, Digest printed);

Bytes manifest_entry_of(const Manifest *manifest, const char *model); // empty when there is none
void manifest_put(Arena *arena, Manifest *manifest, const char *model, Bytes entry);
Bytes manifest_print_entry(Arena *arena, const json_t *entry);

// The entries by name, with only the given keys. The caller releases it.
json_t *manifest_summaries(const Manifest *manifest, StrList keys);

// `shared` holds more keys for the top level.
Bytes manifest_print(Arena *arena, const Manifest *manifest, json_t *shared);

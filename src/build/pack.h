// Writes vaults.
#pragma once

#include "base/findings.h"
#include "base/jobs.h"
#include "content/vault.h"

enum { DEFAULT_ZSTD_LEVEL = 9 };

typedef struct PackOptions {
    JobPool *pool;
    int zstd_level; // 0: no compression
} PackOptions;

typedef struct Packed {
    const char *staged; // to rename over the vault; NULL when the vault is already exactly this
    int shared;         // files that equal an earlier one
    uint64_t size, unpacked_size;
} Packed;

bool path_is_packable(const char *path);

// `files` are sorted paths from `folder`. The same files give the same bytes. False after an error.
bool pack_vault(Arena *arena, Findings *findings, const char *folder, StrList files, const char *path,
                PackOptions options, Packed *packed);

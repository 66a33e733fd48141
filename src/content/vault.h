// The .vault archive: a sorted, checksummed directory, then each file's bytes. docs/formats.md gives the layout.
#pragma once

#include "base/str.h"

enum { VAULT_VERSION = 1, VAULT_ALIGNMENT = 16, VAULT_LONGEST_PATH = 4095 };

#define VAULT_MAGIC "KVLT"
#define VAULT_LARGEST_FILE ((uint64_t)1 << 31)

typedef struct VaultHeader {
    char magic[4];
    uint32_t version;
    uint64_t checksum; // of the rest of the header, the entries and the paths
    uint64_t file_size;
    uint32_t entry_count, paths_size;
} VaultHeader;

typedef struct VaultEntry {
    uint64_t offset, stored_size;
    uint64_t size;     // larger than stored_size when it is compressed
    uint64_t checksum; // of the file itself
    uint32_t path;     // its place among the paths
    uint32_t compression;
} VaultEntry;

enum { VAULT_STORED, VAULT_ZSTD };

typedef struct Vault {
    Bytes file;
    int count;
    const VaultEntry *entries; // sorted by path
    const char *paths;
} Vault;

bool is_vault(Bytes file);

// Those that give text give NULL, or what is wrong. `file` must be aligned to 16, and outlive the vault.
const char *vault_open(Bytes file, Vault *vault);
const char *vault_path(const Vault *vault, int index);
int vault_find(const Vault *vault, const char *path); // -1 when absent

// Checks an entry against its checksum. The content points into the vault, unless it had to be decompressed.
const char *vault_read(Arena *arena, const Vault *vault, int index, Bytes *content);

// Checks what opening leaves out for speed: that an entry's path is plain and in order.
const char *vault_check_path(const Vault *vault, int index);

// Whether a path is steps joined by single slashes, none of them "." or "..", without backslashes, colons or control
// characters. No such path can leave the folder that it is joined to, but through a link.
bool path_is_plain(const char *path);

// Puts the right checksum in the header.
void vault_seal(uint8_t *file, size_t size);

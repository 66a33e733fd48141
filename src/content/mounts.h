// A stack of folders and vaults seen as one tree, in which loose files override packed ones.
#pragma once

#include "content/vault.h"

typedef struct Mount {
    const char *path; // absolute
    bool is_folder;
    Vault vault; // empty while its file is missing or broken
    uint64_t stamp;
} Mount;

typedef struct Mounts {
    Arena arena;
    bool copies; // never hand out pointers into a vault
    LIST(Mount) list;
    LIST(Bytes) retired; // mappings of replaced vaults, which loaded values may still point into
} Mounts;

// Where a path leads at the moment.
typedef struct MountedFile {
    const Mount *mount; // NULL when nowhere
    int entry;
    uint64_t stamp; // changes when the content may have; 0 when nowhere
} MountedFile;

// These give NULL, or what is wrong, in `arena`.
const char *mounts_add(Arena *arena, Mounts *mounts, const char *path);
const char *mounts_add_vaults_in(Arena *arena, Mounts *mounts, const char *folder); // those not yet mounted, by name
const char *mounts_read(Arena *arena, const Mounts *mounts, MountedFile file, const char *path, Bytes *content);

// Opens again the vaults whose files have changed.
void mounts_refresh(Mounts *mounts);
MountedFile mounts_find(const Mounts *mounts, const char *path);
void mounts_release(Mounts *mounts);

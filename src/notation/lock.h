// kiln.lock: which of a project's files came from CC0 packs, and their checksums.
#pragma once

#include "base/digest.h"
#include "notation/project.h"

#define PACK_LICENCE "CC0-1.0"

typedef struct LockedFile {
    const char *path;                 // from the project's root
    const char *pack, *version, *url; // the last is the archive's
    const char *file;                 // its path in the archive
    const char *licence, *sha256;
} LockedFile;

struct Lock {
    const char *path;
    Digest digest;   // of the file; zero without one
    NameTable paths; // numbered as the files are
    LIST(LockedFile) files;
    Finding fault; // with a cause when the file is malformed; only lint, build and pack import mind that
};

// Empty when the project has no kiln.lock.
const Lock *lock_read(Arena *arena, const char *root);
const LockedFile *lock_find(const Lock *lock, const char *path); // NULL when absent

// Reports a malformed lock, and each listed file that has changed, is gone or is not CC0. False after an error.
bool lock_check(Findings *findings, const Project *project);

// The text of the lock with these files added or replaced.
Bytes lock_text_with(Arena *arena, const Lock *lock, const LockedFile *files, int count);

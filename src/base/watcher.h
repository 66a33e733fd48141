// Tells when files are saved, added, renamed or deleted. Hidden files and editors' temporary ones are passed over.
#pragma once

#include "base/str.h"

typedef struct Watcher Watcher;

Watcher *watcher_create(void); // NULL, with errno, when the system has no more to give
void watcher_destroy(Watcher *watcher);

// Watches a folder and all below it, now and later, except what is at or under the paths in `ignored`.
// All paths are absolute. False, with errno, when part of it cannot be watched.
bool watcher_add_tree(Watcher *watcher, const char *folder, StrList ignored);

// Watches one file, which need not exist, wherever it is and whatever its name.
bool watcher_add_file(Watcher *watcher, const char *path);

// Waits up to `seconds` (for ever when negative) for a change, and then until a save's burst of events has ended.
// Gives the paths that changed: none when the time ran out or a signal came.
StrList watcher_wait(Arena *arena, Watcher *watcher, double seconds);

// Everything that depends on the operating system or the processor beyond POSIX.
#pragma once

#include "base/str.h"

double system_seconds(void); // monotonic
int system_processor_count(void);
size_t system_peak_memory(void); // bytes
void system_relax(void);         // one step of a spin-wait

const char *system_program_path(Arena *arena); // of the running program; NULL when it is unknown

// The widest vectors, in floats, that this processor runs and Kiln has kernels for: 4, 8 or 16.
// KILN_LANES asks for narrower ones.
int system_vector_lanes(void);

// Zeroed address space that costs memory only as it is written, to munmap(); NULL when there is too little.
void *system_reserve(size_t size);
size_t system_address_limit(void); // the most bytes that the process may reserve in all

// Tunes malloc for a short process that fills megabytes at once. For main(), never for the library.
void system_prepare_heap(void);

typedef enum FolderEventKind {
    FOLDER_ENTRY_CREATED, // and perhaps not yet written
    FOLDER_ENTRY_MOVED_IN,
    FOLDER_ENTRY_CHANGED, // written and closed, deleted, or moved out
    FOLDER_WATCH_ENDED,   // the folder is gone, and its number free
    FOLDER_EVENTS_LOST,   // anything may have changed, in any folder
} FolderEventKind;

typedef struct FolderEvent {
    FolderEventKind kind;
    int folder;       // the number that system_events_watch gave
    const char *name; // of the entry
} FolderEvent;

typedef LIST(FolderEvent) FolderEvents;

// A queue of what happens in folders: a descriptor to poll() and close(), or -1 with errno.
int system_events_open(void);

// Gives a small number that stands for the folder, the same by whichever path it is reached; or -1 with errno, which
// is ENOSPC when the system will watch no more.
int system_events_watch(int queue, const char *folder);

FolderEvents system_events_read(Arena *arena, int queue); // never waits

extern const char SYSTEM_WATCH_LIMIT_FIX[]; // what a user can do about that ENOSPC

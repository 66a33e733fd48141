// Whole files and folders. Functions that fail leave the reason in errno.
#pragma once

#include "base/paths.h"

// Whether `path`, or as much of it as exists, lies in `folder` once symbolic links are followed.
bool path_is_inside(const char *path, const char *folder);

// The nearest folder at or above the absolute `start` that holds `name`, or NULL.
const char *path_find_upwards(Arena *arena, const char *start, const char *name);

bool file_exists(const char *path); // a regular file
bool folder_exists(const char *path);
bool folder_create(const char *path); // with its parents
bool folder_remove(const char *path); // with all that is in it; symbolic links are not followed

const char *folder_create_temporary(Arena *arena); // a new, private one; or NULL

// The sorted names in a folder that end with `suffix`, less that suffix. Hidden files are left out.
StrList folder_list(Arena *arena, const char *folder, const char *suffix);

// The sorted paths, from `folder`, of the files below it. Hidden ones, and links to folders, are left out.
StrList folder_walk(Arena *arena, const char *folder);

// Reads a regular file and puts a NUL after it. One larger than `limit` fails with EFBIG.
bool file_read(Arena *arena, const char *path, size_t limit, Bytes *content);
bool file_holds(const char *path, Bytes content);

// Replaces a file in one step, making its folder if needed: readers see the old content or the new, never a part.
bool file_write(const char *path, Bytes content);

// file_write in two steps, for several files that should change together or not at all.
// file_stage gives the path of a hidden file beside `path`, or NULL; rename it over `path`, or unlink it.
const char *file_stage(Arena *arena, const char *path, Bytes content);
int file_stage_open(Arena *arena, const char *path, const char **staged); // for writing in pieces; -1 on failure

// The staged files that killed processes left in a folder, and removing them.
StrList folder_list_abandoned(Arena *arena, const char *folder);
void folder_sweep_staged(const char *folder);

// Waits until no other process holds the folder, making it if needed. Gives -1 where that cannot be done.
int folder_lock(const char *folder);
void folder_unlock(int lock);

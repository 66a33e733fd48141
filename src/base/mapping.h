// Files used in place, and telling that a file has changed without reading it.
#pragma once

#include "base/str.h"

// Maps a regular file for reading. False, with errno, when it cannot.
bool file_map(const char *path, Bytes *content);
void file_unmap(Bytes content);

// A hash of a regular file's identity, size and times; 0 when there is none. It changes when the file does, except
// within one tick of the file system's clock.
uint64_t file_stamp(const char *path);

// The same, but 0 too for a file changed so lately that another change could leave its stamp as it is.
uint64_t file_settled_stamp(const char *path);

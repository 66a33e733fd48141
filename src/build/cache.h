// The cache: containers named by a key, in .kiln-cache or $KILN_CACHE. It can only save time: an entry that is missing,
// damaged or cannot be written is simply made again.
#pragma once

#include "asset/container.h"
#include "base/inputs.h"
#include "notation/project.h"

// Absolute. NULL for a model outside any project, which leaves nothing behind.
const char *cache_folder(Arena *arena, const Project *project);

bool cache_load(Arena *arena, const Project *project, Digest key, const ContainerKind *kind, void *zeroed_record);

// Then deletes the entries that were used longest ago, if the cache has passed $KILN_CACHE_MB megabytes.
void cache_store(const Project *project, Digest key, const ContainerKind *kind, const void *record);

// Deletes every entry, and nothing else that the folder may hold. Gives how many there were.
int cache_empty(const char *folder);

// Ends a log of inputs, leaving out Blender's conversions in the cache: they follow from the others.
InputList cache_end_inputs(Arena *arena, InputLog *log, const Project *project);

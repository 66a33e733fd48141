// Snapshots as jansson's values.
#pragma once

#include <jansson.h>

#include "world/state.h"

enum { SNAPSHOT_VERSION = 1 };

json_t *snapshot_of(KilnWorld *world, const KilnSnapshotOptions *options); // NULL for an unknown trait
json_t *snapshot_fields(const KilnWorld *world, const Trait *trait, const void *value,
                        const KilnSnapshotOptions *options);

json_t *snapshot_parse(const char *text, json_error_t *error); // NULL unless it has a snapshot's shape
char *snapshot_print(json_t *value);                           // takes the reference

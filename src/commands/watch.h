// `kiln watch`, for a front end that can show one result after another.
#pragma once

#include "base/inputs.h"
#include "base/watcher.h"
#include "commands/command.h"

extern const Command WATCH_COMMAND;

// Told of each round. False ends the watch.
typedef bool WatchListener(void *context, const Call *round);

// Goes on until the listener ends it. False when it cannot: there is no project, or the system refuses to watch.
bool watch_project(const json_t *arguments, const char *folder, Workers workers, WatchListener *listener,
                   void *context);

// Their paths are from "/". False, with an error, when there are too many or `watcher` is NULL.
bool watch_inputs(Call *call, Watcher *watcher, InputList inputs);

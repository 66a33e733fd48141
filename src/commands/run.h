// `kiln run`: a model in a headless world.
#pragma once

#include "commands/watch.h"
#include "compile/compiled.h"
#include "kiln/world.h"

extern const Command RUN_COMMAND;

// Runs as the command does, and on from there whenever the plugin or the model is saved, until interrupted.
bool watch_world(const json_t *arguments, const char *folder, Workers workers, WatchListener *listener, void *context);

// Draws every model and particle in the world, in the look of `compiled`, to the file of --shot.
void run_shoot(Call *call, KilnWorld *world, const Compiled *compiled);

// What the pack commands share.
#pragma once

#include "commands/command.h"
#include "external/mirror.h"

// As mirrors_load, with an error when there are none.
Mirrors call_mirrors(Call *call, const char *pack);

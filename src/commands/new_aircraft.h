#pragma once

#include "commands/command.h"

extern const char *const WING_STYLES[];

// The fields of `kiln new model --template aircraft`, from its class on. A bad option is reported.
const char *aircraft_body(Call *call);

// Reports the template's options, for a model that is no aircraft.
void aircraft_refuse_options(Call *call);

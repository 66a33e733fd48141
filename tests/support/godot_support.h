// For tests of the Godot export.
#pragma once

#include "support/support.h"

// A copy of tests/godot: the Kiln project `art`, which builds into the Godot project `game`. Gives the path of `art`.
const char *godot_fixture(const char *name);

// Adds lines of TOML to the top of a project's settings.
void add_settings(const char *project, const char *lines);

// Skips the test, and says so, when Godot is not installed.
void need_godot(void);

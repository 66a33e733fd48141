// The schema file that lets editors complete and check a project's models.
#pragma once

#include "commands/command.h"

#define SCHEMA_FILE "kiln.schema.json"

// The first line of a file in models/.
#define SCHEMA_HINT "# yaml-language-server: $schema=../" SCHEMA_FILE "\n"

// Writes SCHEMA_FILE in a project's root, or brings it up to date.
bool call_write_schema(Call *call, const char *root);

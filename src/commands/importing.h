// What `kiln import` and `kiln pack import` share: copying a model with its files, and writing its text.
#pragma once

#include "commands/command.h"
#include "external/mirror.h"

typedef struct ImportRequest {
    const char *file; // a .glb or .gltf; absolute
    const char *shown_as;
    const char *licence, *author, *url;
    const Mirror *mirror; // that holds the file, or NULL
} ImportRequest;

// Reads the arguments below. Sets the result's `model` and `file`, and for a pack `locked`.
void call_import(Call *call, const Project *project, ImportRequest request);

#define IMPORT_ARGUMENTS                                                                          \
    {"name", ARGUMENT_TEXT, "the model's name (default: from the file's)", .value_name = "NAME"}, \
        {"height", ARGUMENT_NUMBER, "scale it to this height", .value_name = "METRES"},           \
        {"class", ARGUMENT_TEXT, "its size class (default: prop)", .value_name = "CLASS"},        \
        {"description", ARGUMENT_TEXT, "what it is", .value_name = "TEXT"},                       \
    {                                                                                             \
        "force", ARGUMENT_FLAG, .help = "replace a model of that name"                            \
    }

// What the stages of a build read, as hashes. No absolute path goes into one.
#pragma once

#include "base/inputs.h"
#include "notation/model.h"

// Kiln itself.
Digest program_key(void);

// The project's settings, whatever their comments.
Digest settings_key(const Project *project);

// All that meshing reads. `loaded` is what reading the model's text read, such as fonts.
// Every field counts unless keys.c lists it, so a new one can make the cache slower but never wrong.
Digest geometry_key(const Model *model, InputList loaded);

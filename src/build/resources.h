// What the runtime loads: the `kmdl` and `vault` exports.
#pragma once

#include "build/output.h"

#define VAULT_NAME "content.vault"

bool exports_vault(const Project *project);
bool exports_resources(const Project *project); // either of the two

// Adds the model's .kmdl, and a .ktex for each of its images and maps. `inputs` are what it was made from.
void export_model_resources(Arena *arena, const Asset *asset, InputList inputs, Export *export);

StrList find_textures(Arena *arena, Findings *findings, const Project *project); // the images under textures/; absolute
Export export_loose_texture(Arena *arena, Findings *findings, const Project *project, const char *path);

// Packs the compiled ones among `files`, unless the vault already holds them. After an error the step has no file.
Step stage_vault(Arena *arena, Findings *findings, const Output *output, StrList files, JobPool *pool);

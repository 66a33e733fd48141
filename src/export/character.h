// What characters add to a build: gibs, and the manifest's words on joints, clips and attachments.
#pragma once

#include "export/export.h"

void export_character(Arena *arena, const Project *project, const Asset *asset, Export *export);

// Who made the imported models.
#pragma once

#include "formats/json.h"
#include "notation/model.h"

// {file, licence, author, url, pack?}, as the manifest has it under `source`.
json_t *credit_of(const Model *model);

// One item of a Markdown list.
const char *credit_line(Arena *arena, const char *model_name, const json_t *credit);

// CREDITS.md for the manifest's `models`; NULL when none is imported.
const char *credits_text(Arena *arena, json_t *models);

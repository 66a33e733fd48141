// Schema tables as JSON.
#pragma once

#include "formats/json.h"
#include "notation/schema.h"

// A JSON Schema (draft 7, which editors know best) for the documents that a table reads. It checks fields, types and
// ranges; what needs a palette, a style or two fields at once is left to lint.
json_t *schema_as_json_schema(Arena *arena, const Schema *schema);

// The plain values in a struct that the table filled, by key. Maps, tables and lists of maps are left out.
json_t *schema_values(Arena *arena, const Schema *schema, const void *filled);

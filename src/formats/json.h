// Small additions to jansson.
#pragma once

#include <jansson.h>

#include "base/str.h"
#include "base/vec.h"

// Enough digits to read back any float exactly, and few enough that a rounded double prints as written.
#define JSON_FLOAT_DIGITS JSON_REAL_PRECISION(9)
#define JSON_DECIMAL_DIGITS JSON_REAL_PRECISION(15)

// A string, or null for NULL. Bytes that are not UTF-8 (in a file's name, say) become question marks.
json_t *json_text(const char *text);
json_t *json_texts(StrList texts);
json_t *json_floats(const float *values, int count);
json_t *json_rounded(double value, int decimals);
json_t *json_rounded_vec3(Vec3 v, int decimals);

// The array or object at `key`, made empty if absent. Borrowed.
json_t *json_array_at(json_t *object, const char *key);
json_t *json_object_at(json_t *object, const char *key);

// Appends `item`, taking its reference, and gives its index.
int json_push(json_t *array, json_t *item);

// `flags` are those of json_dumps.
const char *json_print(Arena *arena, const json_t *value, size_t flags);

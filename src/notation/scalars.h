// Single values. The key's type decides what a scalar means: `1e-3` is a number where one is due, and `on` a name.
#pragma once

#include "notation/schema.h"

bool scalar_is_number(const Node *node, double *number);
bool scalar_is_bool(const Node *node, bool *flag);

// Each reports a wrong value, naming the slip where it is a common one.
bool read_bool(Reader *reader, Value value, bool *flag);
bool read_number(Reader *reader, Value value, Limits limits, float *number);
bool read_precise_number(Reader *reader, Value value, Limits limits, double *number);
bool read_count(Reader *reader, Value value, Limits limits, int *count);
bool read_numbers(Reader *reader, Value value, Limits limits, float *numbers, int count);
bool read_text(Reader *reader, Value value, const char **text);
bool read_name(Reader *reader, Value value, const char **name);
bool read_choice(Reader *reader, Value value, const char *const *choices, int *choice);
bool read_direction(Reader *reader, Value value, Direction *direction);
bool read_hex(Reader *reader, Value value, Color *color);
bool read_color(Reader *reader, Value value, Swatch *swatch);

// Reports that `wanted` was due and something else was found.
bool value_mismatch(Reader *reader, Value value, const char *wanted, const char *fix);

// A map's key as a value of its own.
Value value_key(Reader *reader, Value map, int index);

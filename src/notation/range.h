// Pairs of numbers that may be written as one, and numbers at the precision that they were written in.
#pragma once

#include "notation/schema.h"

#define PAIR_FORM                                                                                                     \
    "{\"type\": [\"number\", \"string\", \"array\"], \"items\": {\"type\": [\"number\", \"string\"]}, \"minItems\": " \
    "2, \"maxItems\": 2}"
#define NUMBERS_FORM "{\"type\": [\"number\", \"string\", \"array\"], \"items\": {\"type\": [\"number\", \"string\"]}}"
#define ANY_SEED BETWEEN(-INT32_MAX, INT32_MAX)

typedef struct NumberRange {
    double low, high;
} NumberRange;

typedef LIST(float) Distances;

static inline double range_at(NumberRange range, double share)
{
    return range.low + (range.high - range.low) * share;
}

// The shortest decimal that reads as this float: 0.1f gives 0.1, not 0.10000000149.
double as_written(float number);

// Readers for KEY_CUSTOM rows.
bool read_any_range(Reader *reader, Value value, void *range);
bool read_positive_range(Reader *reader, Value value, void *range);
bool read_not_negative_range(Reader *reader, Value value, void *range);
bool read_extent(Reader *reader, Value value, void *vec2);         // [x, z] above 0
bool read_distances(Reader *reader, Value value, void *distances); // above 0, and rising

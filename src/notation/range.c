#include "notation/range.h"

#include "base/maths.h"
#include "notation/scalars.h"

double as_written(float number)
{
    for (int decimals = 0; decimals < 15; decimals++) {
        double rounded = maths_round_decimals(number, decimals);
        if ((float)rounded == number) return rounded;
    }
    return number;
}

static bool read_pair(Reader *reader, Value value, Limits limits, float pair[2])
{
    if (value.node->kind == NODE_LIST) return read_numbers(reader, value, limits, pair, 2);
    bool ok = read_number(reader, value, limits, &pair[0]);
    pair[1] = pair[0];
    return ok;
}

static bool read_range(Reader *reader, Value value, Limits limits, NumberRange *range)
{
    float pair[2] = {0};
    if (!read_pair(reader, value, limits, pair)) return false;
    *range = (NumberRange){as_written(pair[0]), as_written(pair[1])};
    return range->low <= range->high ||
           value_fail(reader, value, str_format(reader->arena, "write [%g, %g]", range->high, range->low),
                      "a range runs from low to high");
}

bool read_any_range(Reader *reader, Value value, void *range)
{
    return read_range(reader, value, (Limits){0}, range);
}

bool read_positive_range(Reader *reader, Value value, void *range)
{
    return read_range(reader, value, (Limits){1e-6, LARGEST_NUMBER, false}, range);
}

bool read_not_negative_range(Reader *reader, Value value, void *range)
{
    return read_range(reader, value, (Limits){0, LARGEST_NUMBER, false}, range);
}

bool read_extent(Reader *reader, Value value, void *vec2)
{
    float pair[2] = {0};
    bool ok = read_pair(reader, value, (Limits){0, LARGEST_NUMBER, true}, pair);
    *(Vec2 *)vec2 = (Vec2){pair[0], pair[1]};
    return ok;
}

bool read_distances(Reader *reader, Value value, void *target)
{
    Distances *distances = target;
    *distances = (Distances){0};
    bool is_list = value.node->kind == NODE_LIST || value.node->kind == NODE_NULL;
    for (int i = 0; i < (is_list ? value.node->count : 1); i++) {
        float distance = 0;
        Value item = is_list ? value_entry(reader, value, i) : value;
        if (!read_number(reader, item, (Limits){0, LARGEST_NUMBER, true}, &distance)) return false;
        if (i > 0 && distance <= distances->items[i - 1])
            return value_fail(reader, item, "list them from near to far", "each distance must be beyond the last");
        LIST_PUSH(reader->arena, *distances, distance);
    }
    return true;
}

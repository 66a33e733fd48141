#include "notation/params.h"

#include "notation/expression.h"
#include "notation/part.h"
#include "notation/scalars.h"

enum { MOST_PARAMS = 256 };

typedef struct Unrolling {
    LIST(Part) parts;
    int steps; // empty rounds count too
} Unrolling;

static bool check_name(Reader *reader, Value where, const char *name)
{
    return expression_can_name(name) ||
           value_fail(reader, where, "use lower-case letters, digits and _, and no function's name",
                      "'%.60s' cannot name a parameter", name);
}

bool params_enter(Reader *reader, const Node *document)
{
    Value params = {node_get(document, "params"), .key = "params"};
    if (!params.node || params.node->kind == NODE_NULL) return true;
    if (params.node->kind != NODE_MAP)
        return value_mismatch(reader, params, "a map of numbers", "write { height: 1.2 }");
    if (params.node->count > MOST_PARAMS)
        return value_fail(reader, params, "use fewer", "there are over %d parameters", MOST_PARAMS);
    bool ok = true;
    for (int i = 0; i < params.node->count; i++) {
        Value entry = value_entry(reader, params, i);
        Scope *scope = ARENA_NEW(reader->arena, Scope);
        *scope = (Scope){entry.key, 1, reader->scope};
        ok &= check_name(reader, entry, entry.key) && read_precise_number(reader, entry, (Limits){0}, &scope->value);
        reader->scope = scope;
    }
    return ok;
}

bool read_params(Reader *reader, Value value, void *target)
{
    (void)reader;
    (void)value;
    (void)target;
    return true;
}

static bool keep_node(Reader *reader, Value value, void *target)
{
    *(const Node **)target = value.node;
    return value.node->kind == NODE_LIST || value_mismatch(reader, value, "a list of parts", "put `- ` before each");
}

#define OWNER Repeat
static const Key REPEAT_KEYS[] = {
    KEY("repeat", KEY_COUNT, count, "how many times its parts are added", .required = true,
        BETWEEN(0, MOST_REPEATED_PARTS)),
    KEY("index", KEY_TEXT, index, "the parameter that counts the rounds, from 0"),
    KEY("parts", KEY_LIST, parts, "the parts to repeat", .required = true, .schema = &PART_SCHEMA,
        .alternative = &REPEAT_SCHEMA, .read = keep_node),
    {0},
};
#undef OWNER

const Schema REPEAT_SCHEMA = {"a repeat", sizeof(Repeat), &(const Repeat){.index = "i"}, .keys = REPEAT_KEYS};

static bool unroll(Reader *reader, Value list, Unrolling *unrolling);

// Stops at the first round that fails, as the others would only say the same.
static bool unroll_repeat(const Reader *outer, Value entry, Unrolling *unrolling)
{
    Reader reader = *outer;
    Repeat repeat;
    if (!schema_read(&reader, &REPEAT_SCHEMA, entry, &repeat) || !check_name(&reader, entry, repeat.index))
        return false;
    for (int round = 0; round < repeat.count; round++) {
        reader.scope = &(Scope){repeat.index, round, outer->scope};
        if (++unrolling->steps > 4 * MOST_REPEATED_PARTS)
            return value_fail(&reader, entry, "repeat it less often", "the repeats make over %d parts",
                              MOST_REPEATED_PARTS);
        if (!unroll(&reader, (Value){repeat.parts, repeat.source.where, "parts"}, unrolling)) return false;
    }
    return true;
}

static bool unroll(Reader *reader, Value list, Unrolling *unrolling)
{
    bool ok = true, is_single = list.node->kind != NODE_LIST;
    for (int i = 0; i < (is_single ? 1 : list.node->count); i++) {
        Value entry = is_single ? list : value_entry(reader, list, i);
        if (unrolling->parts.count == MOST_REPEATED_PARTS && !node_entry(entry.node, "repeat"))
            return value_fail(reader, entry, "use fewer, or split the model", "the model has over %d parts",
                              MOST_REPEATED_PARTS);
        if (node_entry(entry.node, "repeat"))
            ok &= unroll_repeat(reader, entry, unrolling);
        else
            ok &= schema_read(reader, &PART_SCHEMA, entry, LIST_ADD(reader->arena, unrolling->parts));
    }
    return ok;
}

bool read_parts(Reader *reader, Value value, void *target)
{
    int likely = min_int(value.node->count, MOST_REPEATED_PARTS);
    Unrolling unrolling = {.parts = {ARENA_RAW(reader->arena, Part, likely), 0, likely}};
    bool ok = value.node->kind == NODE_NULL || unroll(reader, value, &unrolling);
    memcpy(target, &unrolling.parts, sizeof unrolling.parts);
    return ok;
}

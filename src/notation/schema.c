#include "notation/schema.h"

#include <limits.h>

#include "notation/scalars.h"

const char *const AXIS_NAMES[] = {"x", "y", "z", NULL};

enum { MOST_NAMES = 4096, MOST_ITEMS = 20000 };

typedef LIST(char) AnyList;

const char *value_where(Arena *arena, Value value)
{
    if (!value.key || !value.parent || !*value.parent) return value.key ? value.key : value.parent ? value.parent : "";
    size_t parent = strlen(value.parent), key = strlen(value.key);
    char *where = ARENA_RAW(arena, char, parent + key + 2);
    memcpy(where, value.parent, parent + 1);
    where[parent] = '.';
    memcpy(where + parent + 1, value.key, key + 1);
    return where;
}

Value value_entry(Reader *reader, Value collection, int index)
{
    const NodeEntry *entry = &collection.node->entries[index];
    const char *parent = value_where(reader->arena, collection);
    return (Value){entry->value, entry->key ? parent : str_format(reader->arena, "%s[%d]", parent, index), entry->key};
}

bool value_fail(Reader *reader, Value value, const char *fix, const char *cause, ...)
{
    va_list arguments;
    va_start(arguments, cause);
    const char *text = str_vformat(reader->arena, cause, arguments);
    va_end(arguments);
    findings_add(reader->findings,
                 (Finding){reader->bad_value, value.node->at, value_where(reader->arena, value), text, fix});
    return false;
}

// The type of a list's items, and their size.
static KeyType item_type(const Key *key, size_t *size)
{
    switch (key->type) {
    case KEY_COUNTS: *size = sizeof(int); return KEY_COUNT;
    case KEY_POINTS2: *size = sizeof(Vec2); return KEY_VEC2;
    case KEY_POINTS3: *size = sizeof(Vec3); return KEY_VEC3;
    case KEY_COLORS: *size = sizeof(Swatch); return KEY_COLOR;
    case KEY_TEXTS: *size = sizeof(char *); return KEY_TEXT;
    case KEY_NAMES: *size = sizeof(char *); return KEY_NAME;
    default: *size = key->schema->size; return KEY_MAP;
    }
}

static bool check_count(Reader *reader, Value value, int most)
{
    return value.node->count <= most ||
           value_fail(reader, value, "use fewer", "there are %d entries, and the most is %d", value.node->count, most);
}

static int most_entries(const Key *key)
{
    if (key->type == KEY_POINTS2 || key->type == KEY_POINTS3) return INT_MAX; // each owner has a limit of its own
    if (key->schema && key->limits.most) return (int)key->limits.most;
    return key->type == KEY_TABLE ? MOST_NAMES : MOST_ITEMS;
}

// Structs that fail stay in the list, so that what names them raises no second finding. Other items are dropped.
static bool read_collection(Reader *reader, const Key *key, Value value, AnyList *list)
{
    size_t size;
    Key item = *key;
    item.type = item_type(key, &size);
    NodeKind wanted = key->type == KEY_TABLE ? NODE_MAP : NODE_LIST;
    bool is_single = value.node->kind != wanted;
    if (is_single && key->type == KEY_TABLE)
        return value_mismatch(reader, value, "a map of names", "write `name: ...` for each");
    if (is_single && (key->type == KEY_POINTS2 || key->type == KEY_POINTS3))
        return value_mismatch(reader, value, "a list of points", "write [[...], [...]]");
    if (!is_single && !check_count(reader, value, most_entries(key))) return false;

    int count = is_single ? 1 : value.node->count;
    *list = (AnyList){.items = arena_alloc(reader->arena, (size_t)count, size), .capacity = count};
    bool ok = true;
    for (int i = 0; i < count; i++) {
        void *target = list->items + (size_t)list->count * size;
        bool read = schema_read_key(reader, &item, is_single ? value : value_entry(reader, value, i), target);
        if (key->type == KEY_TABLE) {
            ((Source *)target)->name = value.node->entries[i].key;
            ((Source *)target)->at = value.node->entries[i].at;
        }
        list->count += read || item.type == KEY_MAP;
        ok &= read;
    }
    return ok;
}

static bool read_scale(Reader *reader, const Key *key, Value value, Vec3 *scale)
{
    if (value.node->kind == NODE_LIST) return read_numbers(reader, value, key->limits, scale->axis, 3);
    bool ok = read_number(reader, value, key->limits, &scale->x);
    *scale = vec3_all(scale->x);
    return ok;
}

bool schema_read_key(Reader *outer, const Key *key, Value value, void *target)
{
    Reader inner = *outer, *reader = &inner;
    if (key->rule) inner.bad_value = key->rule;
    if (key->read) return key->read(reader, value, target);
    switch (key->type) {
    case KEY_BOOL: return read_bool(reader, value, target);
    case KEY_COUNT: return read_count(reader, value, key->limits, target);
    case KEY_NUMBER: return read_number(reader, value, key->limits, target);
    case KEY_VEC2: return read_numbers(reader, value, key->limits, target, 2);
    case KEY_VEC3: return read_numbers(reader, value, key->limits, target, 3);
    case KEY_SCALE: return read_scale(reader, key, value, target);
    case KEY_TEXT: return read_text(reader, value, target);
    case KEY_NAME: return read_name(reader, value, target);
    case KEY_CHOICE: return read_choice(reader, value, key->choices, target);
    case KEY_DIRECTION: return read_direction(reader, value, target);
    case KEY_HEX: return read_hex(reader, value, target);
    case KEY_COLOR: return read_color(reader, value, target);
    case KEY_MAP: return schema_read(reader, key->schema, value, target);

    default: return read_collection(reader, key, value, target);
    }
}

void schema_reset(const Schema *schema, void *target)
{
    if (schema->defaults)
        memcpy(target, schema->defaults, schema->size);
    else
        memset(target, 0, schema->size);
}

const Key *schema_key(const Schema *schema, const char *name)
{
    for (const Key *key = schema->keys; key->name; key++)
        if (str_equal(key->name, name)) return key;
    return NULL;
}

// Where a field belongs that was written one level too far out or in, or NULL.
static const char *misplaced_advice(Reader *reader, const Schema *schema, const Node *map, const char *name)
{
    for (const Key *key = schema->keys; key->name; key++)
        if (key->type == KEY_MAP && key->schema && schema_key(key->schema, name) && node_entry(map, key->name))
            return str_format(reader->arena, "it belongs inside `%s`: write %s: { %s: ... }", key->name, key->name,
                              name);
    if (!reader->outer || !schema_key(reader->outer, name)) return NULL;
    return str_format(reader->arena, "it is a field of %s: move it out one level", reader->outer->name);
}

static void report_unknown_key(Reader *reader, const Schema *schema, Source source, const NodeEntry *entry)
{
    Findings *findings = reader->findings;
    bool is_bare = entry->value->kind == NODE_NULL;
    if (is_bare && entry->key[0] && strspn(entry->key, "0123456789") == strlen(entry->key)) {
        source_report(findings, reader->bad_value, source, entry->key, "write a point, as in 0.5",
                      "a decimal comma has split a number, leaving '%s' by itself", entry->key);
    } else if (is_bare && strchr(entry->key, ':')) {
        source_report(findings, reader->unknown_key, source, entry->key, "put a space after the colon",
                      "'%.60s' reads as one word", entry->key);
    } else {
        StrList names = {0};
        for (const Key *key = schema->keys; key->name; key++)
            LIST_PUSH(reader->arena, names, key->name);
        const char *fix = misplaced_advice(reader, schema, source.map, entry->key);
        source_report(findings, reader->unknown_key, source, entry->key,
                      fix ? fix : names_advice(reader->arena, names, entry->key, NULL), "%s has no field '%.60s'",
                      schema->name, entry->key);
    }
}

bool key_may_be_empty(const Key *key)
{
    bool holds_many = key->type == KEY_LIST || key->type == KEY_TABLE || key->type == KEY_TEXTS ||
                      key->type == KEY_COUNTS || key->type == KEY_NAMES || key->type == KEY_TEXT;
    return holds_many && !key->required;
}

static bool is_empty_section(const Key *key, const Node *node)
{
    return node->kind == NODE_NULL && key_may_be_empty(key) && !(key->type == KEY_TEXT && node->text);
}

static bool read_entries(Reader *reader, const Schema *schema, const Node *map, void *target)
{
    Source source = *(Source *)target;
    Reader inner = *reader;
    bool ok = true, all_known = true;
    for (int i = 0; i < map->count; i++) {
        const NodeEntry *entry = &map->entries[i];
        const Key *key = schema_key(schema, entry->key);
        if (!key) {
            report_unknown_key(reader, schema, source, entry);
            all_known = false;
        } else if (!is_empty_section(key, entry->value)) {
            inner.outer = key->type == KEY_MAP ? schema : NULL;
            ok &= schema_read_key(&inner, key, (Value){entry->value, source.where, key->name},
                                  (char *)target + key->offset);
        }
    }
    // A misspelt key is most likely the missing one.
    for (const Key *key = schema->keys; all_known && key->name; key++) {
        if (!key->required || node_entry(map, key->name)) continue;
        const char *fix = str_format(reader->arena, "add `%s`: %s", key->name, key->doc);
        source_report(reader->findings, reader->bad_value, source, NULL, fix, "%s needs `%s`", schema->name, key->name);
        ok = false;
    }
    return ok && all_known;
}

bool schema_read(Reader *reader, const Schema *schema, Value value, void *target)
{
    const Node *node = value.node;
    schema_reset(schema, target);
    Source *source = target;
    *source = (Source){.at = node->at, .where = value_where(reader->arena, value), .map = node};

    bool ok;
    if (schema->shorthand && (schema->always_shorthand || node->kind != NODE_MAP)) {
        const Key *key = schema_key(schema, schema->shorthand);
        source->map = NULL;
        ok = is_empty_section(key, node) || schema_read_key(reader, key, value, (char *)target + key->offset);
    } else if (node->kind == NODE_MAP || node->kind == NODE_NULL) {
        ok = check_count(reader, value, MOST_NAMES) && read_entries(reader, schema, node, target);
    } else {
        const char *fix = str_format(reader->arena, "write { %s: ... }", schema->keys[0].name);
        return value_mismatch(reader, value, str_format(reader->arena, "the fields of %s", schema->name), fix);
    }
    int errors = reader->findings->errors_met;
    if (ok && schema->finish) schema->finish(reader, target);
    return ok && reader->findings->errors_met == errors;
}

#include "notation/json_schema.h"

#include <assert.h>
#include <stdlib.h>

#include "notation/scalars.h"

typedef struct Definition {
    const Schema *schema;
    const char *name;
} Definition;

typedef struct Writer {
    Arena *arena;
    json_t *definitions;
    LIST(Definition) known;
} Writer;

// 0.1, and not the 0.100000001 that the float is.
static json_t *float_json(Arena *arena, float value)
{
    return json_real(strtod(str_format(arena, "%.7g", value), NULL));
}

// A custom key's type is its reader's secret, so it is shown as it was written.
static json_t *written_json(const Node *node)
{
    double number;
    bool flag;
    if (!node) return json_null();
    if (scalar_is_number(node, &number)) return json_real(number);
    if (scalar_is_bool(node, &flag)) return json_boolean(flag);
    if (node->kind != NODE_LIST) return json_text(node->kind == NODE_SCALAR ? node->text : NULL);
    json_t *items = json_array();
    for (int i = 0; i < node->count; i++)
        json_push(items, written_json(node->entries[i].value));
    return items;
}

static json_t *value_json(Arena *arena, const Key *key, const void *filled)
{
    const void *value = (const char *)filled + key->offset;
    switch (key->type) {
    case KEY_BOOL: return json_boolean(*(const bool *)value);
    case KEY_COUNT: return json_integer(*(const int *)value);
    case KEY_NUMBER: return float_json(arena, *(const float *)value);
    case KEY_TEXT:
    case KEY_NAME: return json_text(*(const char *const *)value);
    case KEY_TEXTS:
    case KEY_NAMES: return json_texts(*(const StrList *)value);
    case KEY_HEX: return json_text(color_hex(arena, *(const Color *)value));
    case KEY_CUSTOM: return written_json(node_get(((const Source *)filled)->map, key->name));
    case KEY_CHOICE: {
        int choice = *(const int *)value;
        return json_text(choice >= 0 && choice < str_list_of(key->choices).count ? key->choices[choice] : NULL);
    }
    default: return NULL;
    }
}

json_t *schema_values(Arena *arena, const Schema *schema, const void *filled)
{
    json_t *values = json_object();
    for (const Key *key = schema->keys; key->name; key++) {
        json_t *value = value_json(arena, key, filled);
        if (value) json_object_set_new(values, key->name, value);
    }
    return values;
}

static json_t *parsed(const char *form)
{
    json_t *json = json_loads(form, JSON_DECODE_ANY, NULL);
    assert(json); // a table's `form` must be JSON
    return json;
}

static json_t *either(json_t *a, json_t *b)
{
    return json_pack("{s[oo]}", "anyOf", a, b);
}

// Picking the branch by the value's type gives editors one precise message, where anyOf gives one for each branch.
static json_t *by_type(const char *type, json_t *then, json_t *otherwise)
{
    return json_pack("{s{ss}soso}", "if", "type", type, "then", then, "else", otherwise);
}

static json_t *number_form(const char *type, Limits limits)
{
    json_t *form =
        json_pack("{s[ss]ss}", "type", type, "string", "pattern", "^[-+*/%^(), .a-z0-9_]+$"); // or arithmetic
    if (limits.least != 0 || limits.most != 0) {
        json_object_set_new(form, limits.above_least ? "exclusiveMinimum" : "minimum", json_real(limits.least));
        json_object_set_new(form, "maximum", json_real(limits.most));
    }
    return form;
}

static json_t *list_form(json_t *item)
{
    return json_pack("{ssso}", "type", "array", "items", item);
}

static json_t *vector_form(Limits limits, int count)
{
    return json_pack("{sssosisi}", "type", "array", "items", number_form("number", limits), "minItems", count,
                     "maxItems", count);
}

static json_t *one_or_list_form(json_t *item)
{
    return by_type("array", list_form(json_incref(item)), item);
}

static json_t *reference(Writer *writer, const char *name)
{
    return json_pack("{ss}", "$ref", str_format(writer->arena, "#/definitions/%s", name));
}

static json_t *schema_form(Writer *writer, const Schema *schema);

// "a pattern" becomes "pattern". Two tables may share a name.
static const char *definition_name(Writer *writer, const Schema *schema)
{
    const char *words = strchr(schema->name, ' ') ? strchr(schema->name, ' ') + 1 : schema->name;
    Buffer name = {.arena = writer->arena};
    for (const char *c = words; *c; c++)
        if ((*c >= 'a' && *c <= 'z') || *c == '_' || *c == ' ') buffer_print(&name, "%c", *c == ' ' ? '_' : *c);
    if (json_object_get(writer->definitions, buffer_text(&name))) buffer_print(&name, "_%d", writer->known.count);
    return buffer_text(&name);
}

static json_t *schema_reference(Writer *writer, const Schema *schema)
{
    for (int i = 0; i < writer->known.count; i++)
        if (writer->known.items[i].schema == schema) return reference(writer, writer->known.items[i].name);
    const char *name = definition_name(writer, schema);
    LIST_PUSH(writer->arena, writer->known, {schema, name});
    json_object_set_new(writer->definitions, name, json_null()); // holds the name while nested tables are written
    json_object_set_new(writer->definitions, name, schema_form(writer, schema));
    return reference(writer, name);
}

// A map whose `type` picks the table for its other keys.
static json_t *kinds_form(Writer *writer, const Key *key)
{
    json_t *names = json_array(), *branches = json_array();
    for (const Schema *kind = key->kinds; kind->name; kind++) {
        json_push(names, json_string(kind->name));
        json_push(branches, json_pack("{s{s{s{ss}}s[s]}so}", "if", "properties", "type", "const", kind->name,
                                      "required", "type", "then", schema_reference(writer, kind)));
    }
    return json_pack("{sss{s{so}}s[s]so}", "type", "object", "properties", "type", "enum", names, "required", "type",
                     "allOf", branches);
}

static json_t *custom_form(Writer *writer, const Key *key)
{
    if (key->form && strchr(key->form, '@')) {
        json_t *map = schema_reference(writer, key->schema);
        const char *text = str_replace(writer->arena, key->form, "@", json_print(writer->arena, map, 0));
        json_decref(map);
        return parsed(text);
    }
    json_t *form = parsed(key->form ? key->form : "{}");
    if (!key->schema && !key->kinds) return form;
    return by_type("object", key->kinds ? kinds_form(writer, key) : schema_reference(writer, key->schema), form);
}

static json_t *item_form(Writer *writer, const Key *key)
{
    json_t *usual = schema_reference(writer, key->schema);
    if (!key->alternative) return usual;
    return json_pack("{s{sss[s]}soso}", "if", "type", "object", "required", key->alternative->keys[0].name, "then",
                     schema_reference(writer, key->alternative), "else", usual);
}

static json_t *type_form(Writer *writer, const Key *key)
{
    switch (key->type) {
    case KEY_BOOL: return reference(writer, "boolean");
    case KEY_COUNT: return number_form("integer", key->limits);
    case KEY_COUNTS: return one_or_list_form(number_form("integer", key->limits));
    case KEY_NUMBER: return number_form("number", key->limits);
    case KEY_VEC2: return vector_form(key->limits, 2);
    case KEY_VEC3: return vector_form(key->limits, 3);
    case KEY_SCALE: return by_type("array", vector_form(key->limits, 3), number_form("number", key->limits));
    case KEY_POINTS2: return list_form(vector_form(key->limits, 2));
    case KEY_POINTS3: return list_form(vector_form(key->limits, 3));
    case KEY_COLOR:
    case KEY_TEXT: return reference(writer, "text");
    case KEY_COLORS:
    case KEY_TEXTS: return one_or_list_form(reference(writer, "text"));
    case KEY_NAME: return reference(writer, "name");
    case KEY_NAMES: return one_or_list_form(reference(writer, "name"));
    case KEY_CHOICE: return json_pack("{so}", "enum", json_texts(str_list_of(key->choices)));
    case KEY_DIRECTION: return json_pack("{s[sssssssss]}", "enum", "x", "y", "z", "-x", "-y", "-z", "+x", "+y", "+z");
    case KEY_HEX: return json_pack("{ssss}", "type", "string", "pattern", "^#[0-9a-fA-F]{6}$");
    case KEY_MAP: return schema_reference(writer, key->schema);
    case KEY_LIST: return one_or_list_form(item_form(writer, key));
    case KEY_TABLE:
        return json_pack("{ssso}", "type", "object", "additionalProperties", schema_reference(writer, key->schema));
    case KEY_CUSTOM: return custom_form(writer, key);
    }
    return NULL;
}

static json_t *key_form(Writer *writer, const Key *key)
{
    json_t *form = type_form(writer, key);
    return key_may_be_empty(key) ? by_type("null", json_true(), form) : form;
}

static json_t *property_form(Writer *writer, const Schema *schema, const Key *key)
{
    json_t *form = key_form(writer, key);
    if (!key->doc || !json_is_object(form)) return form;
    if (json_object_get(form, "$ref")) form = json_pack("{s[o]}", "allOf", form); // draft 7 ignores a $ref's siblings
    json_object_set_new(form, "description", json_string(key->doc));

    // Zero often stands for "not written", so only other defaults are told.
    json_t *fallback = schema->defaults && !key->required ? value_json(writer->arena, key, schema->defaults) : NULL;
    bool is_told = json_is_true(fallback) || json_number_value(fallback) > 0 ||
                   (key->type != KEY_CHOICE && json_string_length(fallback));
    if (is_told) json_object_set(form, "default", fallback);
    json_decref(fallback);
    return form;
}

static json_t *schema_form(Writer *writer, const Schema *schema)
{
    json_t *shorthand = schema->shorthand ? key_form(writer, schema_key(schema, schema->shorthand)) : NULL;
    if (schema->always_shorthand) return shorthand;
    json_t *form = json_pack("{s[ss]sb}", "type", "object", "null", "additionalProperties", false);
    for (const Key *key = schema->keys; key->name; key++) {
        json_object_set_new(json_object_at(form, "properties"), key->name, property_form(writer, schema, key));
        if (key->required) json_push(json_array_at(form, "required"), json_string(key->name));
    }
    return shorthand ? by_type("object", form, shorthand) : form;
}

json_t *schema_as_json_schema(Arena *arena, const Schema *schema)
{
    // A validator's YAML reader picks types by spelling, and Kiln by the field: `8` can be a name, and `on` a boolean.
    json_t *text = json_pack("{s[sss]}", "type", "string", "number", "boolean"), *name = json_deep_copy(text);
    json_object_set_new(name, "pattern", json_string("^[a-z0-9][a-z0-9_-]*$"));
    json_t *words = json_pack("{ssss}", "type", "string", "pattern", "^([Yy][Ee][Ss]|[Nn][Oo]|[Oo][Nn]|[Oo][Ff]{2})$");
    Writer writer = {arena, .definitions = json_pack("{sososo}", "text", text, "name", name, "boolean",
                                                     either(json_pack("{ss}", "type", "boolean"), words))};
    json_t *root = json_pack("{ssss}", "$schema", "http://json-schema.org/draft-07/schema#", "title",
                             str_format(arena, "Kiln: %s", schema->name));
    json_object_update_new(root, schema_form(&writer, schema));
    json_object_set_new(root, "definitions", writer.definitions);
    return root;
}

// Tables that say how a map of keys fills a struct. One table gives parsing, defaults, ranges and "did you mean".
#pragma once

#include "base/color.h"
#include "formats/node.h"
#include "notation/source.h"

typedef struct Palette Palette;
typedef struct Schema Schema;

typedef struct Reader {
    Arena *arena;
    Findings *findings;
    Rule unknown_key, bad_value;
    const Palette *palette;    // NULL without one
    bool palette_is_broken;    // so an unknown colour is no new fault
    const struct Scope *scope; // what arithmetic can name
    struct ColorUses *colors;  // where to list the colours that are read, or NULL
    const Schema *outer;       // of the map that has the one being read as a field, or NULL
} Reader;

// A value, and its place in the document for findings.
typedef struct Value {
    const Node *node;
    const char *parent, *key; // `parent` is a path such as "parts[2]"; `key` is NULL for that path itself
} Value;

// A colour that a model uses.
typedef struct Swatch {
    Color value;
    const char *name; // "" for a hex literal, NULL when none was written
} Swatch;

typedef struct ColorUse {
    Value where;
    Color value;
} ColorUse;

typedef struct ColorUses {
    LIST(ColorUse) list;
} ColorUses;

typedef LIST(Vec2) Points2;
typedef LIST(Vec3) Points3;

// An axis with a direction, written "x", "+x" or "-x". `sign` is 0 when none was written.
typedef struct Direction {
    int axis, sign;
} Direction;

// Beside each, the C type that it fills.
typedef enum KeyType {
    KEY_BOOL,      // bool
    KEY_COUNT,     // int
    KEY_COUNTS,    // IntList
    KEY_NUMBER,    // float
    KEY_VEC2,      // Vec2
    KEY_VEC3,      // Vec3
    KEY_SCALE,     // Vec3, from three numbers or one
    KEY_POINTS2,   // Points2
    KEY_POINTS3,   // Points3
    KEY_TEXT,      // const char *
    KEY_TEXTS,     // StrList, from a list or one
    KEY_NAME,      // const char *: an id, or a file's stem
    KEY_NAMES,     // StrList, from a list or one
    KEY_CHOICE,    // an enum: the place in `choices`
    KEY_DIRECTION, // Direction
    KEY_HEX,       // Color
    KEY_COLOR,     // Swatch
    KEY_COLORS,    // LIST(Swatch), from a list or one
    KEY_MAP,       // the struct of `schema`
    KEY_LIST,      // LIST of that struct, from a list or one map
    KEY_TABLE,     // LIST of that struct, from a map of names
    KEY_CUSTOM,    // whatever `read` fills
} KeyType;

typedef struct Limits {
    double least, most;
    bool above_least; // the least itself is refused
} Limits;

#define LARGEST_NUMBER 1e6
#define BETWEEN(low, high) .limits = {low, high, false}
#define ABOVE(low, high) .limits = {low, high, true}
#define POSITIVE ABOVE(0, LARGEST_NUMBER)
#define NOT_NEGATIVE BETWEEN(0, LARGEST_NUMBER)

typedef struct Key {
    const char *name;
    KeyType type;
    size_t offset;
    const char *doc;
    bool required;
    Limits limits;              // zeroed: any number up to LARGEST_NUMBER either way; for structs, on how many
    const char *const *choices; // ended by NULL
    const Schema *schema;
    const Schema *alternative; // what a list's `read` takes for an item that has this table's first key
    Rule rule;                 // when not the reader's own, for every fault inside this value
    bool (*read)(Reader *reader, Value value, void *target); // for KEY_CUSTOM, or in place of the type's own
    const char *form;    // for KEY_CUSTOM: what it accepts, as JSON Schema; `schema` is its map, or any @ in it
    const Schema *kinds; // or instead: a map's `type` names one of these, which end with one without a name
} Key;

struct Schema {
    const char *name;
    size_t size;
    const void *defaults;  // NULL: all zero
    const Key *keys;       // ended by one without a name
    const char *shorthand; // anything but a map stands for a map with only this key
    bool always_shorthand; // and so does a map
    // Checks what single keys cannot, and fills what follows from them. Called only when they all read well.
    void (*finish)(Reader *reader, void *target);
};

// A row of a table. The file defines OWNER as the struct that the table fills.
#define KEY(key_name, key_type, member, ...)                            \
    {                                                                   \
        key_name, key_type, offsetof(OWNER, member), .doc = __VA_ARGS__ \
    }

extern const char *const AXIS_NAMES[];

// Each reports what is wrong, and gives false if anything was. The target holds whatever could be read.
bool schema_read(Reader *reader, const Schema *schema, Value value, void *target);
bool schema_read_key(Reader *reader, const Key *key, Value value, void *target);

const Key *schema_key(const Schema *schema, const char *name); // NULL when absent

// Whether writing it with nothing under it, as in `animations:`, is the same as leaving it out.
bool key_may_be_empty(const Key *key);

// The struct with its defaults, as if an empty map had been read.
void schema_reset(const Schema *schema, void *target);

const char *value_where(Arena *arena, Value value);
Value value_entry(Reader *reader, Value collection, int index);
bool value_fail(Reader *reader, Value value, const char *fix, const char *cause, ...) PRINTF_LIKE(4);

// Reads and parses a .toml or YAML file that must hold a map, reporting failure under `rule`.
const Node *document_load(Arena *arena, Findings *findings, Rule rule, const char *path);
const Node *document_parse(Arena *arena, Findings *findings, Rule rule, const char *path, Bytes text);

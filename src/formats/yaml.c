#include "formats/yaml.h"

#include <yaml.h>

typedef struct Anchored {
    const Node *node;
    int levels; // of collections, its own among them
} Anchored;

typedef struct YamlReader {
    Arena *arena;
    const char *path;
    Bytes text;
    StrList lines; // split when first needed
    yaml_parser_t parser;
    yaml_event_t event;
    NameTable anchor_names;
    LIST(Anchored) anchored;
    int levels;              // of the node that was read last, aliases expanded
    LIST(NodeEntry) pending; // the entries of every open collection, innermost last
    ParseError *error;
} YamlReader;

static Location location_of(const YamlReader *reader, yaml_mark_t mark)
{
    return (Location){reader->path, (int)mark.line + 1, (int)mark.column + 1};
}

static const char *line_text(YamlReader *reader, int line)
{
    if (!reader->lines.count) reader->lines = str_split(reader->arena, (const char *)reader->text.data, '\n');
    return line >= 1 && line <= reader->lines.count ? reader->lines.items[line - 1] : "";
}

static const Node *fail(YamlReader *reader, Location at, const char *cause, const char *fix)
{
    *reader->error = (ParseError){at, cause, fix};
    return NULL;
}

static void explain_encoding_error(YamlReader *reader)
{
    int line = 1;
    for (size_t i = 0; i < reader->parser.problem_offset && i < reader->text.size; i++)
        line += reader->text.data[i] == '\n';
    const char *cause = str_format(reader->arena, "the file is not plain UTF-8 text (%s)", reader->parser.problem);
    fail(reader, (Location){reader->path, line, 0}, cause, "save it as UTF-8, without control characters");
}

// The first line, up to `last`, on which an unquoted colour has commented out a closing bracket; or 0.
static int line_with_hidden_bracket(YamlReader *reader, int last)
{
    for (int line = 1; line <= last; line++) {
        const char *text = line_text(reader, line), *color = strstr(text, ": #");
        if (color && strchr(text, '#') == color + 2 && strspn(color + 3, "0123456789abcdefABCDEF") >= 3 &&
            strpbrk(color, "}]"))
            return line;
    }
    return 0;
}

// libyaml names the rule of its grammar that broke; people need the slip that they made.
static void explain_syntax_error(YamlReader *reader)
{
    const yaml_parser_t *parser = &reader->parser;
    const char *problem = parser->problem ? parser->problem : "unreadable";
    Location at = location_of(reader, parser->problem_mark), opened = location_of(reader, parser->context_mark);
    const char *line = line_text(reader, at.line);
    int hidden_line = line_with_hidden_bracket(reader, at.line);
    const char *cause = str_format(reader->arena, "bad YAML: %s", problem);

    if (memchr(line, '\t', strspn(line, " \t-"))) {
        fail(reader, at, "a tab is used to indent, which YAML forbids", "indent with spaces");
    } else if (hidden_line) {
        fail(reader, (Location){reader->path, hidden_line, 0},
             "an unquoted # starts a comment, which hides the rest of the line",
             "put the colour in quotes: \"#rrggbb\"");
    } else if (strstr(problem, "expected ','")) {
        fail(reader, opened, str_format(reader->arena, "this bracket is not closed by line %d", at.line),
             "close it, and put a comma between items");
    } else if (parser->context && strstr(parser->context, "quoted scalar")) {
        fail(reader, opened, cause, "close the quote; inside double quotes, write \\\\ for a backslash");
    } else if (strstr(problem, "expected ':'")) {
        fail(reader, opened, cause, "write `key: value`, with a space after the colon");
    } else if (strstr(problem, "mapping values")) {
        fail(reader, at, cause, "line this key up with the one above, or put text that holds `: ` in quotes");
    } else {
        fail(reader, at, cause, "check the indentation: keys of one entry start in the same column");
    }
}

static bool advance(YamlReader *reader)
{
    yaml_event_delete(&reader->event);
    if (yaml_parser_parse(&reader->parser, &reader->event)) return true;
    if (reader->parser.error == YAML_READER_ERROR)
        explain_encoding_error(reader);
    else
        explain_syntax_error(reader);
    return false;
}

static const char *comment_after(YamlReader *reader, Location at)
{
    const char *rest = line_text(reader, at.line);
    for (int column = 1; *rest && column < at.column; rest++)
        column += (rest[1] & 0xC0) != 0x80;
    rest += strspn(rest, " \t");
    return *rest == '#' ? str_slice(reader->arena, rest, strcspn(rest, " \t\r")) : NULL;
}

static void read_scalar(YamlReader *reader, Node *node)
{
    const char *text = (const char *)reader->event.data.scalar.value;
    const char *tag = (const char *)reader->event.data.scalar.tag;
    node->quoted = reader->event.data.scalar.style != YAML_PLAIN_SCALAR_STYLE || str_equal(tag, YAML_STR_TAG);
    bool is_null = !text[0] || str_equal(text, "~") || str_equal(text, "null") || str_equal(text, "Null") ||
                   str_equal(text, "NULL");
    if (is_null && !node->quoted) {
        if (!text[0]) node->text = comment_after(reader, node->at);
        return;
    }
    node->kind = NODE_SCALAR;
    node->text = str_slice(reader->arena, text, reader->event.data.scalar.length);
}

static const Node *read_node(YamlReader *reader, int depth);

static bool reject_repeated_keys(YamlReader *reader, const NodeEntry *entries, int count)
{
    enum { FEW = 16 };
    NameTable seen = {0};
    for (int i = 0; i < count; i++) {
        int first = count > FEW ? name_table_add(reader->arena, &seen, entries[i].key) : 0;
        while (!str_equal(entries[first].key, entries[i].key))
            first++;
        if (first == i) continue;
        const char *cause = str_format(reader->arena, "'%s' is written twice (first on line %d)", entries[i].key,
                                       entries[first].at.line);
        fail(reader, entries[i].at, cause, "keep one; if this should start a new list item, put `- ` before it");
        return false;
    }
    return true;
}

// The map's own keys win over merged ones, and earlier merged maps over later ones.
static bool apply_merge_key(YamlReader *reader, Node *map)
{
    const Node *merged = node_get(map, "<<");
    if (!merged) return true;
    const Node *result = node_with(reader->arena, map, "<<", NULL);
    for (int i = 0; i < (merged->kind == NODE_LIST ? merged->count : 1); i++) {
        const Node *source = merged->kind == NODE_LIST ? merged->entries[i].value : merged;
        if (source->kind != NODE_MAP) {
            fail(reader, merged->at, "`<<` takes a map or a list of maps", "point it at an anchored map: `<<: *name`");
            return false;
        }
        result = node_merge(reader->arena, source, result, 1);
    }
    map->entries = result->entries;
    map->count = result->count;
    return true;
}

static bool read_entry(YamlReader *reader, Node *collection, int depth)
{
    NodeEntry entry = {.at = location_of(reader, reader->event.start_mark)};
    if (collection->kind == NODE_MAP) {
        const Node *key = read_node(reader, depth + 1);
        if (!key) return false;
        if (key->kind != NODE_SCALAR) return fail(reader, entry.at, "a key must be a word", "write `key: value`");
        entry.key = key->text;
        if (!advance(reader)) return false;
    }
    entry.value = read_node(reader, depth + 1);
    if (!entry.value) return false;
    collection->size += entry.value->size;
    if (collection->size > YAML_MOST_NODES) {
        const char *cause = str_format(reader->arena, "over %d values once aliases are expanded", YAML_MOST_NODES);
        return fail(reader, entry.at, cause, "split the model, or use `array` for repeats");
    }
    LIST_PUSH(reader->arena, reader->pending, entry);
    return true;
}

static const Node *fail_too_deep(YamlReader *reader, const char *fix)
{
    const char *cause = str_format(reader->arena, "nested more than %d levels deep", YAML_MOST_DEPTH);
    return fail(reader, location_of(reader, reader->event.start_mark), cause, fix);
}

static bool read_collection(YamlReader *reader, Node *node, int depth)
{
    if (depth > YAML_MOST_DEPTH) return fail_too_deep(reader, "look for brackets that are opened and never closed");
    int first = reader->pending.count, levels = 0;
    for (;;) {
        if (!advance(reader)) return false;
        if (reader->event.type == YAML_MAPPING_END_EVENT || reader->event.type == YAML_SEQUENCE_END_EVENT) break;
        if (!read_entry(reader, node, depth)) return false;
        if (reader->levels > levels) levels = reader->levels;
    }
    reader->levels = levels + 1;
    node->count = reader->pending.count - first;
    if (node->count) node->entries = ARENA_COPY(reader->arena, reader->pending.items + first, node->count);
    reader->pending.count = first;
    if (node->kind == NODE_LIST) return true;
    return reject_repeated_keys(reader, node->entries, node->count) && apply_merge_key(reader, node);
}

static const Node *read_alias(YamlReader *reader, int depth)
{
    const char *name = (const char *)reader->event.data.alias.anchor;
    int index = name_table_find(&reader->anchor_names, name);
    if (index >= 0) {
        reader->levels = reader->anchored.items[index].levels;
        if (depth + reader->levels - 1 > YAML_MOST_DEPTH) return fail_too_deep(reader, "put fewer aliases in aliases");
        return reader->anchored.items[index].node;
    }
    return fail(reader, location_of(reader, reader->event.start_mark),
                str_format(reader->arena, "no anchor &%s comes before this alias", name),
                names_advice(reader->arena, reader->anchor_names.names, name, "quote text that starts with *"));
}

// Reads the node that starts at the current event, and stops on its last event.
static const Node *read_node(YamlReader *reader, int depth)
{
    const yaml_event_t *event = &reader->event;
    if (event->type == YAML_ALIAS_EVENT) return read_alias(reader, depth);

    Node *node = ARENA_NEW(reader->arena, Node);
    node->at = location_of(reader, event->start_mark);
    node->size = 1;
    const yaml_char_t *written_anchor = event->type == YAML_SCALAR_EVENT          ? event->data.scalar.anchor
                                        : event->type == YAML_MAPPING_START_EVENT ? event->data.mapping_start.anchor
                                                                                  : event->data.sequence_start.anchor;
    const char *anchor = written_anchor ? str_copy(reader->arena, (const char *)written_anchor) : NULL;

    if (event->type == YAML_SCALAR_EVENT) {
        read_scalar(reader, node);
        reader->levels = 0;
    } else {
        node->kind = event->type == YAML_MAPPING_START_EVENT ? NODE_MAP : NODE_LIST;
        if (!read_collection(reader, node, depth)) return NULL;
    }
    if (anchor) {
        int index = name_table_add(reader->arena, &reader->anchor_names, anchor);
        if (index == reader->anchored.count) LIST_PUSH(reader->arena, reader->anchored, {0});
        reader->anchored.items[index] = (Anchored){node, reader->levels};
    }
    return node;
}

static const Node *read_stream(YamlReader *reader)
{
    const Node *document = NULL;
    while (advance(reader)) {
        if (reader->event.type == YAML_STREAM_END_EVENT) {
            if (document) return document;
            Node *empty = ARENA_NEW(reader->arena, Node);
            empty->at = (Location){reader->path, 1, 1};
            return empty;
        }
        if (reader->event.type != YAML_DOCUMENT_START_EVENT) continue;

        const Node *next = advance(reader) ? read_node(reader, 0) : NULL;
        if (!next) return NULL;
        if (next->kind == NODE_NULL) continue; // a stray `---` at either end
        if (document) return fail(reader, next->at, "a second YAML document starts here", "remove the `---` above it");
        document = next;
    }
    return NULL;
}

const Node *yaml_read(Arena *arena, const char *path, Bytes text, ParseError *error)
{
    YamlReader reader = {.arena = arena, .path = path, .text = text, .error = error};
    yaml_parser_initialize(&reader.parser);
    yaml_parser_set_input_string(&reader.parser, text.data, text.size);
    const Node *document = read_stream(&reader);
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    return document;
}

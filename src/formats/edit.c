#include "formats/edit.h"

#include "formats/toml.h"
#include "formats/yaml.h"

enum { LONGEST_VALUE = 8192 };

typedef struct Edit {
    Arena *arena;
    const char *path, *text, *start, *end; // `start` is past any byte order mark
    const Node *wanted;
} Edit;

static bool is_toml(const char *path)
{
    return str_ends_with(path, ".toml");
}

static const Node *parse(Arena *arena, const char *path, Bytes text)
{
    ParseError ignored = {0};
    const Node *document = (is_toml(path) ? toml_read : yaml_read)(arena, path, text, &ignored);
    return document && document->kind == NODE_MAP ? document : NULL;
}

static const char *assignment(Arena *arena, const char *path, const char *key, const char *value)
{
    return str_format(arena, is_toml(path) ? "%s = %s" : "%s: %s", key, value);
}

const Node *edit_parse_value(Arena *arena, const char *path, const char *value)
{
    const Node *document = parse(arena, path, str_bytes(assignment(arena, path, "key", value)));
    return document && document->count == 1 ? document->entries[0].value : NULL;
}

const char *edit_line_ending(const char *text)
{
    return strstr(text, "\r\n") ? "\r\n" : "\n";
}

static bool nodes_agree(const Node *a, const Node *b)
{
    if (!a || !b || a->kind != b->kind || a->count != b->count) return false;
    if (a->kind == NODE_SCALAR) return a->quoted == b->quoted && str_equal(a->text, b->text);
    for (int i = 0; i < a->count; i++) {
        const char *key = a->entries[i].key;
        const Node *other = str_equal(key, b->entries[i].key) ? b->entries[i].value : node_get(b, key);
        if (!nodes_agree(a->entries[i].value, other)) return false;
    }
    return true;
}

static const char *position_of(const Edit *edit, Location at)
{
    const char *position = edit->start;
    for (int line = 1; line < at.line && *position; position++)
        line += *position == '\n';
    for (int column = 1; column < at.column && *position; position++)
        column += (position[1] & 0xC0) != 0x80;
    return position;
}

// The text with [from, to) replaced, if that makes it say what is wanted.
static const char *try_splice(const Edit *edit, const char *from, const char *to, const char *replacement)
{
    const char *text = str_format(edit->arena, "%.*s%s%s", (int)(from - edit->text), edit->text, replacement, to);
    return nodes_agree(edit->wanted, parse(edit->arena, edit->path, str_bytes(text))) ? text : NULL;
}

// The parsers tell where a value starts. It ends at the first place from which it reads the same by itself.
static const char *replace_value(const Edit *edit, const Node *old, const char *value)
{
    const char *from = position_of(edit, old->at);
    if (from > edit->start && from[-1] == ':') value = str_format(edit->arena, " %s", value);
    for (const char *to = from; to <= edit->end && to - from < LONGEST_VALUE; to++) {
        if (!strchr(" \t\r\n#,}", *to)) continue;
        const char *written = str_slice(edit->arena, from, (size_t)(to - from));
        if (nodes_agree(old, edit_parse_value(edit->arena, edit->path, written)))
            return try_splice(edit, from, to, value);
    }
    return NULL;
}

// Comments and blank lines belong to what follows them, but those that open a file stay first.
static const char *before_comments(const Edit *edit, const char *line)
{
    for (const char *top = line; top > edit->start;) {
        const char *above = top - 1;
        while (above > edit->start && above[-1] != '\n')
            above--;
        if (!strchr("#\r\n", above[strspn(above, " \t")])) return top;
        top = above;
    }
    return line;
}

// A new key goes after the plain values that open a file, and so before any list or table.
static const char *insert_key(const Edit *edit, const Node *document, const char *written)
{
    Location first = {0}, section = {0};
    for (const NodeEntry *entry = document->entries; entry < document->entries + document->count; entry++) {
        if (!first.line || entry->at.line < first.line) first = entry->at;
        bool is_section = entry->value->kind == NODE_MAP || (entry->value->kind == NODE_LIST && !is_toml(edit->path));
        if (is_section && (!section.line || entry->at.line < section.line)) section = entry->at;
    }
    const char *ending = edit_line_ending(edit->text), *top = position_of(edit, (Location){.line = first.line});
    const char *line = str_format(edit->arena, "%*s%s%s", (int)strspn(top, " "), "", written, ending);
    const char *place = edit->end;
    if (section.line) place = before_comments(edit, position_of(edit, (Location){.line = section.line}));
    bool starts_line = place == edit->start || place[-1] == '\n';
    const char *text = try_splice(edit, place, place, str_format(edit->arena, "%s%s", starts_line ? "" : ending, line));
    if (!text) text = try_splice(edit, top, top, line);

    const char *in_braces = position_of(edit, first);
    return text ? text : try_splice(edit, in_braces, in_braces, str_format(edit->arena, "%s, ", written));
}

const char *edit_set(Arena *arena, const char *path, Bytes text, const char *key, const char *value)
{
    const char *whole = str_slice(arena, (const char *)text.data, text.size);
    const Node *document = parse(arena, path, text), *node = edit_parse_value(arena, path, value);
    if (!document || !node || strlen(whole) != text.size) return NULL;
    const Node *old = node_get(document, key);
    if (nodes_agree(old, node)) return whole;

    Edit edit = {arena,
                 path,
                 whole,
                 whole + (str_starts_with(whole, "\xEF\xBB\xBF") ? 3 : 0),
                 whole + text.size,
                 node_with(arena, document, key, node)};
    const char *replaced = old ? replace_value(&edit, old, value) : NULL;
    return replaced ? replaced : insert_key(&edit, document, assignment(arena, path, key, value));
}

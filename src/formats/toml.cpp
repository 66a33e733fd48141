// The one C++ file: no TOML parser for C is packaged.
#include <charconv>
#include <cmath>
#include <cstring>

#define TOML_EXCEPTIONS 0
#define TOML_HEADER_ONLY 1
#define TOML_ENABLE_FORMATTERS 0
#define TOML_MAX_NESTED_VALUES 32
#include <toml++/toml.h>

extern "C" {
#include "formats/toml.h"
}

namespace
{

Location location_of(const char *path, const toml::source_region &region)
{
    return Location{path, static_cast<int>(region.begin.line), static_cast<int>(region.begin.column)};
}

const char *copy(Arena *arena, std::string_view text)
{
    return str_slice(arena, text.data(), text.size());
}

const char *scalar_text(Arena *arena, const toml::node &value)
{
    if (const auto *text = value.as_string()) return copy(arena, text->get());
    if (const auto *flag = value.as_boolean()) return flag->get() ? "true" : "false";
    if (const auto *whole = value.as_integer()) return str_format(arena, "%lld", static_cast<long long>(whole->get()));
    if (const auto *real = value.as_floating_point()) return str_format(arena, "%.15g", real->get());
    return "a date or time";
}

const Node *convert(Arena *arena, const char *path, const toml::node &value)
{
    Node *node = ARENA_NEW(arena, Node);
    node->at = location_of(path, value.source());
    if (const auto *table = value.as_table()) {
        NodeEntry *entries = ARENA_ARRAY(arena, NodeEntry, table->size());
        for (const auto &[key, item] : *table)
            entries[node->count++] = {copy(arena, key.str()), location_of(path, key.source()),
                                      convert(arena, path, item)};
        node->kind = NODE_MAP;
        node->entries = entries;
    } else if (const auto *array = value.as_array()) {
        NodeEntry *entries = ARENA_ARRAY(arena, NodeEntry, array->size());
        for (const toml::node &item : *array)
            entries[node->count++] = {nullptr, location_of(path, item.source()), convert(arena, path, item)};
        node->kind = NODE_LIST;
        node->entries = entries;
    } else {
        node->kind = NODE_SCALAR;
        node->text = scalar_text(arena, value);
        node->quoted = value.is_string();
    }
    return node;
}

// toml++ limits brackets but not dotted keys, and it walks its tables by recursion.
constexpr int MOST_DOTS_ON_A_LINE = 512;

bool check_lines(Arena *arena, const char *path, Bytes text, ParseError *error)
{
    int line = 1, dots = 0;
    for (size_t i = 0; i < text.size; i++) {
        if (text.data[i] == '\n') {
            line++;
            dots = 0;
        } else if (text.data[i] == '\r' && i + 1 < text.size && text.data[i + 1] > '\r') {
            *error = {{path, line, 0}, "a line ends with CR alone, which TOML forbids", "save it with LF or CRLF"};
            return false;
        } else if (text.data[i] == '.' && ++dots > MOST_DOTS_ON_A_LINE) {
            const char *cause = str_format(arena, "this line has over %d dots", MOST_DOTS_ON_A_LINE);
            *error = {{path, line, 0}, cause, "nest its keys less deeply, or break it into several lines"};
            return false;
        }
    }
    return true;
}

} // namespace

const Node *toml_read(Arena *arena, const char *path, Bytes text, ParseError *error)
{
    if (!check_lines(arena, path, text, error)) return nullptr;
    toml::parse_result result = toml::parse(std::string_view(reinterpret_cast<const char *>(text.data), text.size));
    if (result) return convert(arena, path, result.table());

    error->at = location_of(path, result.error().source());
    error->cause = str_format(arena, "bad TOML: %s", copy(arena, result.error().description()));
    error->fix = "write `key = value` in UTF-8, with text and colours in straight quotes (\") and a point in numbers";
    return nullptr;
}

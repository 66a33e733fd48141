#include "formats/json_skim.h"

typedef struct Cursor {
    const uint8_t *at, *end;
} Cursor;

static bool is_space(uint8_t c)
{
    return c == ' ' || c == '\n' || c == '\r' || c == '\t';
}

// The next character that is not white space, or 0 at the end.
static uint8_t peek(Cursor *cursor)
{
    while (cursor->at < cursor->end && is_space(*cursor->at))
        cursor->at++;
    return cursor->at < cursor->end ? *cursor->at : 0;
}

static bool take(Cursor *cursor, uint8_t expected)
{
    if (peek(cursor) != expected) return false;
    cursor->at++;
    return true;
}

// From just after an opening quote to the closing one, or to the end.
static const uint8_t *closing_quote(const uint8_t *at, const uint8_t *end)
{
    while (at < end && *at != '"')
        at += *at == '\\' && at + 1 < end ? 2 : 1;
    return at;
}

// Moves to the comma or bracket that ends the value at the cursor.
static bool skip_value(Cursor *cursor)
{
    static const bool MATTERS[256] = {
        ['"'] = true, [','] = true, ['['] = true, [']'] = true, ['{'] = true, ['}'] = true};
    size_t depth = 0;
    for (const uint8_t *at = cursor->at; at < cursor->end; at++) {
        if (!MATTERS[*at]) continue;
        if (*at == '"') {
            at = closing_quote(at + 1, cursor->end);
            if (at == cursor->end) break;
        } else if (*at == '[' || *at == '{') {
            depth++;
        } else if (depth == 0) {
            cursor->at = at;
            return true;
        } else if (*at != ',') {
            depth--;
        }
    }
    return false;
}

static bool take_key(Cursor *cursor, Bytes *key)
{
    if (!take(cursor, '"')) return false;
    const uint8_t *start = cursor->at;
    cursor->at = closing_quote(start, cursor->end);
    *key = (Bytes){start, (size_t)(cursor->at - start)};
    return take(cursor, '"') && take(cursor, ':');
}

bool json_skim(Arena *arena, Bytes text, JsonChildren *children)
{
    *children = (JsonChildren){0};
    if (!text.size) return false;
    Cursor cursor = {text.data, text.data + text.size};
    bool is_object = take(&cursor, '{');
    if (!is_object && !take(&cursor, '[')) return false;
    uint8_t close = is_object ? '}' : ']';
    for (bool more = peek(&cursor) != close; more; more = take(&cursor, ',')) {
        JsonChild child = {0};
        if (is_object && !take_key(&cursor, &child.key)) return false;
        peek(&cursor);
        child.value.data = cursor.at;
        if (!skip_value(&cursor) || cursor.at == child.value.data) return false;
        child.value.size = (size_t)(cursor.at - child.value.data);
        LIST_PUSH(arena, *children, child);
    }
    return take(&cursor, close) && peek(&cursor) == 0;
}

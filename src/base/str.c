#include "base/str.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

bool str_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool str_ends_with(const char *text, const char *suffix)
{
    size_t length = strlen(text), suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(text + length - suffix_length, suffix) == 0;
}

char *str_slice(Arena *arena, const char *text, size_t length)
{
    char *copy = ARENA_RAW(arena, char, length + 1);
    memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

char *str_copy(Arena *arena, const char *text)
{
    return str_slice(arena, text, strlen(text));
}

static void buffer_vprint(Buffer *buffer, const char *format, va_list arguments)
{
    char small[256];
    va_list again;
    va_copy(again, arguments);
    size_t length = (size_t)vsnprintf(small, sizeof small, format, arguments);
    if (length < sizeof small)
        buffer_append(buffer, small, length);
    else
        vsnprintf(buffer_extend(buffer, length), length + 1, format, again);
    va_end(again);
}

char *str_vformat(Arena *arena, const char *format, va_list arguments)
{
    Buffer buffer = {.arena = arena};
    buffer_vprint(&buffer, format, arguments);
    return buffer.data;
}

char *str_format(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = str_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

char *str_join(Arena *arena, StrList items, const char *separator)
{
    Buffer joined = {.arena = arena};
    buffer_extend(&joined, 0);
    for (int i = 0; i < items.count; i++)
        buffer_print(&joined, "%s%s", i ? separator : "", items.items[i]);
    return joined.data;
}

char *str_replace(Arena *arena, const char *text, const char *old, const char *replacement)
{
    Buffer result = {.arena = arena};
    for (const char *found; (found = strstr(text, old)); text = found + strlen(old)) {
        buffer_append(&result, text, (size_t)(found - text));
        buffer_append(&result, replacement, strlen(replacement));
    }
    buffer_append(&result, text, strlen(text));
    return result.data;
}

char *str_upper(Arena *arena, const char *text)
{
    char *upper = str_copy(arena, text);
    for (char *c = upper; *c; c++)
        *c = (char)toupper((unsigned char)*c);
    return upper;
}

StrList str_split(Arena *arena, const char *text, char separator)
{
    StrList pieces = {0};
    for (const char *end; (end = strchr(text, separator)); text = end + 1)
        LIST_PUSH(arena, pieces, str_slice(arena, text, (size_t)(end - text)));
    LIST_PUSH(arena, pieces, str_copy(arena, text));
    return pieces;
}

uint32_t str_next_character(const char **text)
{
    enum { REPLACEMENT = 0xfffd };
    uint8_t first = (uint8_t) * (*text)++;
    if (first < 0x80) return first;
    int more = first >= 0xf0 ? 3 : first >= 0xe0 ? 2 : first >= 0xc0 ? 1 : 0;
    uint32_t character = more ? first & (0x3f >> more) : REPLACEMENT;
    for (; more && (**text & 0xc0) == 0x80; more--)
        character = character << 6 | (*(*text)++ & 0x3f);
    return more ? REPLACEMENT : character;
}

int str_list_find(StrList list, const char *text)
{
    for (int i = 0; i < list.count; i++)
        if (str_equal(list.items[i], text)) return i;
    return -1;
}

static int compare_strings(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void str_list_sort(StrList list)
{
    if (list.count > 1) qsort(list.items, (size_t)list.count, sizeof *list.items, compare_strings);
}

StrList str_list_of(const char *const *null_terminated)
{
    int count = 0;
    while (null_terminated[count])
        count++;
    return (StrList){(const char **)null_terminated, count, count};
}

void *buffer_extend(Buffer *buffer, size_t size)
{
    if (!buffer->data || buffer->size + size >= buffer->capacity) {
        buffer->capacity = 2 * buffer->size + size + 1;
        char *grown = ARENA_RAW(buffer->arena, char, buffer->capacity);
        if (buffer->data) memcpy(grown, buffer->data, buffer->size);
        buffer->data = grown;
    }
    char *start = buffer->data + buffer->size;
    buffer->size += size;
    buffer->data[buffer->size] = '\0';
    return start;
}

void buffer_reserve(Buffer *buffer, size_t size)
{
    *(char *)buffer_extend(buffer, size) = '\0';
    buffer->size -= size;
}

void buffer_append(Buffer *buffer, const void *data, size_t size)
{
    void *start = buffer_extend(buffer, size);
    if (size) memcpy(start, data, size);
}

void buffer_print(Buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vprint(buffer, format, arguments);
    va_end(arguments);
}

const char *buffer_text(const Buffer *buffer)
{
    return buffer->data ? buffer->data : "";
}

Bytes buffer_bytes(const Buffer *buffer)
{
    return (Bytes){(const uint8_t *)buffer_text(buffer), buffer->size};
}

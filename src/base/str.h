// Strings and byte buffers in arenas.
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "base/arena.h"

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

typedef struct Bytes {
    const uint8_t *data;
    size_t size;
} Bytes;

typedef LIST(const char *) StrList;

// Grows at its end, and always keeps a NUL after its last byte.
typedef struct Buffer {
    Arena *arena;
    char *data;
    size_t size, capacity;
} Buffer;

static inline bool str_equal(const char *a, const char *b)
{
    return a == b || (a && b && a[0] == b[0] && strcmp(a, b) == 0);
}

static inline Bytes str_bytes(const char *text)
{
    return (Bytes){(const uint8_t *)text, strlen(text)};
}

bool str_starts_with(const char *text, const char *prefix);
bool str_ends_with(const char *text, const char *suffix);
char *str_copy(Arena *arena, const char *text);
char *str_slice(Arena *arena, const char *text, size_t length);
char *str_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2);
char *str_vformat(Arena *arena, const char *format, va_list arguments);
char *str_join(Arena *arena, StrList items, const char *separator);
char *str_replace(Arena *arena, const char *text, const char *old, const char *replacement);
char *str_upper(Arena *arena, const char *text);
StrList str_split(Arena *arena, const char *text, char separator);

// Reads one character of UTF-8, and gives U+FFFD for bytes that are none.
uint32_t str_next_character(const char **text);

int str_list_find(StrList list, const char *text); // -1 when absent
void str_list_sort(StrList list);
StrList str_list_of(const char *const *null_terminated);

// Appends `size` uninitialised bytes and gives their address, which lasts until the next append.
void *buffer_extend(Buffer *buffer, size_t size);
void buffer_reserve(Buffer *buffer, size_t size); // makes room to append that much without moving
void buffer_append(Buffer *buffer, const void *data, size_t size);
void buffer_print(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
const char *buffer_text(const Buffer *buffer);
Bytes buffer_bytes(const Buffer *buffer);

#include "formats/godot_config.h"

#include "formats/godot_text.h"

static const char BLANKS[] = " \t\r\n";

// The first of `stops` outside strings and brackets, or else the end. NULL when something is left open.
static const char *scan_to(const char *at, const char *stops)
{
    int depth = 0;
    bool quoted = false;
    for (; *at && (quoted || depth > 0 || !strchr(stops, *at)); at++) {
        if (quoted && *at == '\\' && at[1])
            at++;
        else if (*at == '"')
            quoted = !quoted;
        else if (!quoted)
            depth += (strchr("([{", *at) != NULL) - (strchr(")]}", *at) != NULL);
    }
    return quoted || depth ? NULL : at;
}

static const char *trimmed(Arena *arena, const char *begin, const char *end)
{
    while (begin < end && strchr(BLANKS, *begin))
        begin++;
    while (end > begin && strchr(BLANKS, end[-1]))
        end--;
    return str_slice(arena, begin, (size_t)(end - begin));
}

// An entry may span several lines.
static const char *entry_end(const char *entry)
{
    return *entry == ';' ? entry + strcspn(entry, "\n") : scan_to(entry, "\n");
}

bool godot_config_is_sound(const char *text)
{
    while (text && *text)
        text = entry_end(text + strspn(text, BLANKS));
    return text != NULL;
}

typedef struct Place {
    const char *begin, *value, *end; // of the entry; NULL when it is absent
    const char *section_end;         // after the section's last entry; NULL when there is no such section
} Place;

static Place find_entry(Arena *arena, const char *text, const char *section, const char *key)
{
    Place place = {0};
    const char *heading = str_format(arena, "[%s]", section);
    bool inside = false;
    for (const char *at = text, *end; *(at += strspn(at, BLANKS)) && (end = entry_end(at)); at = end) {
        if (*at == '[') inside = str_equal(trimmed(arena, at, end), heading);
        if (!inside) continue;
        place.section_end = end;
        const char *equals = memchr(at, '=', (size_t)(end - at));
        if (equals && str_equal(trimmed(arena, at, equals), key)) return (Place){at, equals + 1, end, end};
    }
    return place;
}

const char *godot_config_get(Arena *arena, const char *text, const char *section, const char *key)
{
    Place place = find_entry(arena, text, section, key);
    return place.begin ? trimmed(arena, place.value, place.end) : NULL;
}

static const char *splice(Arena *arena, const char *text, const char *begin, const char *end, const char *middle)
{
    return str_format(arena, "%.*s%s%s", (int)(begin - text), text, middle, end);
}

const char *godot_config_set(Arena *arena, const char *text, const char *section, const char *key, const char *value)
{
    Place place = find_entry(arena, text, section, key);
    if (!value) return place.begin ? splice(arena, text, place.begin, place.end + (*place.end != 0), "") : text;
    if (place.begin && str_equal(trimmed(arena, place.value, place.end), value)) return text;
    if (place.begin) return splice(arena, text, place.value, place.end, value);
    if (place.section_end)
        return splice(arena, text, place.section_end, place.section_end, str_format(arena, "\n%s=%s", key, value));
    return str_format(arena, "%s%s[%s]\n%s=%s\n", text, *text ? "\n" : "", section, key, value);
}

typedef struct Dictionary {
    StrList keys, values;
} Dictionary;

static Dictionary dictionary_parse(Arena *arena, const char *text)
{
    Dictionary dictionary = {0};
    for (const char *at = text && *text == '{' ? text : ""; *at && *at != '}';) {
        const char *colon = scan_to(at + 1, ":}"), *end = colon && *colon == ':' ? scan_to(colon + 1, ",}") : NULL;
        if (!end) break;
        LIST_PUSH(arena, dictionary.keys, trimmed(arena, at + 1, colon));
        LIST_PUSH(arena, dictionary.values, trimmed(arena, colon + 1, end));
        at = end;
    }
    return dictionary;
}

const char *godot_dictionary_get(Arena *arena, const char *dictionary, const char *const *keys)
{
    for (; *keys && dictionary; keys++) {
        Dictionary entries = dictionary_parse(arena, dictionary);
        int found = str_list_find(entries.keys, godot_string(arena, *keys));
        dictionary = found < 0 ? NULL : entries.values.items[found];
    }
    return dictionary;
}

const char *godot_dictionary_set(Arena *arena, const char *dictionary, const char *const *keys, const char *value)
{
    if (str_equal(godot_dictionary_get(arena, dictionary, keys), value)) return dictionary;
    Dictionary entries = dictionary_parse(arena, dictionary);
    const char *key = godot_string(arena, keys[0]);
    int found = str_list_find(entries.keys, key);
    if (keys[1]) value = godot_dictionary_set(arena, found < 0 ? NULL : entries.values.items[found], keys + 1, value);

    StrList lines = {0};
    for (int i = 0; i < entries.keys.count; i++)
        if (i != found)
            LIST_PUSH(arena, lines, str_format(arena, "%s: %s", entries.keys.items[i], entries.values.items[i]));
    if (value && !str_equal(value, "{}")) LIST_PUSH(arena, lines, str_format(arena, "%s: %s", key, value));
    str_list_sort(lines);
    return lines.count ? str_format(arena, "{\n%s\n}", str_join(arena, lines, ",\n")) : "{}";
}

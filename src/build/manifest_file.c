#include "build/manifest_file.h"

#include "base/files.h"
#include "base/mapping.h"
#include "base/version.h"

enum { LARGEST_MANIFEST = 1 << 30, PRINTING = JSON_INDENT(2) | JSON_SORT_KEYS | JSON_DECIMAL_DIGITS };

// A string holds no raw line break, so in text that Kiln printed the indentation alone shows where a value ends.
static const char MODELS_START[] = "\n  \"models\": {", ENTRY_START[] = "\n    \"", ENTRY_END[] = "\n    }";

Bytes manifest_entry_of(const Manifest *manifest, const char *model)
{
    int index = name_table_find(&manifest->models, model);
    return index < 0 ? (Bytes){0} : manifest->entries.items[index];
}

void manifest_put(Arena *arena, Manifest *manifest, const char *model, Bytes entry)
{
    int index = name_table_add(arena, &manifest->models, model);
    if (index == manifest->entries.count)
        LIST_PUSH(arena, manifest->entries, entry);
    else
        manifest->entries.items[index] = entry;
}

Bytes manifest_print_entry(Arena *arena, const json_t *entry)
{
    return str_bytes(str_replace(arena, json_print(arena, entry, PRINTING), "\n", "\n    "));
}

// The value of a key in printed text; `line` is the key with its line break, indentation, colon and space.
static json_t *parse_field(Bytes text, const char *line)
{
    const char *at = memmem(text.data, text.size, line, strlen(line)), *end = (const char *)text.data + text.size;
    if (!at) return NULL;
    at += strlen(line);
    return json_loadb(at, (size_t)(end - at), JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, NULL);
}

static void take_files(Arena *arena, Manifest *manifest, const json_t *files)
{
    for (size_t i = 0; i < json_array_size(files); i++) {
        const char *file = json_string_value(json_array_get(files, i));
        if (file && !str_equal(file, MANIFEST_NAME)) LIST_PUSH(arena, manifest->files, str_copy(arena, file));
    }
}

static void take_printed(Arena *arena, Manifest *manifest, Bytes text)
{
    json_t *files = parse_field(text, "\n  \"files\": ");
    take_files(arena, manifest, files);
    json_decref(files);
    const char *at = strstr((const char *)text.data, MODELS_START) + strlen(MODELS_START);
    const char *last = (const char *)text.data + text.size;
    while (strncmp(at, ENTRY_START, strlen(ENTRY_START)) == 0) {
        const char *name = at + strlen(ENTRY_START), *entry = strchr(name, '{');
        at = (const char *)memmem(entry, (size_t)(last - entry), ENTRY_END, strlen(ENTRY_END)) + strlen(ENTRY_END);
        manifest_put(arena, manifest, str_slice(arena, name, strcspn(name, "\"")),
                     (Bytes){(const uint8_t *)entry, (size_t)(at - entry)});
        at += *at == ',';
    }
}

static void take_parsed(Arena *arena, Manifest *manifest, json_t *parsed)
{
    const char *generator = json_string_value(json_object_get(parsed, "generator")), *name;
    manifest->is_foreign = !generator || !str_starts_with(generator, "kiln ");
    if (manifest->is_foreign) return;
    take_files(arena, manifest, json_object_get(parsed, "files"));
    json_t *entry;
    json_object_foreach (json_object_get(parsed, "models"), name, entry) {
        if (!name_is_plain(name) || !json_object_size(entry)) continue;
        Arena scratch = {0};
        Bytes text = manifest_print_entry(&scratch, entry);
        text.data = ARENA_COPY(arena, text.data, text.size);
        manifest_put(arena, manifest, str_copy(arena, name), text);
        arena_release(&scratch);
    }
}

Manifest manifest_load(Arena *arena, const char *path, Digest printed)
{
    Manifest manifest = {.stamp = file_stamp(path)};
    Bytes text;
    if (!manifest.stamp || !file_read(arena, path, LARGEST_MANIFEST, &text)) return manifest;
    if (digest_equal(digest_of(text), printed)) {
        take_printed(arena, &manifest, text);
        return manifest;
    }
    json_t *parsed = json_loadb((const char *)text.data, text.size, 0, NULL);
    if (parsed) take_parsed(arena, &manifest, parsed);
    json_decref(parsed);
    return manifest;
}

json_t *manifest_summaries(const Manifest *manifest, StrList keys)
{
    Arena scratch = {0};
    StrList names = {.items = ARENA_COPY(&scratch, manifest->models.names.items, manifest->models.names.count),
                     .count = manifest->models.names.count};
    str_list_sort(names);
    json_t *summaries = json_object();
    for (int k = 0; k < keys.count; k++) {
        const char *line = str_format(&scratch, "\n      \"%s\": ", keys.items[k]);
        for (int i = 0; i < names.count; i++) {
            Bytes entry = manifest_entry_of(manifest, names.items[i]);
            if (entry.size)
                json_object_set_new(json_object_at(summaries, names.items[i]), keys.items[k], parse_field(entry, line));
        }
    }
    arena_release(&scratch);
    return summaries;
}

Bytes manifest_print(Arena *arena, const Manifest *manifest, json_t *shared)
{
    str_list_sort(manifest->files);
    json_t *files = json_texts(manifest->files);
    json_push(files, json_string(MANIFEST_NAME));
    json_t *top = json_pack("{sssssssss{}so}", "generator", KILN_GENERATOR, "units", "metres", "up", "+Y", "front",
                            "+Z", "models", "files", files);
    json_object_update(top, shared);
    const char *frame = json_print(arena, top, PRINTING), *gap = strstr(frame, MODELS_START) + strlen(MODELS_START);
    json_decref(top);

    StrList names = {0};
    size_t size = strlen(frame) + 8;
    for (int i = 0; i < manifest->entries.count; i++) {
        if (!manifest->entries.items[i].size) continue;
        LIST_PUSH(arena, names, manifest->models.names.items[i]);
        size += manifest->entries.items[i].size + strlen(manifest->models.names.items[i]) + 16;
    }
    str_list_sort(names);
    Buffer text = {arena, ARENA_RAW(arena, char, size), 0, size};
    buffer_append(&text, frame, (size_t)(gap - frame));
    for (int i = 0; i < names.count; i++) {
        Bytes entry = manifest_entry_of(manifest, names.items[i]);
        buffer_print(&text, "%s%s%s\": ", i ? "," : "", ENTRY_START, names.items[i]);
        buffer_append(&text, entry.data, entry.size);
    }
    buffer_print(&text, "%s%s\n", names.count ? "\n  " : "", gap);
    return buffer_bytes(&text);
}

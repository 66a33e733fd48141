// The container and its JSON.
#include "formats/gltf_file.h"

#include <errno.h>

#include "base/files.h"
#include "formats/json_skim.h"

enum { GLB_HEADER = 12, CHUNK_HEADER = 8 };

bool gltf_fail(GltfFile *file, const char *cause, ...)
{
    if (file->error) return false;
    va_list arguments;
    va_start(arguments, cause);
    file->error = str_vformat(file->arena, cause, arguments);
    va_end(arguments);
    return false;
}

bool gltf_reserve(GltfFile *file, size_t bytes)
{
    if (bytes > file->allowance) return gltf_fail(file, "it describes far more data than it holds");
    file->allowance -= bytes;
    return true;
}

static uint32_t word_at(Bytes content, size_t offset)
{
    uint32_t word;
    memcpy(&word, content.data + offset, sizeof word);
    return word;
}

static bool split_chunks(GltfFile *file, Bytes content)
{
    if (content.size < GLB_HEADER + CHUNK_HEADER) return gltf_fail(file, "it is cut short inside its header");
    if (word_at(content, 4) != 2) return gltf_fail(file, "it is glTF version %u, not 2", word_at(content, 4));
    size_t length = word_at(content, 8);
    if (length > content.size) return gltf_fail(file, "it is cut short: %zu bytes of %zu", content.size, length);

    for (size_t at = GLB_HEADER; at + CHUNK_HEADER <= length;) {
        Bytes chunk = {content.data + at + CHUNK_HEADER, word_at(content, at)};
        uint32_t type = word_at(content, at + 4);
        if (chunk.size > length - at - CHUNK_HEADER) return gltf_fail(file, "a chunk runs past the end of the file");
        if (type == GLB_CHUNK_JSON && !file->json.data) file->json = chunk;
        if (type == GLB_CHUNK_BINARY && !file->binary.data) file->binary = chunk;
        at += CHUNK_HEADER + chunk.size;
    }
    return file->json.data || gltf_fail(file, "it has no JSON chunk");
}

// Some exporters start with a byte order mark, or pad with zeros.
static Bytes trim_json(Bytes text)
{
    if (text.size >= 3 && memcmp(text.data, "\xEF\xBB\xBF", 3) == 0) text = (Bytes){text.data + 3, text.size - 3};
    while (text.size && text.data[text.size - 1] == 0)
        text.size--;
    return text;
}

static bool add_list(GltfFile *file, JsonChild member)
{
    const char *name = str_slice(file->arena, (const char *)member.key.data, member.key.size);
    if (name_table_add(file->arena, &file->list_names, name) < file->lists.count) return true;
    JsonChildren items = {0};
    bool whole = member.value.data[0] != '[' || json_skim(file->arena, member.value, &items);
    GltfList list = {member.value, items.count, ARENA_RAW(file->arena, Bytes, items.count),
                     ARENA_ARRAY(file->arena, json_t *, items.count + 1)}; // the last is for the member as a whole
    for (int i = 0; i < items.count; i++)
        list.texts[i] = items.items[i].value;
    LIST_PUSH(file->arena, file->lists, list);
    return whole;
}

static bool skim_document(GltfFile *file)
{
    JsonChildren members;
    bool whole = json_skim(file->arena, file->json, &members);
    for (int i = 0; whole && i < members.count; i++)
        whole = members.items[i].key.data && add_list(file, members.items[i]);
    if (whole && name_table_find(&file->list_names, "asset") >= 0) return true;
    if (file->json.size > 24 && memcmp(file->json.data, "version https://git-lfs.", 24) == 0)
        return gltf_fail(file, "it is a Git LFS pointer, not the model (git lfs pull fetches that)");
    if (!file->is_binary && !memchr(file->json.data, '{', file->json.size < 64 ? file->json.size : 64))
        return gltf_fail(file, "it is not a glTF file");
    gltf_document(file); // for the parser's account of what is wrong
    return gltf_fail(file, "it is not a glTF file: its JSON has no 'asset'");
}

bool gltf_open_bytes(Arena *arena, Bytes content, const char *folder, GltfFile *file)
{
    *file = (GltfFile){arena, folder, .allowance = GLTF_BASE_ALLOWANCE + GLTF_ALLOWANCE_PER_BYTE * content.size};
    if (!content.size) return gltf_fail(file, "it is empty");
    file->is_binary = content.size >= 4 && word_at(content, 0) == GLB_MAGIC;
    if (file->is_binary && !split_chunks(file, content)) return false;
    file->json = trim_json(file->is_binary ? file->json : content);
    bool skimmed = skim_document(file);
    file->buffers = ARENA_ARRAY(arena, Bytes, gltf_count(file, "buffers"));
    file->images = ARENA_ARRAY(arena, Image, gltf_count(file, "images"));
    return skimmed;
}

bool gltf_open(Arena *arena, const char *path, GltfFile *file)
{
    Bytes content;
    if (file_read(arena, path, GLTF_LARGEST_FILE, &content))
        return gltf_open_bytes(arena, content, path_parent(arena, path), file);
    *file = (GltfFile){.arena = arena};
    return gltf_fail(file, "%s", errno == EFBIG ? "it is larger than 1 GiB" : strerror(errno));
}

void gltf_close(GltfFile *file)
{
    for (int l = 0; l < file->lists.count; l++)
        for (int i = 0; i <= file->lists.items[l].count; i++)
            json_decref(file->lists.items[l].parsed[i]);
    json_decref(file->document);
    *file = (GltfFile){.arena = file->arena, .error = file->error};
}

static json_t *parse_once(GltfFile *file, Bytes text, json_t **parsed)
{
    if (*parsed || !text.data) return *parsed;
    json_error_t error;
    *parsed = json_loadb((const char *)text.data, text.size, JSON_DECODE_ANY, &error);
    if (*parsed) return *parsed;
    int line = error.line;
    for (const uint8_t *c = file->json.data; c < text.data; c++)
        line += *c == '\n';
    gltf_fail(file, "its JSON is broken at line %d: %s", line, error.text);
    return NULL;
}

const json_t *gltf_document(GltfFile *file)
{
    return parse_once(file, file->json, &file->document);
}

static GltfList *find_list(const GltfFile *file, const char *name)
{
    int found = name_table_find(&file->list_names, name);
    return found < 0 ? NULL : &file->lists.items[found];
}

int gltf_count(const GltfFile *file, const char *list)
{
    const GltfList *found = find_list(file, list);
    return found ? found->count : 0;
}

const json_t *gltf_member(GltfFile *file, const char *name)
{
    GltfList *list = find_list(file, name);
    return list ? parse_once(file, list->text, &list->parsed[list->count]) : NULL;
}

const json_t *gltf_entry(GltfFile *file, const char *list, int index)
{
    GltfList *found = find_list(file, list);
    if (!found || index < 0 || index >= found->count) {
        gltf_fail(file, "it lacks one of the %s that it needs", list);
        return NULL;
    }
    const json_t *entry = parse_once(file, found->texts[index], &found->parsed[index]);
    if (json_is_object(entry)) return entry;
    gltf_fail(file, "%s[%d] is not an object", list, index);
    return NULL;
}

const char *gltf_entry_name(GltfFile *file, const char *list, int index)
{
    const GltfList *found = find_list(file, list);
    Arena scratch = {0};
    JsonChildren members = {0};
    if (found && index >= 0 && index < found->count) json_skim(&scratch, found->texts[index], &members);
    json_t *name = NULL;
    for (int i = 0; i < members.count; i++)
        if (members.items[i].key.size == 4 && memcmp(members.items[i].key.data, "name", 4) == 0)
            parse_once(file, members.items[i].value, &name);
    const char *text = json_is_string(name) ? str_copy(file->arena, json_string_value(name)) : "";
    json_decref(name);
    arena_release(&scratch);
    return text;
}

int gltf_index(GltfFile *file, const json_t *value, const char *list)
{
    if (!value || json_is_null(value)) return GLTF_NONE;
    double number = json_is_number(value) ? json_number_value(value) : -1;
    int count = gltf_count(file, list);
    if (number >= 0 && number < count && number == floor(number)) return (int)number;
    gltf_fail(file, "it refers to %s[%.40s], and has %d", list, json_print(file->arena, value, JSON_COMPACT), count);
    return GLTF_NONE;
}

static float within_float(double number)
{
    return (float)fmax(-FLT_MAX, fmin(FLT_MAX, number));
}

void gltf_numbers(GltfFile *file, const json_t *object, const char *key, float *numbers, int count)
{
    const json_t *array = json_object_get(object, key);
    if (!array || json_is_null(array)) return;
    bool good = json_array_size(array) == (size_t)count;
    for (int i = 0; good && i < count; i++) {
        good = json_is_number(json_array_get(array, (size_t)i));
        numbers[i] = within_float(json_number_value(json_array_get(array, (size_t)i)));
    }
    if (!good) gltf_fail(file, "a '%s' is not %d numbers", key, count);
}

float gltf_number(const json_t *object, const char *key, float otherwise)
{
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? within_float(json_number_value(value)) : otherwise;
}

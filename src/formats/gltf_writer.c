#include "formats/gltf_writer.h"

#include <assert.h>

static size_t padded(size_t size)
{
    return (size + 3) & ~(size_t)3;
}

GltfWriter gltf_begin(Arena *arena, const char *generator)
{
    json_t *document = json_pack("{s{ssss}}", "asset", "version", "2.0", "generator", generator);
    GltfTextList empty = {.text.arena = arena};
    return (GltfWriter){arena, document, .buffer_views = empty, .accessors = empty, .animations = empty};
}

Buffer *gltf_list_next(GltfTextList *list)
{
    if (list->count++) buffer_append(&list->text, ",", 1);
    return &list->text;
}

int gltf_add(GltfWriter *writer, const char *list, json_t *item)
{
    return json_push(json_array_at(writer->document, list), item);
}

json_t *gltf_item(const GltfWriter *writer, const char *list, int index)
{
    return json_array_get(json_object_get(writer->document, list), (size_t)index);
}

void gltf_use_extension(GltfWriter *writer, const char *name)
{
    json_t *used = json_array_at(writer->document, "extensionsUsed");
    for (size_t i = 0; i < json_array_size(used); i++)
        if (str_equal(json_string_value(json_array_get(used, i)), name)) return;
    json_push(used, json_string(name));
}

int gltf_add_view(GltfWriter *writer, Bytes data, GltfTarget target)
{
    buffer_print(gltf_list_next(&writer->buffer_views), "{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu",
                 writer->binary_size, data.size);
    if (target) buffer_print(&writer->buffer_views.text, ",\"target\":%d", target);
    buffer_append(&writer->buffer_views.text, "}", 1);
    LIST_PUSH(writer->arena, writer->views, data);
    writer->binary_size += padded(data.size);
    return writer->buffer_views.count - 1;
}

static void put_range(Buffer *text, const float *least, const float *most, int width)
{
    json_t *range = json_pack("{soso}", "min", json_floats(least, width), "max", json_floats(most, width));
    buffer_print(text, ",%s", json_print(text->arena, range, JSON_COMPACT | JSON_EMBED | JSON_FLOAT_DIGITS));
    json_decref(range);
}

static void put_measured_range(Buffer *text, GltfArray array)
{
    assert(array.component == GLTF_FLOAT && array.width <= 4);
    float least[4] = {FLT_MAX, FLT_MAX, FLT_MAX, FLT_MAX}, most[4] = {-FLT_MAX, -FLT_MAX, -FLT_MAX, -FLT_MAX};
    const float *values = array.data;
    for (int i = 0; i < array.count; i++, values += array.width) {
        for (int k = 0; k < array.width; k++) {
            least[k] = min_float(least[k], values[k]);
            most[k] = max_float(most[k], values[k]);
        }
    }
    put_range(text, least, most, array.width);
}

int gltf_add_accessor(GltfWriter *writer, GltfArray array)
{
    static const char *const TYPES[] = {[1] = "SCALAR", [2] = "VEC2", [3] = "VEC3", [4] = "VEC4", [16] = "MAT4"};
    size_t size = (size_t)array.count * (size_t)array.width * (size_t)gltf_component_size(array.component);
    int view = gltf_add_view(writer, (Bytes){array.data, size}, array.target);
    Buffer *text = gltf_list_next(&writer->accessors);
    buffer_print(text, "{\"bufferView\":%d,\"componentType\":%d,\"count\":%d,\"type\":\"%s\"%s", view, array.component,
                 array.count, TYPES[array.width], array.normalized ? ",\"normalized\":true" : "");
    if (array.with_range) put_measured_range(text, array);
    if (array.range) put_range(text, array.range->min.axis, array.range->max.axis, 3);
    buffer_append(text, "}", 1);
    return writer->accessors.count - 1;
}

static uint8_t *put_words(uint8_t *to, uint32_t first, uint32_t second)
{
    return (uint8_t *)memcpy(to, (uint32_t[]){first, second}, 8) + 8;
}

static uint8_t *put_padded(uint8_t *to, Bytes data, int filler)
{
    if (data.data) memcpy(to, data.data, data.size);
    memset(to + data.size, filler, padded(data.size) - data.size);
    return to + padded(data.size);
}

static void put_list(Buffer *text, const char *name, const GltfTextList *list)
{
    if (!list->count) return;
    buffer_print(text, ",\"%s\":[", name);
    buffer_append(text, list->text.data, list->text.size);
    buffer_append(text, "]", 1);
}

static Bytes document_text(const GltfWriter *writer)
{
    Buffer text = {.arena = writer->arena};
    buffer_print(&text, "{%s",
                 json_print(writer->arena, writer->document, JSON_COMPACT | JSON_EMBED | JSON_FLOAT_DIGITS));
    put_list(&text, "animations", &writer->animations);
    put_list(&text, "accessors", &writer->accessors);
    put_list(&text, "bufferViews", &writer->buffer_views);
    buffer_append(&text, "}", 1);
    return buffer_bytes(&text);
}

Bytes gltf_finish(GltfWriter *writer, Arena *arena)
{
    enum { FILE_HEADER = 12, CHUNK_HEADER = 8, VERSION = 2 };
    size_t binary_size = writer->binary_size;
    if (binary_size) gltf_add(writer, "buffers", json_pack("{sI}", "byteLength", (json_int_t)binary_size));
    Bytes text = document_text(writer);
    json_decref(writer->document);

    size_t size = FILE_HEADER + CHUNK_HEADER + padded(text.size) + (binary_size ? CHUNK_HEADER + binary_size : 0);
    uint8_t *file = ARENA_RAW(arena, uint8_t, size);
    memcpy(file, (uint32_t[]){GLB_MAGIC, VERSION, (uint32_t)size}, FILE_HEADER);
    uint8_t *next = put_words(file + FILE_HEADER, (uint32_t)padded(text.size), GLB_CHUNK_JSON);
    next = put_padded(next, text, ' ');
    if (binary_size) next = put_words(next, (uint32_t)binary_size, GLB_CHUNK_BINARY);
    for (int i = 0; i < writer->views.count; i++)
        next = put_padded(next, writer->views.items[i], 0);
    return (Bytes){file, size};
}

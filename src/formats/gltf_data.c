// URIs, buffers, views, images and accessors.
#include <ctype.h>
#include <errno.h>
#include <nettle/base64.h>
#include <stdlib.h>

#include "base/files.h"
#include "formats/gltf_file.h"

static const char *percent_decoded(Arena *arena, const char *uri)
{
    char *decoded = str_copy(arena, uri), *out = decoded;
    for (const char *c = uri; *c; c++) {
        if (c[0] == '%' && isxdigit((uint8_t)c[1]) && isxdigit((uint8_t)c[2]) && (c[1] != '0' || c[2] != '0')) {
            *out++ = (char)strtol((char[]){c[1], c[2], 0}, NULL, 16);
            c += 2;
        } else {
            *out++ = *c;
        }
    }
    *out = '\0';
    return decoded;
}

const char *gltf_uri_path(GltfFile *file, const char *uri)
{
    if (str_starts_with(uri, "data:")) return NULL;
    const char *path = str_replace(file->arena, percent_decoded(file->arena, uri), "\\", "/");
    if (file->folder && path[0] != '/' && path[strcspn(path, ":/")] != ':') return path;
    gltf_fail(file, "it refers to '%s', which is not a path from its own folder", uri);
    return NULL;
}

const char *gltf_locate(GltfFile *file, const char *relative)
{
    const char *path = path_join(file->arena, file->folder, relative);
    if (!file_exists(path) && file->spare_folder)
        path = path_join(file->arena, file->spare_folder, path_name(relative));
    if (file_exists(path)) return path;
    gltf_fail(file, "it needs the file '%s', which is missing", relative);
    return NULL;
}

StrList gltf_external_files(GltfFile *file)
{
    static const char *const LISTS[] = {"buffers", "images"};
    NameTable paths = {0};
    for (int l = 0; l < COUNT_OF(LISTS); l++) {
        for (int i = 0; i < gltf_count(file, LISTS[l]); i++) {
            const char *uri = json_string_value(json_object_get(gltf_entry(file, LISTS[l], i), "uri"));
            const char *path = uri ? gltf_uri_path(file, uri) : NULL;
            if (path) name_table_add(file->arena, &paths, path);
        }
    }
    return paths.names;
}

static Bytes decode_data_uri(GltfFile *file, const char *uri)
{
    const char *text = strstr(uri, ";base64,");
    if (text) {
        text += strlen(";base64,");
        size_t length = strlen(text), size = BASE64_DECODE_LENGTH(length);
        uint8_t *data = ARENA_RAW(file->arena, uint8_t, size + 1);
        struct base64_decode_ctx decoder;
        base64_decode_init(&decoder);
        if (base64_decode_update(&decoder, &size, data, length, text)) return (Bytes){data, size};
    }
    gltf_fail(file, "a data: URI is not base64");
    return (Bytes){0};
}

static Bytes load_uri(GltfFile *file, const char *uri)
{
    if (str_starts_with(uri, "data:")) return decode_data_uri(file, uri);
    const char *path = gltf_uri_path(file, uri);
    const char *found = path ? gltf_locate(file, path) : NULL;
    Bytes content = {0};
    if (found && !file_read(file->arena, found, GLTF_LARGEST_FILE, &content))
        gltf_fail(file, "it needs the file '%s', which cannot be read (%s)", path, strerror(errno));
    file->allowance += GLTF_ALLOWANCE_PER_BYTE * content.size;
    return content;
}

// A count, length or offset: 0 when absent.
static size_t size_at(GltfFile *file, const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    double number = json_number_value(value);
    if (!value || (json_is_number(value) && number >= 0 && number <= INT32_MAX)) return (size_t)number;
    gltf_fail(file, "a '%s' is not a possible size", key);
    return INT32_MAX;
}

Bytes gltf_buffer(GltfFile *file, int buffer)
{
    const json_t *entry = gltf_entry(file, "buffers", buffer);
    if (!entry) return (Bytes){0};
    if (file->buffers[buffer].data) return file->buffers[buffer];
    const char *uri = json_string_value(json_object_get(entry, "uri"));
    Bytes content = uri ? load_uri(file, uri) : buffer == 0 ? file->binary : (Bytes){0};
    if (!content.data) gltf_fail(file, "buffers[%d] has no data", buffer);
    return file->buffers[buffer] = content;
}

Bytes gltf_view(GltfFile *file, int view)
{
    const json_t *entry = gltf_entry(file, "bufferViews", view);
    if (!entry) return (Bytes){0};
    Bytes buffer = gltf_buffer(file, gltf_index(file, json_object_get(entry, "buffer"), "buffers"));
    size_t offset = size_at(file, entry, "byteOffset"), length = size_at(file, entry, "byteLength");
    if (buffer.data && offset + length <= buffer.size) return (Bytes){buffer.data + offset, length};
    gltf_fail(file, "bufferViews[%d] ends at byte %zu of a buffer that has %zu", view, offset + length, buffer.size);
    return (Bytes){0};
}

Bytes gltf_image_bytes(GltfFile *file, int image)
{
    const json_t *entry = gltf_entry(file, "images", image);
    const char *uri = json_string_value(json_object_get(entry, "uri"));
    if (uri) return load_uri(file, uri);
    return gltf_view(file, gltf_index(file, json_object_get(entry, "bufferView"), "bufferViews"));
}

Image gltf_image(GltfFile *file, int image)
{
    const json_t *entry = gltf_entry(file, "images", image);
    if (!entry) return (Image){0};
    if (file->images[image].pixels) return file->images[image];
    Bytes content = gltf_image_bytes(file, image);
    if (!content.data) return (Image){0};

    Image decoded;
    const char *failure = image_decode(file->arena, content, &decoded);
    if (!failure) return file->images[image] = decoded;
    const char *uri = json_string_value(json_object_get(entry, "uri"));
    const char *path = uri ? gltf_uri_path(file, uri) : NULL;
    gltf_fail(file, "its image %s cannot be read: %s",
              path ? str_format(file->arena, "'%s'", path) : str_format(file->arena, "%d", image), failure);
    return (Image){0};
}

typedef struct Layout {
    int accessor;
    GltfComponent component;
    int rows, columns;
    bool normalized, as_integers;
} Layout;

static bool is_component(size_t number)
{
    return number >= GLTF_I8 && number <= GLTF_FLOAT && number != GLTF_U16 + 1;
}

static bool read_layout(GltfFile *file, const json_t *entry, Layout *layout)
{
    static const struct {
        const char *name;
        int rows, columns;
    } TYPES[] = {{"SCALAR", 1, 1}, {"VEC2", 2, 1}, {"VEC3", 3, 1}, {"VEC4", 4, 1},
                 {"MAT2", 2, 2},   {"MAT3", 3, 3}, {"MAT4", 4, 4}};
    for (int i = 0; i < COUNT_OF(TYPES); i++) {
        if (!str_equal(TYPES[i].name, json_string_value(json_object_get(entry, "type")))) continue;
        layout->rows = TYPES[i].rows;
        layout->columns = TYPES[i].columns;
    }
    size_t component = size_at(file, entry, "componentType");
    if (!layout->rows || !is_component(component) || (layout->as_integers && component == GLTF_FLOAT))
        return gltf_fail(file, "accessors[%d] has the wrong type or componentType", layout->accessor);
    layout->component = (GltfComponent)component;
    layout->normalized = json_is_true(json_object_get(entry, "normalized"));
    return true;
}

static int64_t integer_at(const uint8_t *at, GltfComponent component)
{
    uint16_t half;
    uint32_t word;
    if (component <= GLTF_U8) return component == GLTF_I8 ? (int8_t)*at : *at;
    if (component <= GLTF_U16) {
        memcpy(&half, at, sizeof half);
        return component == GLTF_I16 ? (int16_t)half : half;
    }
    memcpy(&word, at, sizeof word);
    return word;
}

// Converts one run of components to floats or uint32_t, which are the same size.
static void convert(const Layout *layout, const uint8_t *from, GltfValues to, size_t at)
{
    static const float LARGEST[] = {INT8_MAX, UINT8_MAX, INT16_MAX, UINT16_MAX, 0, (float)UINT32_MAX};
    if (layout->component == GLTF_FLOAT) {
        memcpy(&to.floats[at], from, sizeof(float) * (size_t)layout->rows);
        return;
    }
    for (int row = 0; row < layout->rows; row++, at++) {
        int64_t value = integer_at(from + row * gltf_component_size(layout->component), layout->component);
        if (layout->as_integers)
            to.integers[at] = (uint32_t)value;
        else if (layout->normalized)
            to.floats[at] = max_float((float)value / LARGEST[layout->component - GLTF_I8], -1);
        else
            to.floats[at] = (float)value;
    }
}

// Reads `count` elements from where `source` says, by its bufferView and byteOffset.
static GltfValues unpack(GltfFile *file, const json_t *source, const Layout *layout, size_t count)
{
    GltfValues values = {(int)count, layout->rows * layout->columns, {NULL}};
    size_t column_size = (size_t)layout->rows * (size_t)gltf_component_size(layout->component);
    if (layout->columns > 1) column_size = (column_size + 3) & ~(size_t)3;
    size_t element_size = column_size * (size_t)layout->columns, total = count * (size_t)values.width;

    int view = gltf_index(file, json_object_get(source, "bufferView"), "bufferViews");
    if (view == GLTF_NONE) {
        if (json_object_get(source, "bufferView") || !gltf_reserve(file, total * sizeof(float))) return (GltfValues){0};
        values.floats = ARENA_ARRAY(file->arena, float, total);
        return values;
    }
    Bytes data = gltf_view(file, view);
    size_t offset = size_at(file, source, "byteOffset");
    size_t stride = size_at(file, gltf_entry(file, "bufferViews", view), "byteStride");
    if (!stride) stride = element_size;
    if (!data.data || stride < element_size || (count && offset + stride * (count - 1) + element_size > data.size)) {
        gltf_fail(file, "accessors[%d] does not fit in bufferViews[%d]", layout->accessor, view);
        return (GltfValues){0};
    }
    if (!gltf_reserve(file, total * sizeof(float))) return (GltfValues){0};
    values.floats = ARENA_RAW(file->arena, float, total);
    for (size_t i = 0; i < count; i++)
        for (size_t column = 0; column < (size_t)layout->columns; column++)
            convert(layout, data.data + offset + i * stride + column * column_size, values,
                    i * (size_t)values.width + column * (size_t)layout->rows);
    return values;
}

static bool apply_sparse(GltfFile *file, const json_t *sparse, const Layout *layout, GltfValues values)
{
    const json_t *source = json_object_get(sparse, "indices");
    size_t count = size_at(file, sparse, "count"), component = size_at(file, source, "componentType");
    if (!is_component(component) || component == GLTF_FLOAT || count > (size_t)values.count)
        return gltf_fail(file, "accessors[%d] has bad sparse indices", layout->accessor);
    Layout index_layout = {layout->accessor, (GltfComponent)component, 1, 1, .as_integers = true};
    GltfValues indices = unpack(file, source, &index_layout, count);
    GltfValues changes = unpack(file, json_object_get(sparse, "values"), layout, count);
    if (!indices.integers || !changes.floats) return false;
    size_t width = (size_t)values.width;
    for (size_t i = 0; i < count; i++) {
        if (indices.integers[i] >= (uint32_t)values.count)
            return gltf_fail(file, "accessors[%d] has a sparse index past its end", layout->accessor);
        memcpy(&values.floats[indices.integers[i] * width], &changes.floats[i * width], width * sizeof(float));
    }
    return true;
}

static GltfValues read_accessor(GltfFile *file, Layout layout, int width)
{
    const json_t *entry = gltf_entry(file, "accessors", layout.accessor);
    if (!entry || !read_layout(file, entry, &layout)) return (GltfValues){0};
    if (width && width != layout.rows * layout.columns) {
        gltf_fail(file, "accessors[%d] has %d components where %d are due", layout.accessor,
                  layout.rows * layout.columns, width);
        return (GltfValues){0};
    }
    GltfValues values = unpack(file, entry, &layout, size_at(file, entry, "count"));
    const json_t *sparse = json_object_get(entry, "sparse");
    return values.floats && sparse && !apply_sparse(file, sparse, &layout, values) ? (GltfValues){0} : values;
}

GltfValues gltf_read_floats(GltfFile *file, int accessor, int width)
{
    return read_accessor(file, (Layout){.accessor = accessor}, width);
}

GltfValues gltf_read_integers(GltfFile *file, int accessor, int width)
{
    return read_accessor(file, (Layout){accessor, .as_integers = true}, width);
}

GltfValues gltf_read_finite(GltfFile *file, int accessor, int width)
{
    GltfValues values = gltf_read_floats(file, accessor, width);
    for (size_t i = 0; i < (size_t)values.count * (size_t)values.width; i++) {
        if (isfinite(values.floats[i])) continue;
        gltf_fail(file, "accessors[%d] holds a value that is not a number", accessor);
        return (GltfValues){0};
    }
    return values;
}

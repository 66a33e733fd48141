#include "formats/record.h"

#include <assert.h>

#include "base/digest.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "arrays are stored as they lie in memory");

enum { ARRAY_ALIGNMENT = 16 };

// Lengths and indices may depend on fields that come later, so they are checked in a second pass over the bytes.
typedef enum Pass { PASS_WRITE, PASS_READ, PASS_CHECK } Pass;

struct Codec {
    Pass pass;
    const void *root;
    Buffer *buffer;
    Arena *arena;
    Bytes fields; // of the record being read
    size_t next;  // where its next field most likely is
    const char *fault;
};

typedef struct FieldHeader {
    uint32_t tag, size;
} FieldHeader;

typedef LIST(uint8_t) AnyList;

static uint32_t tag_of(const char *name)
{
    return (uint32_t)checksum_of(str_bytes(name));
}

static void require(Codec *codec, const char *name, bool condition)
{
    if (!condition && !codec->fault) codec->fault = name;
}

const void *codec_root(const Codec *codec)
{
    return codec->root;
}

void codec_as_root(Codec *codec, void *record, RecordCodec *type)
{
    const void *outer = codec->root;
    codec->root = record;
    type(codec, record);
    codec->root = outer;
}

static size_t begin_field(Codec *codec, const char *name)
{
    buffer_append(codec->buffer, &(FieldHeader){tag_of(name), 0}, sizeof(FieldHeader));
    return codec->buffer->size;
}

static void end_field(Codec *codec, size_t start)
{
    assert(codec->buffer->size - start <= UINT32_MAX);
    uint32_t size = (uint32_t)(codec->buffer->size - start);
    memcpy(codec->buffer->data + start - sizeof size, &size, sizeof size);
}

static void write_field(Codec *codec, const char *name, const void *data, size_t size, size_t alignment)
{
    static const uint8_t ZEROS[ARRAY_ALIGNMENT];
    size_t start = begin_field(codec, name);
    buffer_append(codec->buffer, ZEROS, -start & (alignment - 1));
    buffer_append(codec->buffer, data, size);
    end_field(codec, start);
}

// Steps over the field at `*at`. False at the end, and where the bytes are no field.
static bool next_field(Bytes fields, size_t *at, uint32_t *tag, Bytes *payload)
{
    FieldHeader header;
    if (fields.size - *at < sizeof header) return false;
    memcpy(&header, fields.data + *at, sizeof header);
    if (header.size > fields.size - *at - sizeof header) return false;
    *tag = header.tag;
    *payload = (Bytes){fields.data + *at + sizeof header, header.size};
    *at += sizeof header + header.size;
    return true;
}

// Its `data` is NULL when the record has no such field.
static Bytes find_field(Codec *codec, const char *name)
{
    uint32_t wanted = tag_of(name), tag;
    Bytes payload;
    size_t starts[] = {codec->next, 0};
    for (int i = 0; i < 2 && !codec->fault; i++) {
        size_t at = starts[i];
        while (next_field(codec->fields, &at, &tag, &payload)) {
            if (tag != wanted) continue;
            codec->next = at;
            return payload;
        }
        require(codec, name, at == codec->fields.size);
    }
    return (Bytes){0};
}

static Bytes find_array(Codec *codec, const char *name, size_t item_size)
{
    Bytes payload = find_field(codec, name);
    if (!payload.data) return payload;
    size_t padding = -(uintptr_t)payload.data & (ARRAY_ALIGNMENT - 1);
    require(codec, name, payload.size >= padding && (payload.size - padding) % item_size == 0);
    return codec->fault ? (Bytes){0} : (Bytes){payload.data + padding, payload.size - padding};
}

void codec_value(Codec *codec, const char *name, void *value, size_t size)
{
    if (codec->pass == PASS_WRITE) write_field(codec, name, value, size, 1);
    if (codec->pass != PASS_READ) return;
    Bytes payload = find_field(codec, name);
    require(codec, name, !payload.data || payload.size == size);
    if (payload.data && payload.size == size) memcpy(value, payload.data, size);
}

void codec_flag(Codec *codec, const char *name, bool *flag)
{
    uint8_t byte = *flag;
    codec_value(codec, name, &byte, 1);
    if (codec->pass == PASS_READ) *flag = byte != 0;
}

void codec_index(Codec *codec, const char *name, int *index, int least, int64_t limit)
{
    if (codec->pass == PASS_READ) *index = least;
    codec_value(codec, name, index, sizeof *index);
    if (codec->pass == PASS_CHECK) require(codec, name, *index >= least && *index < limit);
}

static const char *read_text(Codec *codec, const char *name, Bytes payload)
{
    require(codec, name, payload.size && payload.data[payload.size - 1] == '\0');
    return codec->fault ? "" : (const char *)payload.data;
}

void codec_text(Codec *codec, const char *name, const char **text, bool optional)
{
    if (codec->pass == PASS_WRITE && *text) write_field(codec, name, *text, strlen(*text) + 1, 1);
    if (codec->pass != PASS_READ) return;
    Bytes payload = find_field(codec, name);
    *text = payload.data ? read_text(codec, name, payload) : optional ? NULL : "";
}

static void text_codec(Codec *codec, void *text)
{
    codec_text(codec, "text", text, false);
}

void codec_texts(Codec *codec, const char *name, StrList *texts)
{
    codec_records(codec, name, texts, sizeof *texts->items, text_codec);
}

void codec_array(Codec *codec, const char *name, void *pointer, size_t size, int64_t count, bool optional)
{
    const void *items;
    memcpy(&items, pointer, sizeof items);
    if (codec->pass == PASS_WRITE) {
        if (items) write_field(codec, name, items, size * (size_t)count, ARRAY_ALIGNMENT);
        return;
    }
    Bytes stored = find_array(codec, name, size);
    if (codec->pass == PASS_READ)
        memcpy(pointer, &stored.data, sizeof stored.data);
    else
        require(codec, name, (optional && !stored.data) || (int64_t)(stored.size / size) == count);
}

void codec_indices(Codec *codec, const char *name, void *pointer, int64_t count, int64_t limit)
{
    codec_array(codec, name, pointer, sizeof(uint32_t), count, false);
    if (codec->pass != PASS_CHECK || codec->fault || !count) return;
    const uint32_t *indices;
    memcpy(&indices, pointer, sizeof indices);
    uint32_t most = 0;
    for (int64_t i = 0; i < count; i++)
        most = indices[i] > most ? indices[i] : most;
    require(codec, name, most < limit);
}

void codec_values(Codec *codec, const char *name, void *list, size_t size)
{
    AnyList values;
    memcpy(&values, list, sizeof values);
    if (codec->pass == PASS_WRITE && values.count)
        write_field(codec, name, values.items, size * (size_t)values.count, ARRAY_ALIGNMENT);
    if (codec->pass != PASS_READ) return;
    Bytes stored = find_array(codec, name, size);
    require(codec, name, stored.size / size <= INT32_MAX);
    int count = (int)(stored.size / size);
    memcpy(list, &(AnyList){(uint8_t *)stored.data, count, count}, sizeof values);
}

static void enter_record(Codec *codec, Bytes fields, void *record, RecordCodec *type)
{
    Bytes outer = codec->fields;
    size_t next = codec->next;
    codec->fields = fields;
    codec->next = 0;
    type(codec, record);
    codec->fields = outer;
    codec->next = next;
}

void codec_child(Codec *codec, const char *name, void *child, RecordCodec *type)
{
    if (codec->pass == PASS_WRITE) {
        size_t start = begin_field(codec, name);
        type(codec, child);
        end_field(codec, start);
    } else {
        enter_record(codec, find_field(codec, name), child, type);
    }
}

void codec_pointer(Codec *codec, const char *name, void *pointer, size_t size, RecordCodec *type)
{
    void *child;
    memcpy(&child, pointer, sizeof child);
    if (codec->pass == PASS_READ && find_field(codec, name).data) {
        child = arena_alloc(codec->arena, 1, size);
        memcpy(pointer, &child, sizeof child);
    }
    if (child) codec_child(codec, name, child, type);
}

void codec_records(Codec *codec, const char *name, void *list, size_t size, RecordCodec *type)
{
    AnyList records;
    memcpy(&records, list, sizeof records);
    if (codec->pass == PASS_WRITE) {
        if (!records.count) return;
        size_t start = begin_field(codec, name);
        for (int i = 0; i < records.count; i++)
            codec_child(codec, "item", records.items + (size_t)i * size, type);
        end_field(codec, start);
        return;
    }
    Bytes items = find_field(codec, name), item;
    uint32_t tag;
    size_t at = 0;
    if (codec->pass == PASS_READ && items.size) {
        while (next_field(items, &at, &tag, &item))
            records.capacity = ++records.count;
        require(codec, name, at == items.size);
        records.items = arena_alloc(codec->arena, (size_t)records.count, size);
        memcpy(list, &records, sizeof records);
        at = 0;
    }
    for (size_t i = 0; !codec->fault && next_field(items, &at, &tag, &item); i++)
        enter_record(codec, item, records.items + i * size, type);
}

void record_write(Buffer *buffer, RecordCodec *type, const void *record)
{
    assert(buffer->size % ARRAY_ALIGNMENT == 0);
    type(&(Codec){PASS_WRITE, record, .buffer = buffer}, (void *)record);
}

const char *record_read(Arena *arena, Bytes bytes, RecordCodec *type, void *record)
{
    assert((uintptr_t)bytes.data % ARRAY_ALIGNMENT == 0);
    Codec codec = {PASS_READ, record, .arena = arena};
    enter_record(&codec, bytes, record, type);
    return codec.fault;
}

const char *record_check(Bytes bytes, RecordCodec *type, void *record)
{
    Codec codec = {PASS_CHECK, .root = record};
    enter_record(&codec, bytes, record, type);
    return codec.fault;
}

void record_copy(Arena *arena, RecordCodec *type, const void *from, void *to)
{
    Arena scratch = {0};
    Buffer buffer = {.arena = &scratch};
    record_write(&buffer, type, from);
    record_read(arena, (Bytes){arena_copy(arena, buffer.data, buffer.size, 1), buffer.size}, type, to);
    arena_release(&scratch);
}

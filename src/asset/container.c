#include "asset/container.h"

#include "base/version.h"

#define RECORDS "asset/container.def"
#define ROOT Provenance
#include "formats/record_codecs.h"

enum { BLOCK_ALIGNMENT = 16 };

static const char MAGIC[TAG_LENGTH] = {'K', 'I', 'L', 'N'};

typedef struct Header {
    char magic[TAG_LENGTH];
    uint32_t container_version;
    uint64_t checksum; // of everything after it
    char kind[TAG_LENGTH];
    uint32_t kind_version;
    uint64_t file_size;
    Digest source_digest;
    uint32_t block_count, reserved[3];
} Header;

typedef struct BlockRow {
    char tag[TAG_LENGTH];
    uint32_t reserved;
    uint64_t offset, size;
} BlockRow;

static uint64_t checksum_of_file(Bytes file)
{
    return checksum_of((Bytes){file.data + offsetof(Header, kind), file.size - offsetof(Header, kind)});
}

void container_seal(uint8_t *file, size_t size)
{
    if (size < sizeof(Header)) return;
    uint64_t checksum = checksum_of_file((Bytes){file, size});
    memcpy(file + offsetof(Header, checksum), &checksum, sizeof checksum);
}

static BlockRow append_block(Buffer *file, const char *tag, RecordCodec *type, const void *record)
{
    size_t padding = -file->size & (BLOCK_ALIGNMENT - 1);
    memset(buffer_extend(file, padding), 0, padding);
    BlockRow row = {.offset = file->size};
    memcpy(row.tag, tag, TAG_LENGTH);
    record_write(file, type, record);
    row.size = file->size - row.offset;
    return row;
}

static Digest digest_of_sources(Arena *arena, const Provenance *provenance)
{
    Digest *digests = ARENA_RAW(arena, Digest, provenance->sources.count);
    for (int i = 0; i < provenance->sources.count; i++)
        digests[i] = provenance->sources.items[i].digest;
    return digest_of((Bytes){(const uint8_t *)digests, sizeof *digests * (size_t)provenance->sources.count});
}

Bytes container_write(Arena *arena, const ContainerKind *kind, const void *record, Provenance provenance)
{
    provenance.generator = KILN_GENERATOR;
    Buffer file = {.arena = arena};
    BlockRow rows[2];
    buffer_extend(&file, sizeof(Header) + sizeof rows);
    rows[0] = append_block(&file, "INFO", Provenance_codec, &provenance);
    rows[1] = append_block(&file, "DATA", kind->type, record);

    Header header = {.container_version = CONTAINER_VERSION,
                     .kind_version = (uint32_t)kind->version,
                     .file_size = file.size,
                     .source_digest = digest_of_sources(arena, &provenance),
                     .block_count = COUNT_OF(rows)};
    memcpy(header.magic, MAGIC, TAG_LENGTH);
    memcpy(header.kind, kind->tag, TAG_LENGTH);
    memcpy(file.data, &header, sizeof header);
    memcpy(file.data + sizeof header, rows, sizeof rows);
    container_seal((uint8_t *)file.data, file.size);
    return buffer_bytes(&file);
}

bool is_container(Bytes file)
{
    return file.size >= TAG_LENGTH && memcmp(file.data, MAGIC, TAG_LENGTH) == 0;
}

static const char *read_block(Arena *arena, const Container *container, const char *tag, const ContainerKind *kind,
                              void *record)
{
    for (int i = 0; i < container->blocks.count; i++) {
        if (!str_equal(container->blocks.items[i].tag, tag)) continue;
        Bytes bytes = container->blocks.items[i].bytes;
        const char *field = record_read(arena, bytes, kind->type, record);
        if (!field && !kind->is_unfinished) field = record_check(bytes, kind->type, record);
        return field ? str_format(arena, "it is damaged: '%s' is malformed or out of range", field) : NULL;
    }
    return str_format(arena, "it is damaged: it has no %s block", tag);
}

const char *container_open(Arena *arena, Bytes file, Container *container)
{
    Header header;
    if (!is_container(file)) return "it is not one of Kiln's compiled files";
    if (file.size < sizeof header) return "it is cut short";
    memcpy(&header, file.data, sizeof header);
    if (header.container_version != CONTAINER_VERSION) return "it was made by a later version of Kiln, or is damaged";
    if (header.file_size > file.size) return "it is cut short";
    if (header.file_size != file.size || header.checksum != checksum_of_file(file))
        return "it is damaged: its checksum is wrong";

    *container = (Container){.version = (int)header.kind_version, .source_digest = header.source_digest};
    memcpy(container->kind, header.kind, TAG_LENGTH);
    uint64_t free_from = sizeof header + header.block_count * (uint64_t)sizeof(BlockRow);
    if (free_from > file.size) return "it is damaged: its table of blocks passes its end";
    for (size_t i = 0; i < header.block_count; i++) {
        BlockRow row;
        memcpy(&row, file.data + sizeof header + i * sizeof row, sizeof row);
        if (row.offset < free_from || row.offset % BLOCK_ALIGNMENT || row.offset > file.size ||
            row.size > file.size - row.offset)
            return "it is damaged: a block is out of place";
        free_from = row.offset + row.size;
        ContainerBlock block = {.bytes = {file.data + row.offset, row.size}};
        memcpy(block.tag, row.tag, TAG_LENGTH);
        LIST_PUSH(arena, container->blocks, block);
    }
    return read_block(arena, container, "INFO", &(ContainerKind){.type = Provenance_codec}, &container->provenance);
}

const char *container_read(Arena *arena, const Container *container, const ContainerKind *kind, void *zeroed_record)
{
    if (!str_equal(container->kind, kind->tag)) return str_format(arena, "it is not a %s", kind->noun);
    if (container->version < 1 || container->version > kind->version) return "it was made by a later version of Kiln";
    return read_block(arena, container, "DATA", kind, zeroed_record);
}

#include "formats/ktx2.h"

#include <assert.h>
#include <stb_dxt.h>
#include <zstd.h>

#include "base/vec.h"
#include "base/version.h"

enum { BLOCK_SIDE = 4, BLOCK_ROWS_PER_JOB = 8, MOST_LEVELS = 32, ZSTD_LEVEL = 9, SCHEME_ZSTD = 2 };

// From the Khronos Data Format Specification.
enum { PRIMARIES_NONE = 0, PRIMARIES_BT709 = 1, TRANSFER_LINEAR = 1, TRANSFER_SRGB = 2 };
enum { CHANNEL_ALPHA = 15, SAMPLE_IS_LINEAR = 0x10, DESCRIPTOR_VERSION = 2 };

typedef struct FormatFacts {
    uint32_t vulkan_linear, vulkan_srgb, color_model;
    uint32_t side, bytes; // of a block
    uint32_t sample_count, channels[4];
} FormatFacts;

static const FormatFacts FORMATS[] = {
    [KTX2_BC1] = {131, 132, 128, BLOCK_SIDE, 8, 1, {0}},
    [KTX2_BC3] = {137, 138, 130, BLOCK_SIDE, 16, 2, {CHANNEL_ALPHA, 0}},
    [KTX2_BC5] = {141, 0, 132, BLOCK_SIDE, 16, 2, {0, 1}},
    [KTX2_RGBA8] = {37, 43, 1, 1, 4, 4, {0, 1, 2, CHANNEL_ALPHA}},
};

typedef struct Header {
    uint8_t identifier[12];
    uint32_t vulkan_format, type_size, width, height, depth, layer_count, face_count, level_count, scheme;
    uint32_t descriptor_offset, descriptor_size, keys_offset, keys_size;
    uint64_t global_offset, global_size;
} Header;

typedef struct LevelPlace {
    uint64_t offset, size, plain_size;
} LevelPlace;

typedef struct Encoding {
    Image image;
    Ktx2Format format;
    uint8_t *blocks;
} Encoding;

Ktx2Format ktx2_block_format(const Image *layers, int layer_count, TexelMeaning meaning)
{
    if (meaning == TEXELS_NORMALS) return KTX2_BC5;
    for (const Image *layer = layers; layer < layers + layer_count; layer++)
        for (size_t i = 0; layer->channels == 4 && i < (size_t)layer->width * (size_t)layer->height; i++)
            if (layer->pixels[4 * i + 3] != UINT8_MAX) return KTX2_BC3;
    return KTX2_BC1;
}

static size_t blocks_along(int texels, Ktx2Format format)
{
    return ((size_t)texels + FORMATS[format].side - 1) / FORMATS[format].side;
}

// A block that hangs over the edge repeats the last texels.
static void encode_block(const Encoding *encoding, int column, int row, uint8_t *block)
{
    Image image = encoding->image;
    if (encoding->format == KTX2_RGBA8) {
        image_texel(image, column, row, block);
        return;
    }
    _Alignas(uint32_t) uint8_t texels[BLOCK_SIDE * BLOCK_SIDE * 4];
    int width = encoding->format == KTX2_BC5 ? 2 : 4; // BC5's texels overwrite the blue and alpha of those before
    for (int i = 0; i < BLOCK_SIDE * BLOCK_SIDE; i++)
        image_texel(image, min_int(BLOCK_SIDE * column + i % BLOCK_SIDE, image.width - 1),
                    min_int(BLOCK_SIDE * row + i / BLOCK_SIDE, image.height - 1), &texels[width * i]);
    if (encoding->format == KTX2_BC5) {
        stb_compress_bc5_block(block, texels);
        return;
    }
    for (int i = 0; encoding->format == KTX2_BC1 && i < BLOCK_SIDE * BLOCK_SIDE; i++)
        texels[4 * i + 3] = UINT8_MAX; // stb_dxt wants it constant
    stb_compress_dxt_block(block, texels, encoding->format == KTX2_BC3, STB_DXT_HIGHQUAL);
}

static void encode_rows(void *context, int begin, int end)
{
    const Encoding *encoding = context;
    size_t columns = blocks_along(encoding->image.width, encoding->format), bytes = FORMATS[encoding->format].bytes;
    for (int row = begin; row < end; row++)
        for (size_t column = 0; column < columns; column++)
            encode_block(encoding, (int)column, row, &encoding->blocks[((size_t)row * columns + column) * bytes]);
}

static Bytes encode_level(Arena *arena, const Image *layers, int layer_count, Ktx2Format format, JobPool *pool)
{
    size_t rows = blocks_along(layers->height, format);
    size_t layer_size = blocks_along(layers->width, format) * rows * FORMATS[format].bytes;
    uint8_t *blocks = arena_alloc_raw(arena, (size_t)layer_count, layer_size);
    for (int l = 0; l < layer_count; l++) {
        assert(layers[l].width == layers->width && layers[l].height == layers->height);
        Encoding encoding = {layers[l], format, blocks + (size_t)l * layer_size};
        jobs_run_ranges(pool, (int)rows, BLOCK_ROWS_PER_JOB, encode_rows, &encoding);
    }
    return (Bytes){blocks, (size_t)layer_count * layer_size};
}

static void append_descriptor(Buffer *file, const FormatFacts *facts, bool is_color, bool is_srgb)
{
    uint32_t block_size = 24 + 16 * facts->sample_count, bits = 8 * facts->bytes / facts->sample_count;
    uint32_t primaries = is_color ? PRIMARIES_BT709 : PRIMARIES_NONE;
    uint32_t transfer = is_srgb ? TRANSFER_SRGB : TRANSFER_LINEAR;
    uint32_t head[] = {
        sizeof(uint32_t) + block_size,
        0, // Khronos's basic descriptor
        DESCRIPTOR_VERSION | block_size << 16,
        facts->color_model | primaries << 8 | transfer << 16,
        (facts->side - 1) | (facts->side - 1) << 8,
        facts->bytes,
        0,
    };
    buffer_append(file, head, sizeof head);
    for (uint32_t s = 0; s < facts->sample_count; s++) {
        uint32_t channel = facts->channels[s];
        if (is_srgb && channel == CHANNEL_ALPHA) channel |= SAMPLE_IS_LINEAR;
        uint32_t sample[] = {s * bits | (bits - 1) << 16 | channel << 24, 0, 0, bits == 8 ? UINT8_MAX : UINT32_MAX};
        buffer_append(file, sample, sizeof sample);
    }
}

static void pad_to(Buffer *file, size_t multiple)
{
    while (file->size % multiple)
        buffer_append(file, "", 1);
}

static void append_keys(Buffer *file)
{
    static const char WRITER[] = "KTXwriter\0" KILN_GENERATOR;
    buffer_append(file, &(uint32_t){sizeof WRITER}, sizeof(uint32_t));
    buffer_append(file, WRITER, sizeof WRITER);
    pad_to(file, sizeof(uint32_t));
}

static Bytes compressed(Arena *arena, Bytes plain)
{
    size_t room = ZSTD_compressBound(plain.size);
    uint8_t *packed = ARENA_RAW(arena, uint8_t, room);
    size_t size = ZSTD_compress(packed, room, plain.data, plain.size, ZSTD_LEVEL);
    assert(!ZSTD_isError(size));
    return (Bytes){packed, size};
}

static Header make_header(const Image *layers, int layer_count, Ktx2Options options, bool is_srgb)
{
    return (Header){
        .identifier = {0xAB, 'K', 'T', 'X', ' ', '2', '0', 0xBB, '\r', '\n', 0x1A, '\n'},
        .vulkan_format = is_srgb ? FORMATS[options.format].vulkan_srgb : FORMATS[options.format].vulkan_linear,
        .type_size = 1,
        .width = (uint32_t)layers->width,
        .height = (uint32_t)layers->height,
        .layer_count = layer_count > 1 ? (uint32_t)layer_count : 0,
        .face_count = 1,
        .level_count = options.no_mips ? 1 : (uint32_t)mip_count(*layers),
        .scheme = options.zstd ? SCHEME_ZSTD : 0,
    };
}

Bytes ktx2_encode(Arena *arena, const Image *layers, int layer_count, Ktx2Options options, JobPool *pool)
{
    const FormatFacts *facts = &FORMATS[options.format];
    bool is_color = options.meaning == TEXELS_COLOR, is_srgb = is_color && !options.marked_linear && facts->vulkan_srgb;
    Header header = make_header(layers, layer_count, options, is_srgb);

    Arena scratch = {0};
    Image *images = ARENA_COPY(&scratch, layers, layer_count);
    Bytes levels[MOST_LEVELS];
    for (uint32_t level = 0; level < header.level_count; level++) {
        for (int l = 0; level > 0 && l < layer_count; l++)
            images[l] = mip_halve(&scratch, images[l], options.meaning, pool);
        levels[level] = encode_level(&scratch, images, layer_count, options.format, pool);
    }

    Buffer file = {.arena = arena};
    LevelPlace places[MOST_LEVELS];
    buffer_extend(&file, sizeof header + header.level_count * sizeof *places);
    header.descriptor_offset = (uint32_t)file.size;
    append_descriptor(&file, facts, is_color, is_srgb);
    header.descriptor_size = (uint32_t)file.size - header.descriptor_offset;
    header.keys_offset = (uint32_t)file.size;
    append_keys(&file);
    header.keys_size = (uint32_t)file.size - header.keys_offset;
    for (int level = (int)header.level_count - 1; level >= 0; level--) { // the smallest is stored first
        Bytes stored = options.zstd ? compressed(&scratch, levels[level]) : levels[level];
        pad_to(&file, options.zstd ? 1 : facts->bytes);
        places[level] = (LevelPlace){file.size, stored.size, levels[level].size};
        buffer_append(&file, stored.data, stored.size);
    }
    memcpy(file.data, &header, sizeof header);
    memcpy(file.data + sizeof header, places, header.level_count * sizeof *places);
    arena_release(&scratch);
    return buffer_bytes(&file);
}

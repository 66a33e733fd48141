#include "formats/image.h"

#include <libdeflate.h>
#include <spng.h>
#include <turbojpeg.h>

Image image_create(Arena *arena, int width, int height, int channels)
{
    return (Image){width, height, channels, arena_alloc(arena, (size_t)width * (size_t)height, (size_t)channels)};
}

static const char *const WRONG_SIZE = "its sides must be 1 to 16384 pixels long";

const char *png_decode(Arena *arena, Bytes file, Image *image)
{
    spng_ctx *decoder = spng_ctx_new(0);
    spng_set_image_limits(decoder, IMAGE_LONGEST_SIDE, IMAGE_LONGEST_SIDE);
    spng_set_png_buffer(decoder, file.data, file.size);
    struct spng_ihdr header;
    int failure = spng_get_ihdr(decoder, &header);
    if (!failure) {
        size_t size = (size_t)header.width * header.height * 4;
        *image = (Image){(int)header.width, (int)header.height, 4, ARENA_RAW(arena, uint8_t, size)};
        failure = spng_decode_image(decoder, image->pixels, size, SPNG_FMT_RGBA8, SPNG_DECODE_TRNS);
    }
    spng_ctx_free(decoder);
    if (failure == SPNG_EUSER_WIDTH || failure == SPNG_EUSER_HEIGHT) return WRONG_SIZE;
    return failure ? spng_strerror(failure) : NULL;
}

static const char *jpeg_decode(Arena *arena, Bytes file, Image *image)
{
    enum { FLAGS = TJFLAG_ACCURATEDCT | TJFLAG_STOPONWARNING | TJFLAG_LIMITSCANS };
    tjhandle decoder = tjInitDecompress();
    int width = 0, height = 0, subsampling, space;
    const char *failure = NULL;
    if (tjDecompressHeader3(decoder, file.data, file.size, &width, &height, &subsampling, &space) != 0) {
        failure = str_copy(arena, tjGetErrorStr2(decoder));
    } else if (width < 1 || height < 1 || width > IMAGE_LONGEST_SIDE || height > IMAGE_LONGEST_SIDE) {
        failure = WRONG_SIZE;
    } else {
        *image = (Image){width, height, 4, ARENA_RAW(arena, uint8_t, (size_t)width * (size_t)height * 4)};
        if (tjDecompress2(decoder, file.data, file.size, image->pixels, width, 0, height, TJPF_RGBA, FLAGS) != 0)
            failure = str_copy(arena, tjGetErrorStr2(decoder));
    }
    tjDestroy(decoder);
    return failure;
}

Bytes jpeg_encode(Arena *arena, Image image)
{
    enum { QUALITY = 94 };
    unsigned long size = tjBufSize(image.width, image.height, TJSAMP_444);
    uint8_t *file = ARENA_RAW(arena, uint8_t, size);
    tjhandle encoder = tjInitCompress();
    int failed =
        tjCompress2(encoder, image.pixels, image.width, 0, image.height, image.channels == 4 ? TJPF_RGBA : TJPF_RGB,
                    &file, &size, TJSAMP_444, QUALITY, TJFLAG_NOREALLOC);
    tjDestroy(encoder);
    return (Bytes){file, failed ? 0 : size};
}

const char *image_decode(Arena *arena, Bytes file, Image *image)
{
    if (file.size >= 2 && memcmp(file.data, "\xFF\xD8", 2) == 0) return jpeg_decode(arena, file, image);
    if (file.size >= 4 && memcmp(file.data, "\x89PNG", 4) == 0) return png_decode(arena, file, image);
    return "it is neither a PNG nor a JPEG";
}

static void put_big_endian(uint8_t *to, uint32_t value)
{
    for (int i = 0; i < 4; i++)
        to[i] = (uint8_t)(value >> (24 - 8 * i));
}

static void append_chunk(Buffer *file, const char *type, const uint8_t *data, size_t size)
{
    put_big_endian(buffer_extend(file, 4), (uint32_t)size);
    buffer_append(file, type, 4);
    buffer_append(file, data, size);
    uint32_t checksum = libdeflate_crc32(0, file->data + file->size - size - 4, size + 4);
    put_big_endian(buffer_extend(file, 4), checksum);
}

// Each row as its difference from the one above: cheap, and it suits flat and smoothly shaded pictures.
static Bytes filter_rows(Arena *arena, Image image)
{
    enum { FILTER_UP = 2 };
    size_t stride = (size_t)image.width * (size_t)image.channels, size = (stride + 1) * (size_t)image.height;
    uint8_t *filtered = ARENA_RAW(arena, uint8_t, size);
    const uint8_t *above = ARENA_ARRAY(arena, uint8_t, stride);
    for (size_t y = 0; y < (size_t)image.height; y++) {
        const uint8_t *row = image.pixels + y * stride;
        uint8_t *restrict out = filtered + y * (stride + 1);
        *out++ = FILTER_UP;
        for (size_t i = 0; i < stride; i++)
            out[i] = (uint8_t)(row[i] - above[i]);
        above = row;
    }
    return (Bytes){filtered, size};
}

// The image's rows as a zlib stream, after `spare` bytes that are left for the caller.
static Bytes pack_rows(Arena *arena, Image image, size_t spare)
{
    enum { FAST_LEVEL = 1 };
    Arena scratch = {0};
    Bytes rows = filter_rows(&scratch, image);
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(FAST_LEVEL);
    size_t room = libdeflate_zlib_compress_bound(compressor, rows.size);
    uint8_t *packed = ARENA_RAW(&scratch, uint8_t, spare + room);
    size_t size = spare + libdeflate_zlib_compress(compressor, rows.data, rows.size, packed + spare, room);
    libdeflate_free_compressor(compressor);
    Bytes kept = {ARENA_COPY(arena, packed, size), size};
    arena_release(&scratch);
    return kept;
}

static Buffer begin_png(Arena *arena, Image image)
{
    enum { COLOR_RGB = 2, COLOR_RGBA = 6 };
    uint8_t header[13] = {[8] = 8, [9] = image.channels == 4 ? COLOR_RGBA : COLOR_RGB};
    put_big_endian(header, (uint32_t)image.width);
    put_big_endian(header + 4, (uint32_t)image.height);
    Buffer file = {.arena = arena};
    buffer_append(&file, "\x89PNG\r\n\x1a\n", 8);
    append_chunk(&file, "IHDR", header, sizeof header);
    return file;
}

Bytes png_encode(Arena *arena, Image image)
{
    Arena scratch = {0};
    Bytes packed = pack_rows(&scratch, image, 0);
    Buffer file = begin_png(arena, image);
    append_chunk(&file, "IDAT", packed.data, packed.size);
    append_chunk(&file, "IEND", NULL, 0);
    arena_release(&scratch);
    return buffer_bytes(&file);
}

typedef struct PackedFrame {
    Arena arena;
    Image image;
    Bytes data; // starts with room for a sequence number
} PackedFrame;

static void pack_frame(void *frames, int index)
{
    PackedFrame *frame = (PackedFrame *)frames + index;
    frame->data = pack_rows(&frame->arena, frame->image, 4);
}

static void append_frame_control(Buffer *file, uint32_t sequence, Image image, uint32_t milliseconds)
{
    uint8_t control[26] = {0};
    put_big_endian(control, sequence);
    put_big_endian(control + 4, (uint32_t)image.width);
    put_big_endian(control + 8, (uint32_t)image.height);
    put_big_endian(control + 20, (milliseconds < UINT16_MAX ? milliseconds : UINT16_MAX) << 16 | 1000);
    append_chunk(file, "fcTL", control, sizeof control);
}

Bytes png_encode_animation(Arena *arena, const Image *images, int count, float seconds, JobPool *pool)
{
    PackedFrame *frames = ARENA_ARRAY(arena, PackedFrame, count);
    for (int i = 0; i < count; i++)
        frames[i].image = images[i];
    jobs_run(pool, count, pack_frame, frames);

    Buffer file = begin_png(arena, images[0]);
    uint8_t control[8] = {0}; // no limit on the number of plays
    put_big_endian(control, (uint32_t)count);
    append_chunk(&file, "acTL", control, sizeof control);
    uint32_t sequence = 0, shown = 0;
    for (int i = 0; i < count; i++) {
        uint32_t end = (uint32_t)(1000.0 * seconds * (i + 1) / count + 0.5);
        append_frame_control(&file, sequence++, images[i], end - shown);
        shown = end;
        Bytes data = frames[i].data;
        if (i == 0) {
            append_chunk(&file, "IDAT", data.data + 4, data.size - 4);
        } else {
            put_big_endian((uint8_t *)data.data, sequence++);
            append_chunk(&file, "fdAT", data.data, data.size);
        }
        arena_release(&frames[i].arena);
    }
    append_chunk(&file, "IEND", NULL, 0);
    return buffer_bytes(&file);
}

#include "formats/webp.h"

#include <webp/decode.h>

#include "base/vec.h"

bool webp_is(Bytes file)
{
    return file.size >= 12 && memcmp(file.data, "RIFF", 4) == 0 && memcmp(file.data + 8, "WEBP", 4) == 0;
}

const char *webp_decode(Arena *arena, Bytes file, Image *image)
{
    int width, height;
    if (!WebPGetInfo(file.data, file.size, &width, &height) || max_int(width, height) > IMAGE_LONGEST_SIDE)
        return "its WebP header is damaged";
    *image = image_create(arena, width, height, 4);
    bool ok = WebPDecodeRGBAInto(file.data, file.size, image->pixels, (size_t)width * (size_t)height * 4, 4 * width);
    return ok ? NULL : "it is a damaged or animated WebP";
}
